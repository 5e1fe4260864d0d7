"""Order what is left to check by the errors to be expected for each word read."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE, LAYOUT, Layout
from corpus_io.runs import NO_LABEL, Origin, spread
from corpus_io.tokens import Offsets
from models.review import strings
from models.review.words import Numbers, Words, numbered, totals

_COST_OF_A_JUMP = 5  # in words read
_SUSPECT = 0.03  # the risk from which matrix text is worth a visit
_SURE = 0.05
_DISSENT = 0.3  # the risk of a label that every other place of its string contradicts
# In a dictionary one word is rightly a headword here and a reference there, so dissent says less.
_DISSENT_FROM_A_GUESS, _FEWEST_AGAINST_A_PERSON = 0.1, 4
_BOUNDARY = 4.0  # a wrong entry boundary counts as so many wrong words
_SECOND_LAYER = 0.1
_VARIETY = 0.2
_WORDS_THAT_HALVE_VARIETY = 2000  # once checked: the more a dictionary has, the less one more teaches


class Reason(Enum):
    DOUBT = auto()
    UNCHECKED = auto()  # though the model is sure
    MISSED = auto()  # matrix text that may be a span
    TWO_WAYS = auto()  # the same string has another label elsewhere
    SLIP = auto()  # the same, among labels that people gave
    MAY_START = auto()  # an entry
    MAY_NOT_START = auto()


class Item(NamedTuple):
    """Ranges are of characters."""

    extent: tuple[int, int]  # what there is to read
    focus: tuple[int, int]  # the words in question
    reason: Reason
    label: str
    rival: str | None  # the label that they may deserve instead
    places: int  # where the string has the rival label


class Queue:
    """Making one reads the whole document, and taking items from it is quick."""

    def __init__(self, document: Document) -> None:
        words = self._words = Words(document)
        self.is_complete = not words.unlabelled.any()
        spans = strings.spans(words)
        self._dissent = strings.dissent(words, spans if words.is_book else strings.single_words(words))
        self._slips = strings.dissent(words, spans.where(totals(~words.checked, *spans[:2]) == 0))
        is_slip = self._slips.places >= (1 if words.is_book else _FEWEST_AGAINST_A_PERSON)
        self._inconsistency = np.where(
            words.checked,
            self._slips.share * is_slip * _DISSENT,
            self._dissent.share * (_DISSENT if words.is_book else _DISSENT_FROM_A_GUESS),
        )
        self._boundary = self._doubts(LAYOUT) * _BOUNDARY
        self._risk = (words.risk + self._inconsistency + self._boundary) * ~words.unlabelled
        self._firsts, self._lasts = self._spans() if words.is_book else self._entries()
        self._order = np.argsort(-self._worth(), kind="stable")

    def _doubts(self, layer: str) -> Numbers:
        """The doubt about another layer of a dictionary. That of a sign goes to the word after it."""
        words = self._words
        if words.is_book:
            return np.zeros(len(words))
        cells = words.document.layer(layer).cells
        doubts = np.where(
            (cells["origin"] == Origin.PREDICTED) & ~words.document.left_out(), 1 - cells["confidence"], 0
        )
        return np.diff(np.cumsum(doubts, dtype=np.float64)[words.tokens], prepend=0) * ~words.checked

    def _spans(self) -> tuple[Offsets, Offsets]:
        """A span together with the doubtful words at its edges, or such words alone."""
        words = self._words
        is_open = (words.span >= 0) & ~words.checked
        return words.runs(is_open | (self._risk >= _SUSPECT), words.passage)

    def _entries(self) -> tuple[Offsets, Offsets]:
        words, document = self._words, self._words.document
        is_entry = document.layer(LAYOUT).has([Layout.ENTRY], document.passage_bounds[:-1])
        firsts, lasts = words.runs(is_entry[words.passage], words.passage)
        is_open = totals((~words.checked & ~words.unlabelled) | (self._risk > 0), firsts, lasts) > 0
        return firsts[is_open], lasts[is_open]

    def _worth(self) -> Numbers:
        """A doubt counts for less each time it recurs down the queue: the model learns from the first."""
        words, firsts, lasts = self._words, self._firsts, self._lasts
        cost = lasts - firsts + _COST_OF_A_JUMP
        risk = self._risk + _SECOND_LAYER * self._doubts(LANGUAGE)
        worth = totals(risk, firsts, lasts) / cost
        ranks = np.argsort(np.argsort(-worth, kind="stable"))
        members, owners = spread(firsts, lasts)
        doubtful = risk[members] > _SURE
        members, owners = members[doubtful], owners[doubtful]
        if words.is_book:
            kinds, variety = strings.string_numbers(words, firsts, lasts)[owners], _VARIETY
        else:
            kinds = numbered(words.label[members], words.runner_up[members] + 1)
            variety = _VARIETY / (1 + words.checked.sum() / _WORDS_THAT_HALVE_VARIETY)
        risk[members] *= (1 + _earlier(kinds, ranks[owners])) ** -variety
        return np.asarray(totals(risk, firsts, lasts) / cost)

    def __iter__(self) -> Iterator[Item]:
        return (self._item(int(self._firsts[number]), int(self._lasts[number])) for number in self._order)

    def _item(self, first: int, last: int) -> Item:
        words = self._words
        worst = first + int(self._risk[first:last].argmax())
        reason, rival, places = self._explain(worst)
        alike = words.span[first:last] == words.span[worst]
        if reason in (Reason.MAY_START, Reason.MAY_NOT_START):
            alike[:] = False
        elif reason != Reason.UNCHECKED:
            alike &= 2 * self._risk[first:last] >= self._risk[worst]
        gaps = first + np.flatnonzero(~alike)
        focus = gaps[gaps < worst].max(initial=first - 1) + 1, gaps[gaps > worst].min(initial=last)
        return Item(
            self._extent(first, last),
            self._extent(*focus),
            reason,
            words.names[words.label[worst]],
            words.names[rival] if rival >= 0 else None,
            places,
        )

    def _extent(self, first: int, last: int) -> tuple[int, int]:
        tokens = self._words.tokens
        return self._words.document.extent(tokens[first], tokens[last - 1] + 1)

    def _explain(self, word: int) -> tuple[Reason, int, int]:
        words = self._words
        doubt, inconsistency = words.risk[word], self._inconsistency[word]
        if self._boundary[word] > max(doubt, inconsistency, _SURE):
            opens = not word or words.passage[word - 1] != words.passage[word]
            return Reason.MAY_NOT_START if opens else Reason.MAY_START, -1, 0
        if inconsistency > doubt / 2:
            reason, found = (
                (Reason.SLIP, self._slips) if words.checked[word] else (Reason.TWO_WAYS, self._dissent)
            )
            return reason, int(found.label[word]), int(found.places[word])
        rival = int(words.runner_up[word])
        if words.is_book and words.names[words.label[word]] == NO_LABEL:
            return Reason.MISSED, rival, 0
        return Reason.DOUBT if doubt > _SURE else Reason.UNCHECKED, rival, 0


def _earlier(kinds: Offsets, ranks: Offsets) -> Offsets:
    """For each member, how many different lower ranks have a member of its kind."""
    pairs = numbered(kinds, ranks)
    first_of_kind = np.full(int(kinds.max(initial=0)) + 1, len(pairs))
    np.minimum.at(first_of_kind, kinds, pairs)
    return np.asarray(pairs - first_of_kind[kinds])
