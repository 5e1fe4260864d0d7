"""Draw a sample with unequal chances, and estimate a total from it."""

import math
from typing import NamedTuple

import numpy as np

from corpus_io.tokens import Offsets
from models.review.words import Numbers

_Z = 1.96  # for an interval of 95%
_LEAST_CLUSTER = 2


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def draw(sizes: Numbers, count: int, random: np.random.Generator) -> tuple[Offsets, Numbers]:
    """Units in random order, and the chance that each had. Chances follow the sizes, which are positive.

    It steps evenly through the units, roughly in order of size, so that each kind of unit gets its share.
    """
    chances = _chances(sizes, count)
    order = np.argsort(sizes * (1 + random.random(len(sizes))))
    steps = random.random() + np.arange(min(count, len(sizes)))
    places = np.searchsorted(np.cumsum(chances[order]), steps, "right").clip(max=len(sizes) - 1)
    chosen = random.permutation(order[places])
    return chosen, chances[chosen]


def _chances(sizes: Numbers, count: int) -> Numbers:
    """They add up to `count`. The largest units may be certain, and the rest share what is left."""
    if count >= len(sizes):
        return np.ones(len(sizes))
    rising = np.sort(sizes)
    scales = (count - np.arange(count)) / np.cumsum(rising)[::-1][:count]
    return np.asarray(np.minimum(sizes * scales[np.argmax(rising[::-1][:count] * scales <= 1)], 1))


def estimate_total(counts: Numbers, chances: Numbers) -> Estimate:
    """Horvitz and Thompson's total, with a gamma interval as Fay and Feuer give it for weighted counts.

    Errors are rare and come in clusters, so a normal interval would be far too narrow. The upper end allows
    for one more cluster as heavy as any found, and stays above zero when none was found.
    """
    is_drawn = chances < 1
    known = float(counts[~is_drawn].sum())
    counts, chances = counts[is_drawn], chances[is_drawn]
    if not len(counts):
        return Estimate(known, known, known)
    weighted = counts / chances
    total = float(weighted.sum())
    variance = float(((1 - chances) * (weighted - weighted.mean()) ** 2).sum())
    unseen = max(float((weighted - counts).max()), _LEAST_CLUSTER * float(np.mean(1 / chances - 1)))
    low = max(_gamma_quantile(total, variance, -_Z), float(counts.sum()))
    # Few clusters say little about their own size, so the quantile grows as Student's does.
    z = _Z + (_Z**3 + _Z) / (4 * (np.count_nonzero(counts) + 2)) if counts.any() else _Z
    high = _gamma_quantile(total + unseen, variance + unseen**2, float(z))
    return Estimate(known + total, known + low, known + high)


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's cube root."""
    spread = variance / (9 * mean**2) if mean else 0.0
    return mean * max(1 - spread + z * math.sqrt(spread), 0) ** 3
