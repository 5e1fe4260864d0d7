"""The expected values are worked out from Liu and Smith's equations. The texts are invented."""

import json
import lzma
import statistics
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io.layer import LANGUAGE, LAYOUT, Layout
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source
from models.switching import charts
from models.switching.counts import Counts, count
from models.switching.measures import measure
from tests.shared_data import shared


def posts(*labels):
    content = "\n".join("".join(f"w\t{label}\n" for label in post.split()) for post in labels)
    return read_source(Source(Path("posts.conll"), content.encode()))


def book(text, *spans, origin=Origin.SOURCE):
    document = read_source(Source(Path("book.txt"), text.encode()))
    document.settings["matrix"] = "de"
    found = [Span(text.index(part), text.index(part) + len(part), code, origin) for part, code in spans]
    document.write(Runs.from_spans(LANGUAGE, found))
    return document


def values(document):
    return [found.value for found in measure(count(document)).values()]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("de la de la", [1, 1, 1, -1]),
        ("de de la la", [1, 1 / 3, 0, -1]),
        # Shares 3/4 and 1/4; L = 1/7 and H = 4/7; lengths 3, 2 and 3.
        ("de de de la la de de de", [0.6, 2 / 7, 1 / 3, (2**0.5 - 8) / (2**0.5 + 8)]),
        # Shares 2/3, 1/6 and 1/6; L = 2/5 and H = 4/5; lengths 2, 1, 2 and 1.
        ("de de la de de fr", [0.5, 3 / 5, 0.5, -0.5]),
    ],
)
def test_worked_cases(labels, expected):
    assert values(posts(labels)) == pytest.approx(expected)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["de", "de", "de", "la", "fr"]), max_size=40))
def test_the_measures_follow_the_equations_to_the_letter(rest):
    labels = ["de", "la", "de", *rest]
    n, sizes = len(labels), [labels.count(code) for code in set(labels)]
    lengths = [len(list(run)) for _, run in groupby(labels)]
    squares, i_index = sum((size / n) ** 2 for size in sizes), (len(lengths) - 1) / (n - 1)
    low, high = (len(sizes) - 1) / (n - 1), min(2 * (n - max(sizes)) / (n - 1), 1)
    deviation, mean = statistics.pstdev(lengths), statistics.mean(lengths)
    m_index, burstiness = (
        (1 - squares) / ((len(sizes) - 1) * squares),
        (deviation - mean) / (deviation + mean),
    )
    expected = [m_index, i_index, (i_index - low) / (high - low), burstiness]
    assert values(posts(" ".join(labels))) == pytest.approx(expected)


def test_the_m_index_of_lince_is_the_papers():
    with lzma.open(shared("gold/lince-spa-eng.labels.txt.xz"), "rt") as lines:
        assert round(values(posts(*lines))[0], 4) == 0.9633


@pytest.mark.parametrize(
    ("labels", "undefined", "reason"),
    [
        (["de other"], {"m_index", "i_index", "i_index_normalized", "burstiness"}, "fewer than two words"),
        (["de de"], {"m_index", "i_index_normalized", "burstiness"}, "only one language"),
        (["de la"], {"i_index_normalized"}, "same number of switches"),
        (["de de", "la la"], {"i_index_normalized", "burstiness"}, "never meet"),
    ],
)
def test_undefined_cases_say_why(labels, undefined, reason):
    found = measure(count(posts(*labels)))
    assert {key for key, each in found.items() if each.value is None} == undefined
    assert reason in str(found["i_index_normalized"])


def test_every_greek_is_one_language():
    document = posts("de de de el ell grc de")
    assert count(document).embedded == {("grc", 3): 1}
    assert {span.label for span in document.spans(LANGUAGE)} == {"el", "grc"}


def test_signs_numbers_unknown_words_and_exclusions_are_passed_over():
    document = book("Kopf Er rief: veni, 3 Caesar vidi!", ("veni", "la"), ("Caesar", "?"), ("vidi", "la"))
    document.write(Runs.from_spans(LAYOUT, [Span(0, 4, Layout.EXCLUDED)]))
    counts = count(document)
    assert (counts.matrix, counts.embedded, counts.switches) == ({("de", 2): 1}, {("la", 2): 1}, 1)


def test_a_switch_crosses_paragraphs_but_not_posts():
    assert count(book("Er schrieb\n\nalea iacta\n\nund ging", ("alea iacta", "la"))).switches == 2
    assert count(posts("de de", "la la", "de de")).switches == 0


def test_a_selection_is_counted_by_itself():
    document = book("Er kam per pedes heim", ("per pedes", "la"))
    assert count(document, 1, 3).languages == {"de": 1, "la": 1}
    assert count(document, 2, 2) == Counts()


def test_a_corpus_is_the_sum_of_its_stored_books():
    texts = ["de la la de", "de fr de de de"]
    stored = [json.dumps(count(posts(text)).to_json()) for text in texts]
    assert sum((Counts.from_json(json.loads(each)) for each in stored), Counts()) == count(posts(*texts))


@pytest.mark.parametrize(
    ("origin", "shares"),
    [
        (Origin.PREDICTED, (1, 1)),
        (Origin.BULK, (1, 1)),
        (Origin.SOURCE, (0.6, 0)),
        (Origin.CONFIRMED, (0.6, 0)),
    ],
)
def test_only_editors_and_reviewers_make_a_word_reviewed(origin, shares):
    counts = count(book("Er kam per pedes heim", ("per pedes", "la"), origin=origin))
    assert (counts.unreviewed_share, counts.unreviewed_embedded_share) == shares


def test_switches_are_placed_at_their_words():
    document = book("Er kam, per pedes, heim", ("per pedes", "la"))
    assert charts.switches(document) == [(8, 17, "la", True), (19, 23, "de", False)]
    assert charts.switches(document, 0, 0) == []


def test_span_lengths_and_decades():
    early, late = count(posts("de la la de de la de de")), count(posts("de fr de de"))
    assert charts.span_lengths(early + late) == {"fr": {1: 1}, "la": {1: 1, 2: 1}}
    books = [("1788", late), ("1701", early), ("1709", late), ("", early)]
    assert charts.languages_by_decade(books) == {1700: {"la": 3 / 12, "fr": 1 / 12}, 1780: {"fr": 1 / 4}}
