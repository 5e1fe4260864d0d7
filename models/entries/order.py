"""Alphabetical order as evidence.

Old dictionaries are loosely sorted, and each alphabet has its own order. So a line counts as being in
place when its opening sorts *close* to those of the entries around it.
"""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray

from corpus_io.tokens import Flags, Offsets

Numbers = NDArray[np.float64]

_KEY_LETTERS = 8
# A lone small letter before a capital is a sign, or OCR's reading of one.
_OPENING = regex.compile(r"\P{L}*(?:\p{Ll} (?=\p{Lu}{2}))?([\p{L}\p{M}\p{Co}'’·-]*)")
_NOT_LETTERS = re.compile(r"[\W_]+")
_FOLDING = str.maketrans({"j": "i", "v": "u", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l"})

_NEAR, _WIDE = 2, 7  # entries on each side
_STEPS = 12  # halvings of the distance
_PLACES = _STEPS * 4
# Inner lines, too, often open with the headword or its kin.
_KINDRED = 0.03
_STRAYS = 0.03


def sort_key(text: str) -> str:
    """The letters that a text opens with, less case and accents, and with I/J and U/V folded."""
    opening = _OPENING.match(text)
    letters = unicodedata.normalize("NFKD", opening[1] if opening else "").casefold()
    return _NOT_LETTERS.sub("", letters).translate(_FOLDING)[:_KEY_LETTERS]


def sort_keys(texts: Iterable[str]) -> NDArray[np.str_]:
    return np.array([sort_key(text) for text in texts], f"U{_KEY_LETTERS}")


def neighbours(anchors: Offsets, places: Offsets, reach: int) -> Offsets:
    """For each place, the nearest anchors before it and after it, itself aside. A row a neighbour."""
    before = np.searchsorted(anchors, places) - np.arange(reach, 0, -1)[:, None]
    after = np.searchsorted(anchors, places, "right") + np.arange(reach)[:, None]
    # At either end of the book, the other side stands in.
    before, after = (
        np.where(before < 0, after[::-1], before),
        np.where(after >= len(anchors), before[::-1], after),
    )
    return np.asarray(anchors[np.concatenate([before, after]).clip(0, len(anchors) - 1)])


class Order:
    def __init__(self, keys: NDArray[np.str_]) -> None:
        self._ranks = np.unique(keys, return_inverse=True)[1]
        self._has_key: Flags = keys != ""
        # Each line's key moved far away shows what chance alone does.
        self._shuffled = np.random.default_rng(0).permutation(len(keys))

    def evidence(self, belief: Numbers) -> Numbers:
        """For each line, the log odds that its place in the alphabet gives for an entry's start."""
        anchors = np.flatnonzero((belief > 0.5) & self._has_key)
        if len(anchors) < 3:
            return np.zeros(len(belief))
        around = self._ranks[neighbours(anchors, np.arange(len(belief)), _WIDE)]
        near = around[_WIDE - _NEAR : _WIDE + _NEAR]
        quartiles = np.sort(around, 0)[[_WIDE // 2 - 1, -(_WIDE // 2)]]
        # The distance between two keys is the share of inner lines that sort between them.
        inner = 1.05 - belief
        shares = np.append(0, np.cumsum(np.bincount(self._ranks, inner))) / inner.sum()

        def place(ranks: Offsets, has_key: Flags) -> Offsets:
            distance = (shares[np.maximum(near, ranks) + 1] - shares[np.minimum(near, ranks)]).min(0)
            steps = np.minimum(-np.log2(distance), _STEPS - 1).astype(np.int64).clip(0)
            is_between = (near[_NEAR - 1] <= ranks) & (ranks <= near[_NEAR])
            is_inside = (quartiles[0] <= ranks) & (ranks <= quartiles[1])
            return np.where(has_key, steps * 4 + is_between * 2 + is_inside, 0)

        places = place(self._ranks, self._has_key)
        by_chance = place(self._ranks[self._shuffled], self._has_key[self._shuffled])
        chance = np.bincount(by_chance, inner[self._shuffled], _PLACES) + 0.05
        chance /= chance.sum()
        of_entries = np.bincount(places, belief, _PLACES) + 5 * chance
        of_entries /= of_entries.sum()
        ratio = (of_entries + _STRAYS * chance) / (chance + _KINDRED * of_entries)
        return np.asarray(np.log(ratio)[places])
