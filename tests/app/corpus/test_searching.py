"""The concordance's searches, on invented text."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.operations.corpus import sieve, text_search
from app.operations.corpus.concordance import Needle, Query, find_spans
from app.operations.corpus.folded_text import FoldedText, form_of
from app.operations.corpus.span_table import Vocabulary, table_of
from app.operations.corpus.text_search import TextSearch
from corpus_io.errors import UserError
from corpus_io.runs import Origin
from tests.invented import document_of, tei
from tests.invented_corpus import BOOKS, tag_by_list

BODY = "".join(body for _, _, body in BOOKS.values()) + "<p>𝔄 hazardiren</p>"


def found(text="", *, is_pattern=False, **filters):
    """Each group's places, as the book spells them."""
    document, vocabulary = document_of(tei(BODY)), Vocabulary()
    tag_by_list(document)
    query, tables = Query(Needle(text, is_pattern), **filters), {1: table_of(document, 1, vocabulary)}
    if query.in_all_text:
        search = TextSearch(query.needle, vocabulary)
        *_, (groups, _) = search.run(query, tables, lambda _: FoldedText.of(document), threading.Event())
    else:
        groups = find_spans(query, tables, vocabulary)
    places = (groups.members(group)[["start", "end"]].tolist() for group in range(len(groups.sizes)))
    return [[document.text[start:end] for start, end in group] for group in places]


def test_identical_spans_are_grouped_whatever_their_long_s_and_hyphens():
    assert found() == [["Florindo"] * 5, ["ad hoc"] * 2, ["ſine du-\nbio", "sine dubio"], ["bon mot"]]


@pytest.mark.parametrize(
    ("query", "first_places"),
    [
        ({"text": "SINE  dubio"}, ["ſine du-\nbio"]),
        ({"text": "^(ad|bon) ", "is_pattern": True}, ["ad hoc", "bon mot"]),
        ({"text": r"hoc\s+\w", "is_pattern": True}, []),
        ({"text": "."}, []),
        ({"label": "it"}, ["Florindo"]),
        ({"origins": {Origin.SOURCE}}, ["Florindo"]),
        ({"confidence": (0, 0.74)}, []),
        ({"confidence": (0.75, 0.75), "words": (2, 2)}, ["ad hoc", "ſine du-\nbio", "bon mot"]),
        ({"text": "über", "in_all_text": True}, ["uͤber"]),
        ({"text": "azard", "in_all_text": True}, ["hazard", "hazardiren"]),
        ({"text": ", par", "in_all_text": True}, [", par"]),
        ({"text": r"hazard\W+Florindo", "is_pattern": True, "in_all_text": True}, []),
        ({"text": "x*", "is_pattern": True, "in_all_text": True}, []),
        ({"text": "in", "in_all_text": True, "label": ""}, ["Ein", "ging"]),
    ],
)
def test_searches_and_filters(query, first_places):
    assert [group[0] for group in found(**query)] == first_places


@pytest.mark.parametrize(
    ("text", "may_be_there"),
    [("GRÜßE aus", True), ("ΛΌΓΟΣ", True), ("İsta", True), ("zu", True), ("Florindo", False)],
)
def test_the_sieve_passes_over_only_books_that_lack_the_text(text, may_be_there):
    marks = sieve.marks_of(text).tolist()
    assert sieve.may_hold(sieve.sieve_of("Grüße aus Istanbul, λόγος"), marks) == may_be_there


def test_a_broken_pattern_is_explained():
    with pytest.raises(UserError, match="not a pattern"):
        found("(ad", is_pattern=True)


def test_a_text_search_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(text_search, "MOST_HITS", 2)
    assert found("Florindo", in_all_text=True) == [["Florindo"] * 2]


@given(
    st.lists(
        st.sampled_from(
            ["a", "ſ", "uͤ", "ἀ", "α\u0313", "𝔄", "-\n", "¬\r\n ", " ", "\n\n", "3", ",", "b\u00ad"]
        )
    )
)
def test_folded_text_leads_back_to_every_word(pieces):
    document = document_of("Anfang " + "".join(pieces), "invented.txt")
    folded, place = FoldedText.of(document), 0
    for start, end in zip(document.starts.tolist(), document.ends.tolist(), strict=True):
        word = form_of(document.text[start:end])
        place = folded.text.index(word, place) + len(word)
        assert folded.in_book([place - len(word), place]).tolist() == [start, end]
