"""Spans spliced into invented TEI."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io import corrections
from corpus_io.runs import Origin, Runs, Span
from corpus_io.writers.tei_source import write_into_source
from tests.invented import GUESS, body_of, document_of, label, spans_of, tei, tokens_of

DTA = '<?oxygen RNGSchema="basisformat.rng"?>'


def export(document, **options):
    return write_into_source(document, document.source.markup, **options)


def marked(data):
    """The body, with each plain Latin <foreign> as brackets."""
    return body_of(data).replace('<foreign xml:lang="la">', "[").replace("</foreign>", "]")


def guess(document, text, name="la", confidence=0.8):
    span = Span(*document.extent(*tokens_of(document, text)), name, Origin.PREDICTED, confidence)
    document.write(Runs.from_spans("language", [span]), keep_from=Origin.BULK)
    return document


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("<p>ä [ad hoc] b</p>", "ad hoc"),
        ("<p><hi>[ad hoc],</hi></p>", "ad hoc"),
        ("<p>[<hi>ad</hi><lb/>\n<hi>hoc</hi>]</p>", "ad\nhoc"),
        ("<p><hi>a [ad]</hi> [hoc] b</p>", "ad hoc"),
        ("<lg><l>a [ad]</l><l>[hoc] b</l></lg>", "ad\n\nhoc"),
        ("<p>[ad]<note>Wort</note> [hoc]</p>", "ad hoc"),
        ("<p>[ab-]<lb/><fw>Titel</fw><pb/>[usus]</p>", "ab-\nusus"),
        ("<p><gap/>a <unclear>b<note>c</note> d</unclear> [ad]</p>", "ad"),
        ("<p><choice><sic>x</sic><corr>y</corr></choice> [ad]</p>", "ad"),
        ("<p>[ad <choice><sic>hco</sic><corr>hoc</corr></choice>]</p>", "ad hoc"),
        ("<p><w>a</w> [<w>ad</w> <w>hoc</w>] <w>b</w></p>", "ad hoc"),
        ("<p><w>a</w> [<w>ad</w>]</p>", "ad"),
        ("<p>x &amp; [&#x17F;ic &amp; n&#111;n&#x17F;] y</p>", "ſic & nonſ"),
        ("<p>a [<![CDATA[ad]]> hoc]</p>", "ad hoc"),
        ("<p>a\r\n  [ad\r\n  hoc]\r\n</p>", "ad hoc"),
    ],
)
def test_tags_go_in_the_right_place(expected, text):
    source = tei(re.sub(r"(?<!<!)(?<!CDATA)\[|\](?!\]?>)", "", expected))
    assert marked(export(label(document_of(source), text, "la")).data) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "iso-8859-1", "cp1252"])
def test_the_encoding_and_prefix_are_the_sources(encoding):
    declared = "utf-16" if encoding == "utf-16-be" else encoding
    source = f'<?xml version="1.0" encoding="{declared}"?>'
    source += f'<t:TEI xmlns:t="x"><t:p>{"grüß " * 400}[déjà vu]!</t:p></t:TEI>'
    document = label(document_of(re.sub(r"[][]", "", source).encode(encoding)), "déjà vu", "fr")
    expected = source.replace("[", '<t:foreign xml:lang="fr">').replace("]", "</t:foreign>")
    assert export(document).data == expected.encode(encoding)


def test_an_export_with_no_edits_is_the_source():
    prolog = "\ufeff<?xml version='1.0'?>\r\n<!DOCTYPE TEI [<!ENTITY us 'uns <hi>alle</hi>'>]><!-- c -->"
    source = tei("<p n='1'>&us; <foreign  xml:lang='LAT' >ad</foreign><lb /></p>", prolog).encode()
    assert export(document_of(source)).data == source


@pytest.mark.parametrize("body", ["<p>&phrase;</p>", "<p><![CDATA[x ad y]]></p>", "<p><idno>x ad</idno></p>"])
def test_a_span_that_cannot_be_written_is_reported(body):
    source = tei(body, '<!DOCTYPE TEI [<!ENTITY phrase "x ad y">]>').encode()
    result = export(label(document_of(source), "ad", "la"))
    assert (result.data, "“ad”" in result.notices[0]) == (source, True)


@pytest.mark.parametrize(
    ("body", "text", "name", "expected"),
    [
        ('<foreign xml:lang="fr">ad hoc</foreign>', "ad hoc", "la", "[ad hoc]"),
        ('<foreign xml:lang="la">ad hoc</foreign>', "ad hoc", "", "ad hoc"),
        ('<foreign xml:lang="la">ad hoc</foreign>', "hoc", "", "[ad] hoc"),
        ('<foreign xml:lang="la">ad</foreign> hoc', "hoc", "la", "[ad] [hoc]"),
        ('<foreign xml:lang="la">ad</foreign> hoc', "ad hoc", "la", "[ad hoc]"),
        ('<foreign xml:id="f" xml:lang="la">ad</foreign>', "ad", "", '<seg xml:id="f">ad</seg>'),
        (
            '<foreign xml:id="f" xml:lang="fr">ad</foreign>',
            "ad",
            "la",
            '<foreign xml:lang="la" xml:id="f">ad]',
        ),
        ('<q xml:lang="fr">ad hoc</q>', "ad hoc", "la", '<q xml:lang="la">ad hoc</q>'),
        ('<q xml:lang="la">ad und</q>', "und", "", '<q xml:lang="la">ad <foreign xml:lang="de">und]</q>'),
        (f'<foreign xml:lang="la" {GUESS}>ad hoc</foreign>', "ad hoc", "la", "[ad hoc]"),
    ],
)
def test_correcting_the_files_own_tags(body, text, name, expected):
    document = label(document_of(tei(f"<p>{body}</p>")), text, name)
    assert marked(export(document).data) == f"<p>{expected}</p>"


def test_a_checked_span_can_go_on_its_element():
    document = label(document_of(tei('<p>a <hi rend="i">ad hoc</hi></p>')), "ad hoc", "la")
    assert (
        body_of(export(document, on_elements=True).data) == '<p>a <hi xml:lang="la" rend="i">ad hoc</hi></p>'
    )


def test_a_guess_is_marked_and_returns_as_a_guess():
    data = export(guess(document_of(tei("<p>a ad hoc</p>")), "ad hoc")).data
    assert body_of(data) == f'<p>a <foreign xml:lang="la" {GUESS}>ad hoc</foreign></p>'
    assert [span.origin for span in document_of(data).spans("language")] == [Origin.PREDICTED]


def test_in_the_dta_profile_origins_go_in_a_side_file_that_outlives_other_edits():
    document = label(guess(document_of(tei("<p>a ad hoc b in vino</p>", DTA)), "ad hoc"), "in vino", "la")
    result = export(document)
    assert re.findall("<foreign.*?>", body_of(result.data)) == ['<foreign xml:lang="lat">'] * 2
    reopened = document_of(result.data.replace(b"<p>a ", b"<p>ganz anders "), origins=result.origins)
    assert [span.origin for span in reopened.spans("language")] == [Origin.PREDICTED, Origin.SOURCE]


WORDS = st.lists(
    st.sampled_from(["ab", "ſüß", "𝔄", " ", " ", "\r\n", ", ", "-<lb/>", "&amp;", "<pb/>"]), min_size=1
).map("".join)
INLINE = st.recursive(
    WORDS,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "{}<hi>{}</hi>{}",
                "{}<note>{}</note>{}",
                "{}<fw>{}</fw>{}",
                "{}<quote>{}</quote>{}",
                "{}<choice><sic>x</sic><corr>{}</corr></choice>{}",
                '{} <q xml:lang="it">{}</q> {}',
                '{} <foreign xml:lang="fr">{}</foreign> {}',
            ]
        ),
        inner,
        inner,
        inner,
    ),
    max_leaves=8,
)
BOOKS = st.builds(
    lambda a, b, prolog: tei(f"<p>ab {a}</p><p>{b}</p>", prolog), INLINE, INLINE, st.sampled_from(["", DTA])
)
RANGES = st.lists(
    st.tuples(st.integers(0, 99), st.integers(1, 6), st.sampled_from(["la", "fr", ""])), max_size=5
)


def ranges_in(document, drawn):
    return [
        (at % len(document), min(at % len(document) + size, len(document)), name) for at, size, name in drawn
    ]


def languages(document, other):
    """For each token, once the document has the other's cuts too."""
    visible = [offset for offset, character in enumerate(document.text) if not character.isspace()]
    document.cut([visible[len("".join(other.text[:start].split()))] for start in other.starts])
    layer = document.layer("language")
    return [name or "de" for name in np.array(layer.names)[layer.label].tolist()]


@pytest.mark.filterwarnings("ignore:Generating overly large repr")
@settings(max_examples=200)
@given(BOOKS, RANGES)
def test_any_corrections_are_read_back_as_made(source, drawn):
    document = document_of(source)
    for first, last, name in ranges_in(document, drawn):
        corrections.label(document, "language", first, last, name).apply(document)
    result = export(document)
    reopened = document_of(result.data)
    assert not result.notices
    assert reopened.text.split() == document.text.split()
    assert languages(reopened, document) == languages(document, reopened)


@settings(max_examples=200)
@given(BOOKS, RANGES)
def test_guesses_only_add_tags_and_a_second_run_changes_nothing(source, drawn):
    def tagged(document):
        for first, last, name in [(0, len(document), ""), *ranges_in(document, drawn)]:
            span = Span(*document.extent(first, last), name, Origin.PREDICTED, 0.8)
            document.write(Runs.from_spans("language", [span]), keep_from=Origin.BULK)
        return export(document)

    result = tagged(document_of(source))
    assert re.sub("</?foreign.*?>", "", result.data.decode()) == re.sub("</?foreign.*?>", "", source)
    assert tagged(document_of(result.data, origins=result.origins)) == result
    assert set(spans_of(document_of(source))) <= set(
        spans_of(document_of(result.data, origins=result.origins))
    )
