"""Corrections of invented text in every export."""

import csv
import json
import re

import pytest
from hypothesis import given, settings
from lxml import etree

from app.cli.main import main
from app.operations.exporting import Corrections, ExportOptions, Format, render
from app.operations.session import Session
from corpus_io.emendations import edits
from corpus_io.emendations.copies import corrected_copy
from corpus_io.runs import Origin, Runs, Span
from tests.corpus_io.dictionary.labelled import LEX0_SCHEMA, P5_SCHEMA, dictionary, jing, labels, reopened
from tests.corpus_io.emendations.correcting import changes, correct, corrected, selection
from tests.invented import body_of, document_of, label, spans_of, tei

BOOK = tei(
    "<p>Der <hi>Herr mainteni</hi>ren aq-<lb/>\n<fw>Kopf</fw><pb/>na, &amp; "
    "<foreign xml:lang='la'>ad hoc</foreign>"
    "<note>a <hi>qua</hi></note> <w>par</w> <w>hazard</w> <choice><sic>x</sic><corr>Ende</corr></choice>.</p>"
    "<lg><l>eins\n zwei</l><l>drei</l></lg>"
)
ENTRIES = (
    "{formlem aqna}, {pos f.} {cittrans/de Waſ-\nſer}; {citex/la aqua pura}.",
    "{excluded 12 Kopf}\n{formlem ignis} {def Feuer und Glut}. {xr vide} {ref aqua}",
)


def export(document, chosen=Format.TEI, corrections=Corrections.CHOICE):
    return render(document, ExportOptions(chosen, corrections=corrections))


def brief(data):
    """The body, with each <choice> as [old|new] and each Latin <foreign> in braces."""
    body = body_of(data).replace("<sic/>", "<sic></sic>").replace("<corr/>", "<corr></corr>")
    body = re.sub(r"<choice><sic>(.*?)</sic><corr>(.*?)</corr></choice>", r"[\1|\2]", body, flags=re.DOTALL)
    return body.replace('<foreign xml:lang="la">', "{").replace("</foreign>", "}").strip()


def letters(text):
    return "".join(text.split())


def sic_side(data):
    body = etree.fromstring(data).find(".//{*}body")
    etree.strip_elements(body, "{*}corr", with_tail=False)
    return letters("".join(body.itertext())).replace("-", "")  # a hyphen that both readings have stands once


@pytest.mark.parametrize(
    ("body", "old", "new", "as_choice", "applied"),
    [
        ("in aqna est", "aqna", "a<qua", "in [aqna|a&lt;qua] est", "in a&lt;qua est"),
        ("in aqua est", "aqua", "aqua pura", "in aqua[| pura] est", "in aqua pura est"),
        ("in aqua est", "aqua", "pura aqua", "in [|pura ]aqua est", "in pura aqua est"),
        ("in xx est", "xx", "", "in[ xx|] est", "in est"),
        ("aq-<lb/>\nna", "aq-\nna", "aqua", "aq-<lb/>\n[na|ua]", "aq-<lb/>\nua"),
        ("Nord-<lb/>see da", "Nord-\nsee", "Nord-see", "[Nord-<lb/>see|Nord-see] da", "Nord-see<lb/> da"),
        ("<hi>aq</hi>na", "aqna", "aqua", "[<hi>aq</hi>na|aqua]", "<hi>aq</hi>ua"),
        ("<hi>in aq</hi>na", "aqna", "aqua", "<hi>in aq</hi>[na|ua]", "<hi>in aq</hi>ua"),
        ("<hi>a</hi>\n qua,", "a qua", "aqua", "[<hi>a</hi>\n qua|aqua],", "<hi>aqua</hi>,"),
        ("<w>aqna</w>", "aqna", "aqua", "<w>[aqna|aqua]</w>", "<w>aqua</w>"),
        ("&#x17F;ie", "ſie", "ſic", "[&#x17F;ie|ſic]", "&#x17F;ic"),
    ],
)
def test_corrections_go_into_the_users_file(body, old, new, as_choice, applied):
    source = tei(f"<p>{body}</p>")
    document = document_of(source)
    correct(document, old, new)
    assert brief(export(document).data) == f"<p>{as_choice}</p>"
    assert brief(export(document, corrections=Corrections.APPLY).data) == f"<p>{applied}</p>"
    assert export(document, corrections=Corrections.OMIT).data == source.encode()


@pytest.mark.parametrize("source", [tei("<p>in aqna pura est</p>"), "in aqna pura est"])
def test_a_choice_stands_in_its_foreign(source):
    document = label(document_of(source, "invented"), "aqna pura", "la")
    document.settings["matrix"] = "de"
    correct(document, "aqna", "aqua")
    assert brief(export(document).data) == "<p>in {[aqna|aqua] pura} est</p>"


def test_the_encoding_and_prefix_are_the_sources():
    source = '<?xml version="1.0" encoding="iso-8859-1"?><t:TEI xmlns:t="x"><t:p>grüß fo</t:p></t:TEI>'
    document = document_of(source.encode("latin-1"))
    correct(document, "fo", "ſo")
    choice = "<t:choice><t:sic>fo</t:sic><t:corr>&#383;o</t:corr></t:choice>"
    assert export(document).data == source.replace("fo<", f"{choice}<").encode("latin-1")


@pytest.mark.parametrize("corrections", [Corrections.CHOICE, Corrections.APPLY])
def test_what_cannot_be_written_is_reported(corrections):
    document = document_of(tei("<p>&e; <![CDATA[a bb]]> cc</p>", "<!DOCTYPE TEI [<!ENTITY e 'in aqna'>]>"))
    for old, new in (("aqna", "aqua"), ("bb", "b"), ("cc", "c")):
        correct(document, old, new)
    result = export(document, corrections=corrections)
    assert reopened(result.data).text == "in aqna a bb c"
    assert "2 correction(s)" in result.notices[0] and "“aqna” to “aqua”" in result.notices[0]


def test_a_corrected_guess_stays_a_guess_where_a_side_file_says_so():
    document = document_of(tei("<p>xx in aqna est</p>", '<?oxygen RNGSchema="basisformat.rng"?>'))
    document.write(Runs.from_spans("language", [Span(6, 10, "la", Origin.PREDICTED, 0.8)]))
    first = export(document)
    document = document_of(first.data, origins=first.origins)
    correct(document, "aqna", "aqua")
    correct(document, "xx", "Es")
    second = export(document)
    [span] = document_of(second.data, origins=second.origins).spans("language")
    assert (span.start, span.origin) == (6, Origin.PREDICTED)


def test_tables_have_the_corrected_text_and_its_offsets():
    records = [{"id": "a", "matrix": "de", "text": "𝔄 sagtad hoe"}, {"id": "b", "text": "in aqua"}]
    document = document_of("\n".join(map(json.dumps, records)), "invented.jsonl")
    label(label(document, "ad hoe", "la"), "aqua", "la")
    correct(document, "sagtad hoe", "sagt ad hoc")
    written = list(map(json.loads, export(document, Format.JSONL).data.splitlines()))
    assert [record["text"] for record in written] == ["𝔄 sagt ad hoc", "in aqua"]
    assert [[(span["start"], span["end"]) for span in each["spans"]] for each in written] == [
        [(7, 13)],
        [(3, 7)],
    ]
    rows = csv.DictReader(export(document, Format.CSV).data.decode("utf-8-sig").splitlines())
    assert next((row["start"], row["end"], row["text"]) for row in rows) == ("7", "13", "ad hoc")
    assert b"\nhoc\tla" in export(document, Format.CONLL).data
    assert b"\nhoe\tla" in export(document, Format.CONLL, Corrections.OMIT).data


def test_stand_off_says_that_it_has_no_corrections():
    document = label(document_of(tei("<p>in aqna</p>")), "aqna", "la")
    correct(document, "aqna", "aqua")
    result = export(document, Format.STANDOFF)
    assert b">aqna<" in result.data and "not in it" in result.notices[0]


def test_a_corrected_headword_is_found_by_references():
    document = dictionary(*ENTRIES)
    correct(document, "aqna", "aqua")
    lex0 = export(document, Format.LEX0).data
    assert b"<orth>aqua</orth>" in lex0 and b'target="#aqua' in lex0 and b"aqna" not in lex0
    assert "<orth>[aqna|aqua]</orth>" in brief(export(document).data)
    assert labels(reopened(export(document).data))[0] == ("formlem", "aqua")
    assert b"<orth>aqna</orth>" in export(document, Format.LEX0, Corrections.OMIT).data


def test_a_tei_dictionary_whose_labels_are_untouched_keeps_its_markup():
    source = tei('<entry n="7"><form><orth>aqna</orth></form> <sense><def>Wasser</def></sense></entry>')
    document = document_of(source)
    correct(document, "aqna", "aqua viva")
    applied = export(document, corrections=Corrections.APPLY)
    assert applied.data == source.replace("aqna", "aqua viva").encode()


def test_the_command_line_offers_the_choice(tmp_path):
    (tmp_path / "book.xml").write_text(tei("<p>in aqna</p>"))
    session = Session.open(tmp_path / "book.xml")
    session.apply(edits.correct(session.document, 1, 2, "aqua"))
    session.save()
    session.close()
    for option, expected in ([], "[aqna|aqua]"), (["--corrections", "apply"], "aqua"):
        assert not main(["export", str(session.project.path), "-o", str(tmp_path / "out.xml"), *option])
        assert brief((tmp_path / "out.xml").read_bytes()) == f"<p>in {expected}</p>"


def test_any_corrections_give_valid_tei_with_both_readings(tmp_path):
    p5, lex0 = [], []

    @settings(max_examples=40)
    @given(changes)
    def check(steps):
        plain = document_of("Der Herr aq-\nna, & ad hoc\n\neins par hazard", "invented.txt")
        books = [label(each, "Der Herr", "fr") for each in (document_of(BOOK), plain)]
        for document in (*books, dictionary(*ENTRIES)):
            sic = sic_side(export(document).data)
            for share, count, typed in steps:
                edits.correct(document, *selection(document, share, count), typed).apply(document)
            both, applied = (
                export(document, corrections=each) for each in (Corrections.CHOICE, Corrections.APPLY)
            )
            assert not both.notices and not applied.notices
            assert sic_side(both.data) == sic
            for result in (both, applied) if document in books else ():
                again = reopened(result.data)
                assert letters(again.text) == letters(corrected(document))
                assert letters("".join(text for text, _ in spans_of(again))) == letters(
                    "".join(text for text, _ in spans_of(corrected_copy(document)))
                )
            p5.extend((both.data, applied.data))
        lex0.append(export(document, Format.LEX0).data)

    check()
    assert jing(P5_SCHEMA, p5, tmp_path) == jing(LEX0_SCHEMA, lex0, tmp_path) == ""
