import re

import pytest
from lxml import etree

from corpus_io.dictionary.completeness import check_complete
from corpus_io.dictionary.grouping import regrouping
from corpus_io.dictionary.header import FIELDS
from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.dictionary.p5 import write_p5
from corpus_io.dictionary.preview import preview
from corpus_io.dictionary.vocabulary import GROUPING
from corpus_io.errors import UserError
from corpus_io.layer import LAYOUT, STRUCTURE
from corpus_io.markers import marker_runs
from corpus_io.runs import Origin, Runs, Span
from tests.corpus_io.dictionary.labelled import LEX0_SCHEMA, P5_SCHEMA, dictionary, jing, labels, reopened

WATER = "{formlem/it Acqua}. {cittrans/hr Voda}, {gensg de}, {pos s. f.} {citex/hr Voda teče} {bibl Anon.}"
both_formats = pytest.mark.parametrize("write", [write_lex0, write_p5])


def body(xml):
    """Without indentation, and without the attributes that other tests look at."""
    text = xml.decode().partition("<body>")[2].partition("</body>")[0]
    return re.sub(r'\n +| (xml:id|ana)="[^"]*"', "", text).strip()


def test_a_translation_holds_its_ending_and_grammar():
    assert body(write_lex0(dictionary(WATER))) == (
        '<entry type="mainEntry" xml:lang="it"><form type="lemma"><orth xml:lang="it">Acqua</orth></form>'
        '<pc>.</pc><sense><cit type="translationEquivalent" xml:lang="hr"><form><orth>Voda</orth></form>'
        '<pc>,</pc> <form type="inflected"><gramGrp><gram type="case" value="genitive"/>'
        '<gram type="number" value="singular"/></gramGrp><orth extent="suffix">de</orth></form><pc>,</pc> '
        '<gramGrp><gram type="pos">s.</gram> <gram type="gender">f.</gram></gramGrp></cit>'
        '<cit type="example"><quote xml:lang="hr">Voda teče</quote> <bibl>Anon.</bibl></cit></sense>'
        "\n</entry>"
    )


def test_p5_keeps_breaks_and_running_heads_and_lex0_closes_the_word_up():
    document = dictionary("{formlem Ac|qua} {def a li-\nquid, cle-\n\f12 ACQ\nar [p. 13] and cold}")
    document.settings["markers"] = [
        {"meaning": "cb", "open": "|"},
        {"meaning": "pb", "open": "[p.", "close": "]"},
    ]
    for runs in marker_runs(document):
        document.write(runs)
    head = document.text.index("12")
    document.write(Runs.from_spans(LAYOUT, [Span(head, head + 6, "excluded")]))
    p5, lex0 = body(write_p5(document)), body(write_lex0(document))
    assert '<orth>Ac<cb break="no"/>qua</orth>' in p5
    assert 'a li-\n<lb break="no"/>quid, cle-\n<lb break="no"/> <pb/><fw>12 ACQ</fw>\n<lb/>ar' in p5
    assert '<pb n="13"/> and cold</def>' in p5
    assert "<orth>Acqua</orth>" in lex0
    assert '<def>a li<pc force="weak">-</pc>quid, cle<pc force="weak">-</pc>ar and cold</def>' in lex0
    for write in (write_p5, write_lex0):
        assert reopened(write(document)).strings()[:5] == ["Acqua", "a", "li-\nquid", ",", "cle-\nar"]


@both_formats
def test_a_half_corrected_entry_reads_back_with_each_origin(write):
    document = dictionary("{formlem Acqua} {def a clear liquid}", "{formlem Ala}", origin=Origin.PREDICTED)
    document.layer(STRUCTURE).origin[[0, 2, 3, 4]] = (
        Origin.CONFIRMED,
        Origin.CONFIRMED,
        Origin.BULK,
        Origin.SOURCE,
    )
    document.layer(LAYOUT).origin[4] = Origin.PREDICTED
    xml = write(document)
    assert etree.fromstring(xml).xpath("//*[@type='mainEntry']/@ana") == [
        "antiqua:unreviewed",
        "antiqua:reviewed",
    ]
    again = reopened(xml)
    assert labels(again) == labels(document)
    checked = Origin.SOURCE
    assert again.layer(STRUCTURE).origin.tolist() == [
        checked,
        Origin.PREDICTED,
        checked,
        Origin.BULK,
        checked,
    ]
    assert again.layer(LAYOUT).origin[[0, 4]].tolist() == [checked, Origin.PREDICTED]


@both_formats
def test_a_second_export_of_an_export_has_the_same_entries_and_overrides(write):
    document = dictionary(WATER, "{formlem Ala} {def wing}; {def flank} {xr v.} {ref acqua}")
    document.write(regrouping(document, document.strings().index("flank")))
    again = reopened(write(document))
    assert labels(again, GROUPING) == [("opens a sense", "flank")]
    assert body(write_lex0(again)) == body(write_lex0(document))


def test_p5_of_a_tei_source_keeps_its_pages_and_invents_no_lines():
    document = reopened(
        b"""<TEI><text><body><pb n="1" facs="a 1.jpg"/><entry><orth>a</orth> <def>x<pb n="2"/>y</def></entry>
        <entry><orth>b</orth></entry></body></text></TEI>"""
    )
    assert re.findall("<[lp]b[^>]*>", body(write_p5(document))) == [
        '<pb n="1" facs="a 1.jpg"/>',
        '<pb n="2"/>',
    ]
    assert etree.fromstring(write_lex0(document)).xpath("//*[@type='mainEntry']/@n") == ["1", "2"]


def test_the_header_holds_the_form_as_text_and_invents_no_licence(tmp_path):
    bare, filled = dictionary(WATER), dictionary(WATER)
    filled.settings["header"] = {field.key: f"<{field.key}> & \x0c" for field in FIELDS} | {"language": "vec"}
    assert b"<licence" not in write_lex0(bare)
    header = "".join(etree.fromstring(write_lex0(filled))[0].itertext())
    assert all(f"<{field.key}> &" in header for field in FIELDS if field.key != "language")
    assert 'type="mainEntry" xml:lang="vec"' in body(write_p5(filled))
    assert (
        jing(LEX0_SCHEMA, [write_lex0(filled)], tmp_path) + jing(P5_SCHEMA, [write_p5(filled)], tmp_path)
        == ""
    )
    filled.settings["header"]["language"] = "old Venetian"
    with pytest.raises(UserError, match="old Venetian"):
        write_lex0(filled)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(b"Voda te", b"Voda e"), (b"Anon.", b"Anon"), (b"Anon.", b"Anon.."), (b"</bibl>", b"")],
)
def test_lost_or_added_text_stops_an_export(right, wrong):
    document = dictionary(WATER)
    with pytest.raises(UserError, match=r"invented\.txt: was not exported"):
        check_complete(document, write_lex0(document).replace(right, wrong), document.left_out())


def test_the_preview_shows_text_as_text_and_a_sense_a_line():
    document = dictionary(
        "{formlem <b>} {num 1} {def a & b} {num 2} {cittrans/la c}: {citex d}", "{excluded 12}"
    )
    html, tei = preview(document, *document.entries()[0])
    lines = ["".join(line.itertext()) for line in etree.fromstring(f"<html>{html}</html>")]
    assert lines == ["<b>", "1 a & b", "2 cla:", "d"]
    assert "color" not in html
    assert '\n  <sense xml:id="b.2" n="2">\n    <lbl type="senseNum">2</lbl>' in tei
    assert preview(document, *document.passage_at(len(document) - 1))[0].count("12") == 0
