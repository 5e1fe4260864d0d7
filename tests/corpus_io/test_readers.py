import json
import lzma
import unicodedata

import pytest

from corpus_io import limits
from corpus_io.errors import UserError
from corpus_io.readers import read
from corpus_io.source import Style
from tests.invented import HEADER, document_of, spans_of, tei


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>\n  eins\n  zwei </p><p>drei</p>", "eins zwei\n\ndrei"),
        ('<p>Kut-<lb/>\n<fw type="catch">sche</fw><pb n="2"/><fw>Titel</fw>\nsche</p>', "Kut-\nsche"),
        ('<p>Kut\n<lb break="no"/>\nsche</p>', "Kutsche"),
        ("<p>a <choice>\n<sic>Hnud</sic>\n<corr>Hund</corr></choice>e</p>", "a Hunde"),
        ("<p>a <app><rdg>x</rdg><lem>y</lem></app> <app><rdg>b</rdg><rdg>c</rdg></app></p>", "a y b"),
        ("<p>vor<note>Fuß<p>note</p></note> nach</p><p>Ende</p>", "vor nach\n\nFuß\n\nnote\n\nEnde"),
        ("<p>A &amp; B<![CDATA[ <c> ]]>&#x17F;<!-- no --></p>", "A & B <c> ſ"),
    ],
)
def test_reading_text(body, text):
    assert document_of(tei(body)).text == text


def test_pages_headings_and_styles():
    document = document_of(
        tei(
            '<pb n="7" facs="a.png"/><div><head>Eins</head>'
            '<p>a <hi rendition="#aq">b <hi rend="italic">c</hi></hi></p></div>'
        )
    )
    assert [(page.title, page.image) for page in document.pages] == [("7", "a.png")]
    assert [heading.title for heading in document.headings] == ["Eins"]
    assert document.styles.at(document.starts).tolist() == [0, 0, Style.ROMAN, Style.ROMAN | Style.ITALIC]


@pytest.mark.parametrize(
    ("code", "label"), [("la", "la"), ("LAT", "la"), ("fre", "fr"), ("fra", "fr"), ("es-ES", "es")]
)
def test_codes_are_read_alike(code, label):
    assert spans_of(document_of(tei(f'<p>a <foreign xml:lang="{code}">b c</foreign></p>'))) == [
        ("b c", label)
    ]


def test_p4_without_a_namespace():
    document = document_of(
        f'<TEI.2>{HEADER}<text lang="eng"><p>a <q lang="lat">b</q> <foreign>c</foreign></p></text></TEI.2>'
    )
    assert (document.matrix, spans_of(document)) == ("en", [("b", "la"), ("c", "und")])


def test_each_text_of_a_corpus_has_its_own_matrix():
    french = tei("<p>oui</p>").replace('"de"', '"fr"')
    document = document_of(f"<teiCorpus>{HEADER}{tei('<p>ja</p>')}{french}</teiCorpus>")
    assert document.matrix_at(document.starts).tolist() == ["de", "fr"]
    assert spans_of(document) == []


TEXT = "Er grüßte höflich, sagte « à la bonne heure » und ging.\nDann läutete es.\n\nÜber Nacht fror es.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_plain_text_however_it_is_saved(encoding, line_end):
    document = document_of(TEXT.replace("\n", line_end).encode(encoding), "a.txt")
    assert (document.text, len(list(document.passages()))) == (TEXT, 2)


def test_text_is_never_normalised():
    decomposed = unicodedata.normalize("NFD", "ἀρχή über")
    assert document_of(decomposed, "a.txt").strings() == decomposed.split()


def test_jsonl_offsets_are_code_points_and_may_cut_words(tmp_path):
    spans = [
        {"start": 7.0, "end": 13.0, "layer": "language", "label": "lat"},
        {"start": 14, "end": 22, "layer": "language", "label": "fr", "origin": "bulk"},
    ]
    line = json.dumps({"text": "𝔄 sagt ad hoc mainteniren", "matrix": "de", "spans": spans})
    (tmp_path / "a.jsonl.xz").write_bytes(lzma.compress(f"\n{line}\r\n".encode()))
    document = read(tmp_path / "a.jsonl.xz")
    assert spans_of(document) == [("ad hoc", "la"), ("mainteni", "fr")]
    assert document.spans("language").rows["origin"].tolist() == [3, 2]


def nested_entities(depth, copies):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * copies}">' for n in range(depth))
    return tei(f"<p>&e{depth};</p>", f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]>')


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<TEI>\n<p>x</TEI>", "a.xml, line 2, column 7: malformed XML: mismatched tag"),
        ("a.xml", tei("<p>&nbsp;</p>"), "undefined entity"),
        ("a.xml", "<html><p>x</p></html>", "not TEI"),
        ("a.xml", tei("<p/>"), "no text outside its header"),
        ("a.xml", '<?xml version="1.0" encoding="nonesuch"?><TEI/>', "encoding nonesuch"),
        ("a.xml", tei("<hi>" * limits.XML_DEPTH), "nested more than"),
        ("a.xml", nested_entities(9, 10), "entities expand"),
        ("a.xml", nested_entities(30, 1), "entities are nested"),
        ("a.txt", "", "is empty"),
        ("a.txt", " \n", "has no text"),
        ("a.txt", bytes(range(256)) * 4, "is not text"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2"),
        ("a.jsonl", '{"id": 1}', 'needs a "text"'),
        (
            "a.jsonl",
            '{"text": "a", "spans": [{"start": 0, "end": 2, "layer": "language", "label": "la"}]}',
            "outside",
        ),
        ("a.jsonl", '{"text": "a", "x": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_file_place_and_cause(name, content, message):
    with pytest.raises(UserError, match=message):
        document_of(content, name)


def test_a_missing_file_and_a_huge_one(tmp_path):
    with pytest.raises(UserError, match=r"gone\.xml: cannot be read \(no such file"):
        read(tmp_path / "gone.xml")
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(UserError, match="larger than"):
        read(tmp_path / "huge.txt")


def test_no_other_file_is_read_and_the_gap_is_named(tmp_path):
    (tmp_path / "part.txt").write_text("elsewhere")
    (tmp_path / "own.dtd").write_text('<!ENTITY sign "elsewhere">')
    doctype = '<!DOCTYPE TEI SYSTEM "own.dtd" [<!ENTITY part SYSTEM "part.txt">]>'
    (tmp_path / "a.xml").write_text(tei("<p>caf&eacute; &sign; &part;</p>", doctype))
    document = read(tmp_path / "a.xml")
    assert document.text == "café &sign;"
    assert ["&sign;" in document.source.notices[0], "part.txt" in document.source.notices[1]] == [True, True]
