import csv
import io
import json
import re

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from corpus_io import corrections
from corpus_io.runs import Origin
from corpus_io.writers.conll import write_conll
from corpus_io.writers.jsonl import write_jsonl
from corpus_io.writers.standoff import write_standoff
from corpus_io.writers.table import write_csv
from corpus_io.writers.tei_new import write_new_tei
from tests.invented import GUESS, document_of, label, spans_of, tei


def records(data):
    return [json.loads(line) for line in data.decode().splitlines()]


def test_offsets_are_code_points():
    [record] = records(write_jsonl(label(document_of("𝔄 sagt ad hoc", "a.txt"), "ad hoc", "la")))
    assert record["spans"] == [
        {"start": 7, "end": 13, "layer": "language", "label": "la", "origin": "confirmed"}
    ]


@given(st.lists(st.fixed_dictionaries({"id": st.integers(), "text": st.text(), "extra": st.text()})))
def test_jsonl_in_gives_the_same_records_out(more):
    given_records = [{"text": "ein Wort", "matrix": "deu"}, *more]
    document = document_of("\n".join(map(json.dumps, given_records)), "a.jsonl")
    assert records(write_jsonl(document)) == [record | {"spans": []} for record in given_records]


def test_a_rejection_and_a_guess_keep_their_origins_in_jsonl():
    body = f'<p><foreign xml:lang="la" {GUESS}>ad</foreign> und '
    body += f'<foreign xml:lang="it" {GUESS}>Florindo</foreign></p>'
    reopened = document_of(write_jsonl(label(document_of(tei(body)), "Florindo", "")), "a.jsonl")
    assert spans_of(reopened) == [("ad", "la")]
    assert reopened.layer("language").origin.tolist() == [Origin.PREDICTED, Origin.NONE, Origin.CONFIRMED]


@given(st.text(st.sampled_from('ab ſ𝔄<&>"\n-.'), max_size=60), st.integers(0, 50), st.integers(1, 5))
def test_plain_text_becomes_tei_with_the_same_tokens_and_labels(text, at, size):
    document = document_of(f"Anfang {text}", "a.txt")
    first = at % len(document)
    corrections.label(document, "language", first, min(first + size, len(document)), "la").apply(document)
    reopened = document_of(write_new_tei(document))

    def squeezed(strings):
        return ["".join(string.split()) for string in strings]

    assert squeezed(reopened.strings()) == squeezed(document.strings())
    assert squeezed(text for text, _ in spans_of(reopened)) == squeezed(
        text for text, _ in spans_of(document)
    )


def test_standoff_pointers_count_the_parsed_text():
    source = tei("<p>𝔄 &amp;\r\n   <hi>ad</hi><note>Wort</note> hoc</p>")
    result = write_standoff(label(document_of(source), "ad hoc", "la"))
    [span] = etree.fromstring(result).iter("{*}span")
    numbers = [int(number) for number in re.findall(r"\d+", span.get("target"))]
    parsed = "".join(etree.fromstring(source).itertext())
    assert [
        parsed[start : start + size] for start, size in zip(numbers[::2], numbers[1::2], strict=True)
    ] == ["ad", "hoc"]
    assert span.get("ana") == "#lang-la"


def test_csv_has_page_and_context_and_no_formula():
    document = label(document_of(tei('<pb n="7"/><p>=SUM(1) ad ho-<lb/>c, "ja"</p>')), "ad ho-\nc", "la")
    [row] = csv.DictReader(io.StringIO(write_csv(document).decode("utf-8-sig")))
    shown = [row[column] for column in ("page", "before", "text", "after", "origin")]
    assert shown == ["7", "'=SUM(1)", "ad hoc", ', "ja"', "confirmed"]


def test_conll_reads_back():
    data = write_conll(label(document_of(tei("<p>Er: ad hoc</p><p># Ende</p>")), "ad hoc", "la"))
    assert "ad\tla\tO\tconfirmed" in data.decode().split("\n")
    reopened = document_of(data, "a.conll")
    assert reopened.strings() == ["Er", ":", "ad", "hoc", "#", "Ende"]
    assert ("ad hoc", "la") in spans_of(reopened)
