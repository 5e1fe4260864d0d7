"""How far two annotators agree, over the words that both have decided themselves."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.runs import NO_LABEL, Origin, spread
from corpus_io.tokens import Offsets


class SpanCounts(NamedTuple):
    first: int
    second: int
    both: int  # with the same words and the same label

    @property
    def f1(self) -> float | None:
        return 2 * self.both / (self.first + self.second) if self.first + self.second else None


class Agreement(NamedTuple):
    words: int
    observed: float
    kappa: float | None  # Cohen's; it is undefined if both have used one and the same label only
    by_label: dict[str, SpanCounts]

    @property
    def spans(self) -> SpanCounts:
        return SpanCounts(*(sum(counts[n] for counts in self.by_label.values()) for n in range(3)))


def agreement(first: Document, second: Document, layer: str) -> Agreement | None:
    """The documents have the same tokens. None if there is no word that is confirmed in both."""
    is_shared = (first.layer(layer).origin == Origin.CONFIRMED) & (
        second.layer(layer).origin == Origin.CONFIRMED
    )
    words = np.flatnonzero(is_shared & first.is_word)
    if not len(words):
        return None
    (labels, spans), (other_labels, other_spans) = (_reading(each, layer, words) for each in (first, second))
    observed = sum(a == b for a, b in zip(labels, other_labels, strict=True)) / len(words)
    counts, other_counts = Counter(labels), Counter(other_labels)
    by_chance = sum(count * other_counts[label] for label, count in counts.items()) / len(words) ** 2
    tallies = [Counter(label for *_, label in each) for each in (spans, other_spans, spans & other_spans)]
    by_label = {
        label: SpanCounts(*(tally[label] for tally in tallies)) for label in sorted(tallies[0] | tallies[1])
    }
    kappa = (observed - by_chance) / (1 - by_chance) if by_chance < 1 else None
    return Agreement(len(words), observed, kappa, by_label)


def _reading(document: Document, layer: str, words: Offsets) -> tuple[list[str], set[tuple[int, int, str]]]:
    """Each word's label, and the spans cut down to these words, so punctuation at an edge never counts."""
    tokens, owners = spread(*document.span_bounds(layer))
    holders = np.full(len(document), -1)
    holders[tokens] = owners
    holders, names = holders[words], document.layer(layer).names
    numbers = np.where(holders < 0, 0, document.layer(layer).label[words])
    labels = [names[number] for number in numbers.tolist()]
    starts = np.flatnonzero(np.diff(holders, prepend=-2)).tolist()
    edges = zip(starts, [*starts[1:], len(words)], strict=True)
    return labels, {(start, end, labels[start]) for start, end in edges if labels[start] != NO_LABEL}
