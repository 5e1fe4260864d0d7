"""Alphabetical order as evidence.

Old dictionaries are loosely sorted, and each alphabet has its own order. So a line counts as being in
place when its opening sorts *close* to those of the entries around it.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from corpus_io.tokens import Flags, Offsets

Numbers = NDArray[np.float64]

_KEY_LETTERS = 8
# A lone small letter before a capital is a sign, or OCR's reading of one.
_OPENING = regex.compile(r"\P{L}*(?:\p{Ll} (?=\p{Lu}{2}))?([\p{L}\p{M}\p{Co}'’·-]*)")
_NOT_LETTERS = re.compile(r"[^\w\n\ue000-\uf8ff]+")
_FOLDING = str.maketrans({"j": "i", "v": "u", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l"})

_SHORTEST_STRETCH = 8
_DEEPEST = 30
_CANDIDATE = 0.1
_REACH = 2  # entries on each side
_STEPS = 10  # halvings of the distance
# A line's place: its step, and whether it is outside its neighbours, equal to the earlier, or between.
_PLACES = _STEPS * 3
_FAR = [0, 3]
_TYPICAL = np.outer(np.arange(_STEPS).clip(max=3) + 0.2, [0.2, 0.1, 0.7]).ravel() / 26  # for short texts
# Inner lines, too, often open with the headword or its kin.
_KINDRED = 0.3
_STRAYS = 0.01  # entries that are out of order


def sort_keys(texts: Iterable[str]) -> NDArray[np.str_]:
    """The letters that each text opens with, less case and accents, and with I/J and U/V folded."""
    words = "".join(f"{opening[1]}\n" if opening else "\n" for opening in map(_OPENING.match, texts))
    letters = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", words).casefold())
    return np.array(letters.translate(_FOLDING).split("\n")[:-1], f"U{_KEY_LETTERS}")


def longest_rise(ranks: list[int]) -> list[int]:
    """The places of a longest strictly rising subsequence, by patience sorting."""
    tops: list[int] = []
    piles: list[int] = []
    # From the end, so that of two equal keys the first is taken: it is the headword.
    for rank in reversed(ranks):
        pile = bisect_left(tops, -rank)
        piles.append(pile)
        tops[pile : pile + 1] = (-rank,)
    chain, wanted = [], len(tops) - 1
    for place, pile in enumerate(reversed(piles)):
        if pile == wanted:
            chain.append(place)
            wanted -= 1
    return chain


def backbone(ranks: Offsets) -> Offsets:
    """The places of the keys that are in order: the longest rising chain, if chance cannot explain it.

    Its gaps are searched again. They may hold a second alphabet, or letters that Unicode orders otherwise.
    """
    found: list[int] = []
    stretches = [(0, len(ranks), 0)]
    while stretches:
        first, last, depth = stretches.pop()
        chain = [first + place for place in longest_rise(ranks[first:last].tolist())]
        if len(chain) > 2 * math.sqrt(last - first) + min(depth, 2) - 0.5:
            found += chain
            gaps = pairwise([first - 1, *chain, last])
            stretches += [
                (a + 1, b, depth + 1) for a, b in gaps if b - a > _SHORTEST_STRETCH and depth < _DEEPEST
            ]
    return np.sort(np.array(found, np.int64))


def neighbours(anchors: Offsets, places: Offsets, reach: int) -> Offsets:
    """For each place, the nearest anchors before it and after it, itself aside. A row a neighbour."""
    before = np.searchsorted(anchors, places) - np.arange(reach, 0, -1)[:, None]
    after = np.searchsorted(anchors, places, "right") + np.arange(reach)[:, None]
    # At either end of the book, the other side stands in.
    sides = np.where(before < 0, after[::-1], before), np.where(after >= len(anchors), before[::-1], after)
    return np.asarray(anchors[np.concatenate(sides).clip(0, len(anchors) - 1)])


class Order:
    def __init__(self, keys: NDArray[np.str_]) -> None:
        self._ranks = np.unique(keys, return_inverse=True)[1]
        self._has_key: Flags = keys != ""
        # Each line's key moved far away shows what chance alone does.
        self._shuffled = np.random.default_rng(0).permutation(len(keys))

    def evidence(self, belief: Numbers) -> Numbers:
        """For each line, the log odds that its place in the alphabet gives for an entry's start."""
        candidates = np.flatnonzero((belief > _CANDIDATE) & self._has_key)
        anchors = candidates[backbone(self._ranks[candidates])]
        if len(anchors) < 3:
            return np.zeros(len(belief))
        near = self._ranks[neighbours(anchors, np.arange(len(belief)), _REACH)]
        # The distance between two keys is the share of inner lines that sort between them.
        inner = (1.05 - belief) * self._has_key + 1e-6
        shares = np.append(0, np.cumsum(np.bincount(self._ranks, inner))) / inner.sum()

        def place(ranks: Offsets) -> Offsets:
            distance = (shares[np.maximum(near, ranks) + 1] - shares[np.minimum(near, ranks)]).min(0)
            steps = (-np.log2(distance)).astype(np.int64).clip(0, _STEPS - 1)
            is_between = (near[_REACH - 1] <= ranks) & (ranks <= near[_REACH])
            return np.asarray(steps * 3 + is_between + (is_between & (ranks != near[_REACH - 1])))

        places = place(self._ranks) * self._has_key
        chance = np.bincount(place(self._ranks[self._shuffled]), inner[self._shuffled], _PLACES) + 0.05
        chance /= chance.sum()
        in_order = _beyond_chance(np.bincount(places, belief * self._has_key, _PLACES), chance, 5 * _TYPICAL)
        kindred = _beyond_chance(
            np.bincount(places, (1 - belief) * self._has_key, _PLACES), chance, 10 * in_order
        )
        of_entries = (1 - _STRAYS) * in_order + _STRAYS * chance
        of_others = (1 - _KINDRED) * chance + _KINDRED * (in_order + kindred) / 2
        return np.asarray(np.log(of_entries / of_others)[places])


def _beyond_chance(counts: NDArray[Any], chance: NDArray[Any], smoothing: Numbers) -> Numbers:
    """How lines are spread over the places, less those that chance put there. Far places show how many."""
    excess = (counts - counts[_FAR].sum() / chance[_FAR].sum() * chance).clip(0) + smoothing
    return np.asarray(excess / excess.sum())
