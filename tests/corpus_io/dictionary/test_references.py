import json
from pathlib import Path

from lxml import etree

from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.dictionary.references import entry_ids, unresolved_references
from corpus_io.layer import LAYOUT, Layout
from corpus_io.readers import read_source
from corpus_io.runs import Runs, Span
from corpus_io.source import Source
from tests.corpus_io.dictionary.labelled import dictionary, reopened


def test_ids_come_from_headwords_and_homographs_are_counted():
    document = dictionary("{formlem Città}", "{formlem citta}", "{formlem ſub Dio}", "{formlem 𝔄}", "{def x}")
    assert list(entry_ids(document)) == ["citta", "citta-2", "sub_dio", "u1d504", "x-at-22"]


def test_other_ids_stay_when_entries_are_split_or_joined():
    document = dictionary(
        "{formlem Ala} {def wing} {def Mare}", "{formlem Lago} {def lake}", "{formlem Mare}"
    )
    before = entry_ids(document)
    document.write(Runs.from_spans(LAYOUT, [Span(9, 13, Layout.ENTRY), Span(14, 18, "")]))
    after = entry_ids(document)
    assert "lago" not in after
    assert after["mare"] == before["mare"]
    assert after["ala"][0] == before["ala"][0]


def test_a_files_own_ids_are_kept_and_never_collide():
    document = reopened(
        b"""<TEI><text><body><entry><orth>b</orth><def>x</def></entry>
        <entry xml:id="b"><orth>c</orth><def>y</def></entry><entry xml:id="b.1"><orth>d</orth></entry>
        <entry xml:id="b"><orth>e</orth></entry>
        <entry xml:id="1 x"><orth>f</orth> <ref target="#b.1">that word</ref></entry></body></text></TEI>"""
    )
    assert list(entry_ids(document)) == ["b-2", "b", "b.1", "e", "f"]
    root = etree.fromstring(write_lex0(document))
    assert len(root.xpath("//@xml:id")) == len(set(root.xpath("//@xml:id"))) == 8
    assert root.xpath("//@target") == ["#b.1"]


def test_a_records_id_is_kept_where_it_is_valid():
    span = {"start": 0, "end": 3, "layer": "structure", "label": "formlem"}
    lines = (json.dumps({"id": own, "text": "Ala", "spans": [span]}) for own in ("e7", "book/8", 9))
    document = read_source(Source(Path("gold.jsonl"), "\n".join(lines).encode()))
    assert list(entry_ids(document)) == ["e7", "ala", "ala-2"]


def test_references_resolve_by_number_case_and_accent_and_the_rest_are_listed():
    document = dictionary(
        "{num 1} {formlem bȁt}",
        "{num 2} {formlem bȃt}",
        "{formlem Rosa}",
        "{formlem rosa}, {formlem rusa}",
        "{formlem bonus, a, um}",
        "{formlem z} {ref 2 BAT}, {ref bat²}, {ref bȃt}, {ref bat 1 a}, "
        "{ref rosa}, {ref Rusa}, {ref bonus}, {ref nil}",
    )
    targets = [ref.get("target") for ref in etree.fromstring(write_lex0(document)).iter("{*}ref")]
    assert targets == ["#bat-2", "#bat-2", "#bat-2", "#bat", "#rosa-2", "#rosa-2", "#bonus_a_um", None]
    assert [document.text_of(*tokens) for tokens in unresolved_references(document)] == ["nil"]
