"""Find where the same string is labelled in two ways."""

from typing import NamedTuple

import numpy as np

from corpus_io.runs import spread
from corpus_io.tokens import Flags, Offsets
from models.review.words import Numbers, Words, numbered, totals

_LONGEST_SOUGHT = 4  # words of a span that is also looked for in the matrix text
_ODD = np.uint64(0x9E3779B97F4A7C15)
_BENEFIT_OF_DOUBT = 2  # imagined occurrences that agree, so that one against one counts for little


class Occurrences(NamedTuple):
    """Ranges of words that have one label each."""

    firsts: Offsets
    lasts: Offsets
    strings: Offsets  # the same number for the same words

    def where(self, chosen: Flags) -> "Occurrences":
        return Occurrences(*(column[chosen] for column in self))


class Dissent(NamedTuple):
    """For each word, what stands against its label at the other places of its string."""

    share: Numbers
    label: Offsets  # the commonest other label
    places: Offsets  # how often the string has that label


def string_numbers(words: Words, firsts: Offsets, lasts: Offsets) -> Offsets:
    return np.unique(_hashes(words, firsts, lasts), return_inverse=True)[1]


def _hashes(words: Words, firsts: Offsets, lasts: Offsets) -> Offsets:
    members, owners = spread(firsts, lasts)
    mixed = ((words.types[members] + 1) << 24 | (members - firsts[owners])).astype(np.uint64) * _ODD
    mixed = ((mixed ^ mixed >> 32) * _ODD).view(np.int64)
    ends = np.cumsum(lasts - firsts)
    return totals(mixed, ends - (lasts - firsts), ends)


def single_words(words: Words) -> Occurrences:
    places = np.arange(len(words))
    return Occurrences(places, places + 1, words.types)


def spans(words: Words) -> Occurrences:
    """Every span, and in a book the same words where they stand in no span."""
    firsts, lasts = words.runs(words.span >= 0, words.span)
    found = [(firsts, lasts)]
    for length in range(1, _LONGEST_SOUGHT + 1) if words.is_book else ():
        sought = firsts[lasts - firsts == length]
        starts = np.flatnonzero(np.isin(words.types[: max(len(words) - length + 1, 0)], words.types[sought]))
        starts = starts[totals(words.span >= 0, starts, starts + length) == 0]
        hashes = _hashes(words, starts, starts + length)
        starts = starts[np.isin(hashes, _hashes(words, sought, sought + length))]
        found.append((starts, starts + length))
    firsts, lasts = np.hstack(found)
    return Occurrences(firsts, lasts, string_numbers(words, firsts, lasts))


def dissent(words: Words, occurrences: Occurrences) -> Dissent:
    """Only the rarer label of a string is in question, or both where they are equally common."""
    firsts, lasts, strings = occurrences.where(~words.unknown[occurrences.firsts])
    labels = words.label[firsts]
    pairs = numbered(strings, labels)
    same, every = np.bincount(pairs)[pairs], np.bincount(strings)[strings]
    leaders = _commonest(strings, same, np.ones(len(same), np.bool_))
    is_leader = pairs == pairs[leaders]
    rivals = np.where(is_leader, _commonest(strings, same, ~is_leader), leaders)
    outvoted = np.flatnonzero((every > same) & (same[rivals] >= same))
    members, owners = spread(firsts[outvoted], lasts[outvoted])
    found = Dissent(np.zeros(len(words)), np.zeros(len(words), np.int64), np.zeros(len(words), np.int64))
    columns = (every - same) / (every - 1 + _BENEFIT_OF_DOUBT), labels[rivals], same[rivals]
    for target, column in zip(found, columns, strict=True):
        target[members] = column[outvoted[owners]]
    return found


def _commonest(strings: Offsets, counts: Offsets, allowed: Flags) -> Offsets:
    """For each occurrence, an allowed one of its string whose label has the highest count."""
    best = np.zeros(int(strings.max(initial=0)) + 1, np.int64)
    np.maximum.at(best, strings[allowed], (counts * len(strings) + np.arange(len(strings)))[allowed])
    return best[strings] % max(len(strings), 1)
