"""Places where a switch was expected but none is tagged, as where OCR turned Greek into `Bxlos`."""

from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin
from models.forecast.embedded import labelled, tokens_touching
from models.forecast.sequence import Probabilities

# Letters of formulas and sigla are often in roman type, and belong to no language.
_SHORTEST = 3


class Place(NamedTuple):
    start: int
    end: int
    probability: float


def expected_switches(
    document: Document, probabilities: Probabilities, threshold: float, start: int = 0
) -> list[Place]:
    """Runs of untagged words whose characters reach the threshold on average, the likeliest first.

    `probabilities` are those of the characters from `start` on. Words that a person settled are left out.
    """
    first, last = document.token_range(start, start + len(probabilities))
    words = first + np.flatnonzero(document.is_word[first:last])
    words = words[document.ends[words] <= start + len(probabilities)]
    starts, ends = document.starts[words], document.ends[words]
    sums = np.append(0, np.cumsum(probabilities, dtype=np.float64))
    totals, lengths = sums[ends - start] - sums[starts - start], ends - starts

    is_settled = np.isin(document.layer(LANGUAGE).origin, [Origin.BULK, Origin.CONFIRMED])
    is_tagged = tokens_touching(document, labelled(document, Origin.PREDICTED))
    chosen = (totals >= threshold * lengths) & ~(is_settled | is_tagged | document.left_out())[words]
    # The model cannot know that a span has ended, so the word after one always looks likely.
    chosen[1:] &= ~is_tagged[words[:-1]]
    chosen &= words > 0  # nothing leads up to the first word
    passages = np.searchsorted(document.passage_bounds, words, "right")
    goes_on = np.append(False, chosen[:-1] & chosen[1:] & (np.diff(passages) == 0))[: len(words)]
    firsts, lasts = np.flatnonzero(chosen & ~goes_on), np.flatnonzero(chosen & ~np.roll(goes_on, -1)) + 1
    places = [
        Place(int(starts[a]), int(ends[b - 1]), float(totals[a:b].sum() / lengths[a:b].sum()))
        for a, b in zip(firsts.tolist(), lasts.tolist(), strict=True)
        if lengths[a:b].max() >= _SHORTEST
    ]
    return sorted(places, key=lambda place: -place.probability)
