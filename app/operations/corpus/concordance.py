"""Find spans, or any text, in many books, and group what is identical."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from app.operations.corpus.folded_text import FoldedText, form_of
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
from corpus_io.errors import UserError
from corpus_io.runs import Origin
from corpus_io.tokens import fold

MOST_HITS = 200_000
_PATIENCE = 5  # seconds for a pattern on one book
_IN_WORD = r"[\p{L}\p{N}\p{M}\p{Co}]"
_REST_OF_WORD = regex.compile(rf"(?<={_IN_WORD}){_IN_WORD}*|\p{{M}}*")
_START_OF_WORD = regex.compile(rf"(?r){_IN_WORD}*")
_WORD = regex.compile(rf"(?<!{_IN_WORD})[\p{{L}}\p{{Co}}]")


class Needle(NamedTuple):
    text: str = ""
    is_pattern: bool = False

    def compiled(self) -> regex.Pattern[str]:
        try:
            source = fold(self.text) if self.is_pattern else regex.escape(form_of(self.text))
            return regex.compile(source, regex.IGNORECASE | regex.MULTILINE)
        except (regex.error, RecursionError, OverflowError) as error:
            raise UserError(f"This is not a pattern yet: {error}.") from error


@dataclass(frozen=True)
class Query:
    needle: Needle = Needle()  # noqa: RUF009
    in_all_text: bool = False
    layer: str | None = None
    label: str | None = None
    origins: frozenset[Origin] = frozenset(Origin)
    confidence: tuple[float, float] = (0, 1)
    words: tuple[int, int] = (0, 2**31 - 1)


class Groups(NamedTuple):
    """Places with the same text and label lie together in `rows`. The largest group comes first."""

    rows: Rows
    firsts: NDArray[np.int64]
    sizes: NDArray[np.int64]

    def members(self, group: int) -> Rows:
        return self.rows[self.firsts[group] : self.firsts[group] + self.sizes[group]]

    def keys(self) -> NDArray[np.int64]:
        return group_keys(taken(self.rows, self.firsts))


def group_keys(rows: Rows) -> NDArray[np.int64]:
    return np.asarray((rows["label"].astype(np.int64) * len(LAYERS) + rows["layer"] << 32) + rows["form"])


def grouped(rows: Rows) -> Groups:
    keys = group_keys(rows)
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    sizes = np.diff(firsts, append=len(rows))
    ranks = np.lexsort((order[firsts], -sizes))
    return Groups(taken(rows, order), firsts[ranks], sizes[ranks])


def _filtered(rows: Rows, query: Query, vocabulary: Vocabulary) -> Rows:
    passes = np.isin(np.arange(len(Origin)), list(query.origins))[rows["origin"]]
    if not query.in_all_text:
        passes &= rows["label"] != 0
    if query.layer:
        passes &= rows["layer"] == LAYERS.index(query.layer)
    if query.label is not None:
        passes &= rows["label"] == vocabulary.labels.number(query.label)
    percent = np.rint(rows["confidence"] * 100)
    passes &= (round(query.confidence[0] * 100) <= percent) & (percent <= round(query.confidence[1] * 100))
    passes &= (query.words[0] <= rows["words"]) & (rows["words"] <= query.words[1])
    return taken(rows, passes)


def find_spans(query: Query, tables: Mapping[int, SpanTable], vocabulary: Vocabulary) -> Groups:
    rows = _filtered(joined(table.rows for table in tables.values()), query, vocabulary)
    if query.needle.text:
        forms = vocabulary.forms.values[:]
        text, matches = "\n".join(forms), np.zeros(len(forms), np.bool_)
        ends = np.cumsum(np.fromiter(map(len, forms), np.int64, len(forms)) + 1)
        found = _matches(query.needle.compiled(), text, within_lines=True)
        matches[np.searchsorted(ends, np.fromiter((start for start, _ in found), np.int64), "right")] = True
        rows = taken(rows, matches[rows["form"]])
    return grouped(rows)


def _matches(
    pattern: regex.Pattern[str], text: str, *, within_lines: bool = False
) -> Iterator[tuple[int, int]]:
    """No match leaves its line. With `within_lines`, only the first of each line is wanted."""
    place = 0
    try:
        while place < len(text) and (
            match := pattern.search(text, place, concurrent=True, timeout=_PATIENCE)
        ):
            line_end = text.find("\n", match.start()) % (len(text) + 1)
            if match.end() > line_end:
                match = pattern.search(text, match.start(), line_end, concurrent=True, timeout=_PATIENCE)
            if match and match.end() > match.start():
                yield match.span()
            place = line_end + 1 if within_lines or not match else max(match.end(), match.start() + 1)
    except TimeoutError as error:
        raise UserError("This pattern takes too long. Make it simpler.") from error


def _hits_in(text: FoldedText, book: int, needle: Needle, vocabulary: Vocabulary, most: int) -> Rows:
    """Each match is widened to whole words, since those are what can be labelled."""
    folded, spans = text.text, list[tuple[int, int]]()
    for start, end in _matches(needle.compiled(), folded):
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

    def __init__(self, needle: Needle, vocabulary: Vocabulary) -> None:
        self.needle, self._vocabulary = needle, vocabulary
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
        for done, (book, table) in enumerate(tables.items(), 1):
            if stop.is_set() or room <= 0:
                break
            if is_new := book not in self._hits:
                self._hits[book] = _hits_in(text_of(book), book, self.needle, self._vocabulary, MOST_HITS)
            if len(hits := self._hits[book][:room]):
                found.append(_filtered(_labelled(hits, table, query.layer), query, self._vocabulary))
                room -= len(hits)
                if is_new and len(found[-1]) and next_report <= done < len(tables):
                    next_report = min(2 * done, done + 40)
                    yield grouped(joined(found)), done
        self.is_cut_short = room <= 0
        yield grouped(joined(found)), len(tables)
