"""Words as the models see them: case-folded letters, their hashes, and a shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import DIGIT, LETTER, character_classes, code_points, fold

LONGEST = 20  # letters; a longer word loses its middle
ORDERS = 5
GRAM_BITS = 17
KEY_BITS = 30

_EDGE = "\x1f"  # white space, so no token holds it
_MIX = np.uint32(0x9E3779B1)
_PLACE_WEIGHTS = np.cumprod(np.full(LONGEST + 2, 0x9E3779B97F4A7C15, np.uint64))
# Editions differ in these, and that says nothing about a language.
_ALIKE = {"æ": "ae", "œ": "oe"}
_ALIKE |= dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚‹›`", "'") | dict.fromkeys("–―", "—")


class Shape(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    NUMBER = 3
    SIGN = 4


@dataclass(frozen=True)
class Spellings:
    letters: NDArray[np.uint32]  # a row a word: an edge mark, the letters, an edge mark, zeros
    lengths: NDArray[np.int64]
    shapes: NDArray[np.int64]

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spellings":
        text = _EDGE.join(["", *words, ""])
        if text.count(_EDGE) != len(words) + 1:
            return cls.of([word.replace(_EDGE, " ") for word in words])
        text = fold(text)
        shapes = _shapes(text)
        text = text.casefold()
        for variant, plain in _ALIKE.items():
            text = text.replace(variant, plain)
        points = code_points(text)
        edges = np.flatnonzero(points == ord(_EDGE))
        full = np.diff(edges) - 1
        lengths = np.minimum(full, LONGEST)
        letters = np.zeros((len(words), LONGEST + 2), np.uint32)
        for place in range(LONGEST + 2):
            rows = np.flatnonzero(lengths + 1 >= place)
            skipped = (full - lengths)[rows] if place > LONGEST // 2 else 0
            letters[rows, place] = points[edges[rows] + place + skipped]
        return cls(letters, lengths, shapes)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: NDArray[Any]) -> "Spellings":
        return Spellings(self.letters[rows], self.lengths[rows], self.shapes[rows])

    @property
    def is_word(self) -> NDArray[np.bool_]:
        return self.shapes <= Shape.UPPER

    def keys(self) -> NDArray[np.uint32]:
        """A hash of each whole word, the same for `Anno` and `anno`."""
        sums = np.einsum("wp,p->w", self.letters, _PLACE_WEIGHTS)
        return np.asarray(sums >> np.uint64(64 - KEY_BITS), np.uint32)

    def batches(self, size: int = 2048) -> Iterator[tuple[NDArray[np.int64], "Spellings"]]:
        """Groups of words of about one length, so that little of their arrays is padding."""
        order = np.argsort(self.lengths.astype(np.uint8), kind="stable")
        for first in range(0, len(order), size):
            yield order[first : first + size], self[order[first : first + size]]

    def hashes(self) -> tuple[NDArray[np.uint32], NDArray[np.bool_]]:
        """[order, word, place]: the 1 to `ORDERS` letters that end at each place. And the places in use."""
        letters = self.letters[:, : self.lengths.max(initial=0) + 2]
        hashes = np.empty((ORDERS, *letters.shape), np.uint32)
        hashes[0] = letters * _MIX
        for order in range(1, ORDERS):
            hashes[order, :, 0] = order
            before = hashes[order - 1, :, :-1]
            hashes[order, :, 1:] = ((before ^ (before >> 15)) + letters[:, 1:]) * _MIX
        return hashes, letters != 0

    def grams(self) -> NDArray[np.int32]:
        """[word, gram]: rows of the network's table for 2 to `ORDERS` letters. Row 0 is padding."""
        hashes, used = self.hashes()
        rows = (hashes[1:, :, 1:] >> (32 - GRAM_BITS)).astype(np.int32) * used[:, 1:]
        return np.concatenate(list(rows), axis=1)


def _shapes(text: str) -> NDArray[np.int64]:
    points = code_points(text + _EDGE)
    firsts = np.flatnonzero(points == ord(_EDGE))[:-2] + 1
    initials, seconds = (points[firsts + place].view("<U1") for place in (0, 1))
    capital = np.strings.isupper(initials)
    classes = character_classes(initials.tobytes().decode("utf-32-le", "surrogatepass"))
    return np.select(
        [classes == DIGIT, classes != LETTER, capital & np.strings.isupper(seconds), capital],
        [Shape.NUMBER, Shape.SIGN, Shape.UPPER, Shape.CAPITALISED],
        Shape.LOWER,
    )
