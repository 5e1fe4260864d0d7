"""Pair the tokens of two versions of a text, in about linear time."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from corpus_io.document import Document
from corpus_io.tokens import Offsets, fold

UNPAIRED = -1
_ANCHOR_LENGTHS = (5, 2, 1)  # in tokens; the shorter ones are tried only between longer ones
_SHORT_STRETCH = 60  # tokens that can be compared each with each
_MOST_LETTERS = 200  # of a stretch that is compared letter by letter
# The share of its letters that a word must have kept: more where the words around it differ too.
_LEAST_LIKENESS, _LEAST_LIKENESS_ALONE = 0.5, 0.75
_EDITORS_CHOICES = str.maketrans("vj", "ui")
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def spelling_key(text: str) -> str:
    """Without what editions of one text differ in: case, accents, long s, u and v, i and j."""
    letters = unicodedata.normalize("NFKD", fold(text).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_EDITORS_CHOICES)


class Alignment:
    """`targets` holds a new token for each old one, and `donors` an old token for each new one.

    Where words are split or joined, several tokens have the same partner.
    """

    def __init__(self, old: Document, new: Document) -> None:
        key = cache(spelling_key)
        self._old, self._new = (list(map(key, each.strings())) for each in (old, new))
        numbers: dict[str, int] = {}
        self._numbers = [
            np.array([numbers.setdefault(each, len(numbers)) for each in keys], np.uint64)
            for keys in (self._old, self._new)
        ]
        self.targets: Offsets = np.full(len(old), UNPAIRED)
        self.donors: Offsets = np.full(len(new), UNPAIRED)
        self._align(0, len(old), 0, len(new), _ANCHOR_LENGTHS)

    def nearest_targets(self, tokens: Offsets) -> Offsets:
        """For each old token its new one, or else the one after its last paired predecessor's."""
        reached = np.maximum.accumulate(self.targets)[tokens]
        return np.asarray(np.minimum(reached + (self.targets[tokens] == UNPAIRED), len(self.donors) - 1))

    def _pair(self, first: int, new_first: int, count: int) -> None:
        self.targets[first : first + count] = np.arange(new_first, new_first + count)
        self.donors[new_first : new_first + count] = np.arange(first, first + count)

    def _align(self, first: int, last: int, new_first: int, new_last: int, lengths: tuple[int, ...]) -> None:
        shared = 0
        while first + shared < last and new_first + shared < new_last:
            if self._old[first + shared] != self._new[new_first + shared]:
                break
            shared += 1
        self._pair(first, new_first, shared)
        first, new_first = first + shared, new_first + shared
        if first == last or new_first == new_last:
            return
        if max(last - first, new_last - new_first) <= _SHORT_STRETCH:
            self._compare(first, last, new_first, new_last)
        elif lengths:
            old, new = _anchors(
                self._numbers[0][first:last], self._numbers[1][new_first:new_last], lengths[0]
            )
            old, new = old + first, new + new_first
            self.targets[old], self.donors[new] = new, old
            edges = np.array([[first - 1, *old.tolist(), last], [new_first - 1, *new.tolist(), new_last]])
            gaps = np.flatnonzero((np.diff(edges) > 1).all(axis=0))
            bounds = zip((edges[:, gaps] + 1).T.tolist(), edges[:, gaps + 1].T.tolist(), strict=True)
            for (start, new_start), (end, new_end) in bounds:
                # A passage that recurs in the book may be unique within a much shorter stretch.
                is_much_shorter = 2 * (end - start) < last - first
                self._align(start, end, new_start, new_end, lengths if is_much_shorter else lengths[1:])

    def _compare(self, first: int, last: int, new_first: int, new_last: int) -> None:
        matcher = SequenceMatcher(None, self._old[first:last], self._new[new_first:new_last], autojunk=False)
        for kind, start, end, new_start, new_end in matcher.get_opcodes():
            if kind == "equal":
                self._pair(first + start, new_first + new_start, end - start)
            elif kind == "replace":
                old, new = (
                    range(first + start, first + end),
                    range(new_first + new_start, new_first + new_end),
                )
                self._compare_letters(old, new)

    def _compare_letters(self, old: range, new: range) -> None:
        """Misread, respelt, split and joined words: each goes with the token that has most of its letters."""
        text, new_text = "".join(self._old[old.start : old.stop]), "".join(self._new[new.start : new.stop])
        if max(len(text), len(new_text)) > _MOST_LETTERS:
            return
        if len(old) == len(new) == 1 and not (text.isalnum() or new_text.isalnum()):
            self._pair(old.start, new.start, 1)  # one sign for another
            return
        owners = [token for token in old for _ in self._old[token]]
        new_owners = [token for token in new for _ in self._new[token]]
        matcher = SequenceMatcher(None, text, new_text, autojunk=False)
        least = _LEAST_LIKENESS if matcher.ratio() >= _LEAST_LIKENESS else _LEAST_LIKENESS_ALONE
        shared = Counter(
            (owners[start + step], new_owners[new_start + step])
            for start, new_start, size in matcher.get_matching_blocks()
            for step in range(size)
        )
        found: Counter[int] = Counter()
        new_found: Counter[int] = Counter()
        for (token, new_token), count in shared.items():
            found[token] += count
            new_found[new_token] += count
        for (token, new_token), _ in reversed(shared.most_common()):
            likeness = min(
                found[token] / len(self._old[token]), new_found[new_token] / len(self._new[new_token])
            )
            if likeness >= least:
                self.targets[token], self.donors[new_token] = new_token, token


def _unique_runs(numbers: np.ndarray, length: int) -> tuple[np.ndarray, Offsets]:
    """A hash of each run of tokens that occurs once, and where it starts."""
    hashes = np.zeros(max(len(numbers) - length + 1, 0), np.uint64)
    for step in range(length):
        hashes = (hashes + numbers[step : step + len(hashes)]) * _HASH_FACTOR
    values, starts, counts = np.unique(hashes, return_index=True, return_counts=True)
    return values[counts == 1], starts[counts == 1]


def _anchors(old: np.ndarray, new: np.ndarray, length: int) -> tuple[Offsets, Offsets]:
    """Where the runs start that each text has once: as many as keep their order."""
    (hashes, starts), (new_hashes, new_starts) = _unique_runs(old, length), _unique_runs(new, length)
    _, chosen, new_chosen = np.intersect1d(hashes, new_hashes, assume_unique=True, return_indices=True)
    order = np.argsort(starts[chosen])
    starts, new_starts = starts[chosen][order], new_starts[new_chosen][order]
    rising = _longest_rising(new_starts.tolist())
    return starts[rising], new_starts[rising]


def _longest_rising(values: list[int]) -> list[int]:
    tails: list[int] = []
    lengths = []
    for value in values:
        lengths.append(length := bisect_left(tails, value))
        tails[length : length + 1] = [value]
    places: list[int] = []
    for place in reversed(range(len(values))):
        if lengths[place] == len(tails) - len(places) - 1:
            places.append(place)
    return places[::-1]
