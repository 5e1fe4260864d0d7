"""Find spans in many books, and group what is identical."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from app.operations.corpus.folded_text import form_of
from app.operations.corpus.span_table import (
    LAYERS,
    Rows,
    SpanTable,
    Vocabulary,
    joined,
    taken,
)
from corpus_io.errors import UserError
from corpus_io.runs import Origin
from corpus_io.tokens import fold

_PATIENCE = 5  # seconds for a pattern on one book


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


def filtered(rows: Rows, query: Query, vocabulary: Vocabulary) -> Rows:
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
    rows = filtered(joined(table.rows for table in tables.values()), query, vocabulary)
    if query.needle.text:
        forms = vocabulary.forms.values[:]
        text, matches = "\n".join(forms), np.zeros(len(forms), np.bool_)
        ends = np.cumsum(np.fromiter(map(len, forms), np.int64, len(forms)) + 1)
        found = matches_of(query.needle.compiled(), text, within_lines=True)
        matches[np.searchsorted(ends, np.fromiter((start for start, _ in found), np.int64), "right")] = True
        rows = taken(rows, matches[rows["form"]])
    return grouped(rows)


def matches_of(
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
