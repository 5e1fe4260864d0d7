"""A book's text as searches see it, with the way back to the book's own offsets."""

from contextlib import closing
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import ArrayLike, NDArray

from app.operations.corpus.sieve import marks_of, may_hold, sieve_of
from corpus_io.document import Document
from corpus_io.project.book_index import BookIndex, pack
from corpus_io.project.store import Project
from corpus_io.tokens import LINE_END_HYPHEN, MARK, SPACE, Offsets, character_classes, code_points, fold

_CLUSTER = regex.compile(r"[\s\S][\p{M}\u00ad\u200c\u200d\u2060]+")
_LONGEST_CLUSTER = 8
_CONTEXT = 90  # characters


def form_of(text: str) -> str:
    """What identical spans have in common."""
    return " ".join(fold(text).split())


class FoldedText:
    """Folded, with one space between words and one line a passage.

    `kept` has a bit for each character of the book. One that is dropped belongs to the one before it.
    """

    def __init__(self, text: str, kept: bytes) -> None:
        self.text, self.kept = text, kept

    @classmethod
    def of(cls, document: Document) -> "FoldedText":
        text = document.text
        points, classes = _folded_letters(code_points(text)), character_classes(text)
        is_space, kept = classes == SPACE, np.ones(len(text) + 1, np.bool_)
        points[is_space] = ord(" ")
        kept[1:-1] = ~(is_space[1:] & is_space[:-1])
        for base in np.flatnonzero((classes[1:] == MARK) & (classes[:-1] != MARK) & ~is_space[:-1]).tolist():
            if cluster := _CLUSTER.match(text, base, base + _LONGEST_CLUSTER):
                composed = _composed(cluster[0])
                points[base : base + len(composed)] = composed
                kept[base + len(composed) : cluster.end()] = False
        hyphens = np.array([match.span() for match in LINE_END_HYPHEN.finditer(text)], np.int64).reshape(
            -1, 2
        )
        for start, end in hyphens[
            np.isin(hyphens[:, 1], document.cuts_inside_tokens(hyphens[:, 1]))
        ].tolist():
            kept[start:end] = False
        passage_ends = document.ends[document.passage_bounds[1:-1] - 1]
        points[passage_ends[is_space[passage_ends]]] = ord("\n")
        folded = points[kept[:-1]].tobytes().decode("utf-32-le", "surrogatepass")
        return cls(folded, np.packbits(kept).tobytes())

    def packed(self) -> tuple[bytes, bytes, bytes]:
        return sieve_of(self.text), pack(self.text.encode("utf-8", "surrogatepass")), pack(self.kept)

    @cached_property
    def _dropped(self) -> Offsets:
        return np.flatnonzero(np.unpackbits(~np.frombuffer(self.kept, np.uint8)).view(np.bool_))

    def in_book(self, offsets: ArrayLike) -> Offsets:
        kept_before = self._dropped - np.arange(len(self._dropped))
        return np.asarray(offsets, np.int64) + np.searchsorted(kept_before, offsets, "right")

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The words before and after a range of the book, within its passage."""
        start, end = (np.array([start, end]) - np.searchsorted(self._dropped, [start, end])).tolist()
        before, after = self.text[max(start - _CONTEXT, 0) : start], self.text[end : end + _CONTEXT]
        return before.rpartition("\n")[2].strip(), after.partition("\n")[0].strip()


def stored_text(path: Path, book: int) -> FoldedText:
    with closing(Project(path)) as project:
        text, kept = BookIndex(project).text(book)
    return FoldedText(text.decode("utf-8", "surrogatepass"), kept)


def books_without(path: Path, form: str) -> set[int]:
    """The books of a corpus that surely lack this folded text."""
    marks = marks_of(form).tolist()
    with closing(Project(path)) as project, project.decoding():
        return {book for book, sieve in BookIndex(project).sieves().items() if not may_hold(sieve, marks)}


def context_in(document: Document, start: int, end: int) -> tuple[str, str]:
    """As `FoldedText.around`, for a book that is loaded."""
    opening, ending = document.extent(*document.passage_at(document.token_at(start)))
    before = document.text[max(start - _CONTEXT, opening) : start]
    return form_of(before), form_of(document.text[end : min(end + _CONTEXT, ending)])


def _folded_letters(points: NDArray[np.uint32]) -> NDArray[np.uint32]:
    table = np.arange(int(points.max(initial=0)) + 1, dtype=np.uint32)
    present = np.zeros(len(table), np.bool_)
    present[points] = True
    table[present] = [_folded_letter(point) for point in np.flatnonzero(present).tolist()]
    return table[points]


@cache
def _folded_letter(point: int) -> int:
    folded = fold(chr(point))
    return ord(folded) if len(folded) == 1 else point


@lru_cache(4096)
def _composed(cluster: str) -> NDArray[np.uint32]:
    folded = fold(cluster)
    return code_points(folded if 0 < len(folded) <= len(cluster) else cluster)
