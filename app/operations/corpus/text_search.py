"""Find any text, tagged or not, in book after book."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex

from app.operations.corpus.concordance import Groups, Needle, Query, filtered, grouped, matches_of
from app.operations.corpus.folded_text import FoldedText, books_without, form_of
from app.operations.corpus.span_table import (
    LAYERS,
    SPAN,
    Rows,
    SpanTable,
    Vocabulary,
    joined,
    overlapped,
    taken,
)
from corpus_io.runs import Origin

MOST_HITS = 200_000
_IN_WORD = r"[\p{L}\p{N}\p{M}\p{Co}]"
_REST_OF_WORD = regex.compile(rf"(?<={_IN_WORD}){_IN_WORD}*|\p{{M}}*")
_START_OF_WORD = regex.compile(rf"(?r){_IN_WORD}*")
_WORD = regex.compile(rf"(?<!{_IN_WORD})[\p{{L}}\p{{Co}}]")


def _hits_in(text: FoldedText, book: int, needle: Needle, vocabulary: Vocabulary, most: int) -> Rows:
    """Each match is widened to whole words, since those are what can be labelled."""
    folded, spans = text.text, list[tuple[int, int]]()
    for start, end in matches_of(needle.compiled(), folded):
        start, end = end - len(folded[start:end].lstrip()), start + len(folded[start:end].rstrip())
        if start >= end:
            continue
        if folded[start].isalnum() or not folded[start].isascii():
            start = min(start, _START_OF_WORD.match(folded, 0, start + 1).start())  # type: ignore[union-attr]
        end = _REST_OF_WORD.match(folded, end).end()  # type: ignore[union-attr]
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
        if len(spans) == most:
            break
    rows, forms = np.zeros(len(spans), SPAN), [folded[start:end] for start, end in spans]
    if spans:
        rows["start"], rows["end"] = text.in_book(spans).T
    rows["book"], rows["form"], rows["words"] = book, vocabulary.forms.numbers(forms), [*map(_words, forms)]
    return rows


@lru_cache(4096)
def _words(form: str) -> int:
    return len(_WORD.findall(form))


def _labelled(hits: Rows, table: SpanTable, layer: str | None) -> Rows:
    """Each hit with the label of the span that holds it. Other text counts as the model's guess."""
    hits, rows = joined([hits]), table.rows
    hits["layer"] = LAYERS.index(layer) if layer else 0 if table.matrices else 1
    hits["origin"], hits["confidence"] = Origin.PREDICTED, 1
    firsts, lasts = overlapped(rows, hits)
    inside = np.flatnonzero(firsts < lasts)
    holders = taken(rows, firsts[inside])
    holds = (holders["start"] <= hits["start"][inside]) & (hits["end"][inside] <= holders["end"])
    for column in ("label", "origin", "confidence"):
        hits[column][inside[holds]] = holders[column][holds]
    return hits


class TextSearch:
    """One needle in all text. Its hits are kept, so that new labels or filters need no new search."""

    def __init__(self, needle: Needle, vocabulary: Vocabulary, corpus: Path | None = None) -> None:
        self.needle, self._vocabulary, self._corpus = needle, vocabulary, corpus
        self._hits: dict[int, Rows] = {}
        self.is_cut_short = False

    def run(
        self,
        query: Query,
        tables: Mapping[int, SpanTable],
        text_of: Callable[[int], FoldedText],
        stop: threading.Event,
    ) -> Iterator[tuple[Groups, int]]:
        """All that is found so far, and in how many books: at the first hit, and then ever more rarely."""
        found, room, next_report = [], MOST_HITS, 0
        if self._corpus and not (self._hits or self.needle.is_pattern):
            self._hits = dict.fromkeys(books_without(self._corpus, form_of(self.needle.text)), joined([]))
        for done, (book, table) in enumerate(tables.items(), 1):
            if stop.is_set() or room <= 0:
                break
            if is_new := book not in self._hits:
                self._hits[book] = _hits_in(text_of(book), book, self.needle, self._vocabulary, MOST_HITS)
            if len(hits := self._hits[book][:room]):
                found.append(filtered(_labelled(hits, table, query.layer), query, self._vocabulary))
                room -= len(hits)
                if is_new and len(found[-1]) and next_report <= done < len(tables):
                    next_report = min(2 * done, done + 40)
                    yield grouped(joined(found)), done
        self.is_cut_short = room <= 0
        yield grouped(joined(found)), len(tables)
