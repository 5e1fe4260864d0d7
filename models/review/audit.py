"""Estimate what is still wrong from a random sample of the text that no person has checked.

The sample keeps the labels as they were when it was drawn. Those are what the person's verdicts are compared
with, so nothing that the model learns in the meantime changes the estimate.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.errors import UserError
from corpus_io.runs import NO_LABEL, UNKNOWN, spread
from corpus_io.tokens import Offsets
from models.review.sampling import Estimate, draw, estimate_total
from models.review.words import Numbers, Words, is_checked, totals

SAMPLE_SETTING, RESULTS_SETTING = "audit", "audits"
SIZES = {"Usual": 100, "Rough": 40, "Close": 300}  # in stretches
FEWEST_FOR_A_RESULT = 20  # stretches of an audit that is ended early

_STRETCH = {Kind.DICTIONARY: 24, Kind.BOOK: 48}  # words; a book is skimmed, and its errors are rarer
_SLACK = 4  # words by which a cut may move to reach a sign
_MARGIN = 40  # tokens around a book's stretch in which a span that crosses its edge is followed
_BLIND_SHARE = 0.2  # of the sample, drawn with no regard for the model's doubts, which may be mistaken
_POWER = 0.75  # between the best for independent errors, 0.5, and for one cluster a stretch

Labelled = Sequence[tuple[int, int, str]]


class Stretch(NamedTuple):
    start: int
    end: int
    chance: float  # of being drawn
    labels: Labelled  # the spans in and around it when it was drawn


class Sample(NamedTuple):
    """Stretches are in random order, so the first few are a sample too."""

    layer: str
    words: int  # in the whole text
    checked_words: int
    spans: int
    stretches: Sequence[Stretch]


class Result(NamedTuple):
    layer: str
    words: int
    checked_words: int  # before the audit
    stretches: int
    wrong: Estimate  # the share of all words
    missed: Estimate | None  # the share of a book's true spans of which no word was marked


def open_sample(document: Document) -> Sample | None:
    """The audit that is under way. Settings are JSON, where named tuples become lists."""
    if not (data := document.settings.get(SAMPLE_SETTING)) or data[0] != layers_of(document)[0]:
        return None
    return Sample(*data)._replace(stretches=[Stretch(*each) for each in data[-1]])


def past_results(document: Document) -> list[Result]:
    stored = [Result(*data) for data in document.settings.get(RESULTS_SETTING, ())]
    return [
        each._replace(wrong=Estimate(*each.wrong), missed=each.missed and Estimate(*each.missed))
        for each in stored
        if each.layer == layers_of(document)[0]
    ]


class Population:
    """The stretches with an unchecked word. Doubtful ones are more likely to be drawn, and weigh less."""

    def __init__(self, document: Document) -> None:
        words = self._words = Words(document)
        firsts, lasts = _cut_up(words)
        unchecked = totals(~words.checked, firsts, lasts)
        if not unchecked.any():
            raise UserError("Every word has been checked, so nothing is left to audit.")
        self._firsts, self._lasts, unchecked = (each[unchecked > 0] for each in (firsts, lasts, unchecked))
        doubts = (totals(words.risk, self._firsts, self._lasts).clip(min=0) + 1e-6) ** _POWER
        self._sizes = (1 - _BLIND_SHARE) * doubts / doubts.sum() + _BLIND_SHARE * unchecked / unchecked.sum()

    def sample(self, count: int, random: np.random.Generator) -> Sample:
        words, document = self._words, self._words.document
        stretches = []
        for number, chance in zip(*draw(self._sizes, count, random), strict=True):
            first, last = _with_signs(words, self._firsts[number], self._lasts[number])
            labels = _labels(document, *_surroundings(document, first, last))
            stretches.append(Stretch(*document.extent(first, last), float(chance), labels))
        spans = len(words.runs(words.span >= 0, words.span)[0])
        return Sample(words.layer, len(words), int(words.checked.sum()), spans, stretches)


def _cut_up(words: Words) -> tuple[Offsets, Offsets]:
    """Each passage in pieces of about equal length, so that no long entry costs or weighs too much."""
    firsts, lasts = words.runs(np.ones(len(words), np.bool_), words.passage)
    pieces = -(-(lasts - firsts) // _STRETCH[words.document.kind])
    numbers, owners = spread(np.zeros_like(pieces), pieces)
    cuts = firsts[owners] + numbers * (lasts - firsts)[owners] // pieces[owners]
    after_sign = np.append(np.flatnonzero(np.diff(words.tokens) > 1) + 1, len(words) + _SLACK)
    near = after_sign[np.searchsorted(after_sign, cuts - _SLACK)]
    cuts = np.where((numbers > 0) & (near <= cuts + _SLACK), near, cuts)
    return cuts, np.append(cuts[1:], len(words))[: len(cuts)]


def _with_signs(words: Words, first: int, last: int) -> tuple[int, int]:
    """The tokens of a range of words, such that a passage's stretches leave no sign between them."""
    opening, closing = words.document.passage_at(int(words.tokens[first]))
    is_first = not first or words.tokens[first - 1] < opening
    following = words.tokens[last] if last < len(words) else closing
    return opening if is_first else int(words.tokens[first]), int(min(following, closing))


def _surroundings(document: Document, first: int, last: int) -> tuple[int, int]:
    margin = _MARGIN if document.kind == Kind.BOOK else 0
    return max(first - margin, 0), min(last + margin, len(document))


def _labels(document: Document, first: int, last: int) -> Labelled:
    return [span[:3] for span in document.spans(layers_of(document)[0], first, last)]


def checked_stretches(document: Document, sample: Sample, known: int = 0) -> int:
    """How many have been checked before the first that has not. The first `known` are taken on trust."""
    checked = takewhile(lambda each: is_checked(document, each.start, each.end), sample.stretches[known:])
    return known + len(list(checked))


def result_of(document: Document, sample: Sample) -> Result | None:
    """None if too little of the sample has been checked."""
    done = checked_stretches(document, sample)
    if done < min(FEWEST_FOR_A_RESULT, len(sample.stretches)):
        return None
    chances = np.array([each.chance for each in sample.stretches[:done]]) * done / len(sample.stretches)
    wrong, missed, surplus = np.array([_compare(document, each) for each in sample.stretches[:done]]).T
    rate = Estimate(*(min(total / sample.words, 1) for total in estimate_total(wrong, chances)))
    found = max(sample.spans - float((surplus / chances).sum()), 0)
    shares = Estimate(*(total / (total + found) if total else 0 for total in estimate_total(missed, chances)))
    is_book = document.kind == Kind.BOOK
    return Result(sample.layer, sample.words, sample.checked_words, done, rate, shares if is_book else None)


def _compare(document: Document, stretch: Stretch) -> tuple[float, float, float]:
    """Its wrong words, its missed spans, and by how many its spans outnumbered the true ones that they hit.

    A span that crosses the stretch's edge counts by the share of its words that lie inside.
    """
    around = slice(*_surroundings(document, *document.token_range(stretch.start, stretch.end)))
    offsets = document.starts[around][document.is_word[around] & ~document.left_out(around)]
    inside = (stretch.start <= offsets) & (offsets < stretch.end)
    old_spans, old = _at(stretch.labels, offsets)
    new_spans, new = _at(_labels(document, around.start, around.stop), offsets)
    true = _shares(new_spans, inside & (new != UNKNOWN))
    is_hit = np.bincount(new_spans, old != NO_LABEL, len(true)) > 0
    wrong = (old != new) & (new != UNKNOWN) & inside
    return float(wrong.sum()), true[~is_hit].sum(), _shares(old_spans, inside).sum() - true[is_hit].sum()


def _at(labels: Labelled, offsets: Offsets) -> tuple[Offsets, NDArray[np.str_]]:
    """For each offset, its span counted from 1, or 0, and its label."""
    starts, ends, names = map(np.array, zip((-1, -1, NO_LABEL), *labels, strict=True))
    spans = np.searchsorted(starts, offsets, "right") - 1
    spans[offsets >= ends[spans]] = 0
    return spans, names[spans]


def _shares(spans: Offsets, inside: NDArray[Any]) -> Numbers:
    return np.asarray(np.bincount(spans, inside & (spans > 0)) / np.bincount(spans).clip(min=1))
