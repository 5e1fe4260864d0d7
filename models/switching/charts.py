"""The figures behind the charts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpus_io.document import Document
from models.switching.counts import Counts
from models.switching.stretches import find_stretches


class Switch(NamedTuple):
    """A change of language, with the characters of the stretch that it opens."""

    start: int
    end: int
    language: str
    is_embedded: bool  # or else a return to the matrix language


def switches(document: Document, first: int = 0, last: int | None = None) -> list[Switch]:
    found = find_stretches(document, first, last)
    starts = document.starts[found.words[found.openings]].tolist()
    ends = document.ends[found.words[found.openings + found.lengths - 1]].tolist()
    rows = map(Switch, starts, ends, found.languages, found.is_embedded.tolist())
    return [row for row, follows_switch in zip(rows, found.follows_switch, strict=True) if follows_switch]


def span_lengths(counts: Counts) -> dict[str, dict[int, int]]:
    """For each embedded language, how many stretches there are of each length in words."""
    lengths: dict[str, dict[int, int]] = defaultdict(dict)
    for (language, length), stretches in sorted(counts.embedded.items()):
        lengths[language][length] = stretches
    return dict(lengths)


def languages_by_decade(books: Iterable[tuple[str, Counts]]) -> dict[int, dict[str, float]]:
    """Each embedded language's share of a decade's words, from each book's year and counts.

    Books without a year are left out.
    """
    decades: dict[int, Counts] = defaultdict(Counts)
    for year, counts in books:
        if year.isdecimal():
            decades[int(year) // 10 * 10] += counts
    return {decade: _embedded_shares(decades[decade]) for decade in sorted(decades)}


def _embedded_shares(counts: Counts) -> dict[str, float]:
    total = counts.words
    return {language: words / total for language, words in Counts(embedded=counts.embedded).languages.items()}
