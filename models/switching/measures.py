"""Equations 1 to 6 of Liu and Smith (2020)."""

import math
from typing import NamedTuple

from models.switching.counts import Counts

TITLES = {
    "m_index": "M-index",
    "i_index": "I-index",
    "i_index_normalized": "Normalised I-index",
    "burstiness": "Burstiness",
}


class Measure(NamedTuple):
    value: float | None
    reason: str = ""  # why there is no value

    def __str__(self) -> str:
        if self.value is None:
            return f"undefined: {self.reason}"
        # Books lie so near zero that four decimals may show nothing.
        return f"{self.value:.6f}" if 0 < abs(self.value) < 0.001 else f"{self.value:.4f}"


def measure(counts: Counts) -> dict[str, Measure]:
    """The four measures, under the keys of `TITLES`."""
    sizes = list(counts.languages.values())
    words = sum(sizes)
    if words < 2:
        return dict.fromkeys(TITLES, Measure(None, "there are fewer than two words"))
    i_index = Measure(counts.switches / (words - 1))
    if len(sizes) == 1:
        return dict.fromkeys(TITLES, Measure(None, "there is only one language")) | {"i_index": i_index}
    values = (_m_index(sizes), i_index, _normalised_i_index(sizes, counts.switches), _burstiness(counts))
    return dict(zip(TITLES, values, strict=True))


def _m_index(sizes: list[int]) -> Measure:
    squares = sum(size**2 for size in sizes)
    return Measure((sum(sizes) ** 2 - squares) / ((len(sizes) - 1) * squares))


def _normalised_i_index(sizes: list[int], switches: int) -> Measure:
    # I, L and H share the denominator n - 1, which cancels.
    words = sum(sizes)
    fewest, most = len(sizes) - 1, min(2 * (words - max(sizes)), words - 1)
    if switches < fewest:
        return Measure(None, "some languages never meet within one text")
    if most == fewest:
        return Measure(None, "every order of these words has the same number of switches")
    return Measure((switches - fewest) / (most - fewest))


def _burstiness(counts: Counts) -> Measure:
    if not counts.switches:
        return Measure(None, "there is no switch")
    lengths = counts.matrix + counts.embedded
    squares = sum(length**2 * stretches for (_, length), stretches in lengths.items())
    # The deviation and the mean, both times the number of stretches.
    mean = counts.words
    deviation = math.sqrt(lengths.total() * squares - mean**2)
    return Measure((deviation - mean) / (deviation + mean))
