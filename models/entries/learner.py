"""Learn how this book's entries open, with the alphabet as the teacher.

A logistic model of each line's looks is fitted by EM to explain which lines are in alphabetical order.
It then also finds the entries that are out of order, and passes over inner lines that fit by chance.
"""

from typing import NamedTuple

import numpy as np

from corpus_io.tokens import Flags, Offsets
from models.entries.features import Features
from models.entries.order import Numbers, Order

_SOFT_ROUNDS, _SHARP_ROUNDS = 4, 8
_SORTING_ROUNDS = (0, 1, 3, 5, 8)  # the order soon settles, and is slow to work out
# Lines that look alike are mostly all starts or none. Plain EM is slow to conclude that.
_SHARPNESS = 1.3
# How far general knowledge of layout counts: as a first guess, and as a lasting doubt.
_SEED, _DOUBT = 0.5, 0.3
_PENALTY = 5.0
_CORRECTION_WEIGHT = 10.0
_PRECEDENT, _MOST_PRECEDENTS = 1.5, 6
_LONGEST_STEP = 1.5
# Where nearly every paragraph is an entry, an odd one is more likely an odd entry.
_NEARLY_ALL, _ENTRY_A_LINE = 0.9, 8.0


class Beliefs(NamedTuple):
    start: Numbers  # the probability that a line starts an entry
    order: Numbers  # the log odds that the alphabet alone gives
    looks: Numbers  # and those that the layout and the opening give


def _probability(log_odds: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _precedents(kinds: Offsets, is_fixed: Flags, is_start: Flags) -> Numbers:
    """Log odds from corrections that all agree on a kind of line, such as those with a subentry's dash.

    Such lines are often in perfect order, so the alphabet would outvote the user.
    """
    splits, joins = (np.bincount(kinds, is_fixed & (is_start == side)) for side in (True, False))
    votes = np.where(splits * joins == 0, splits - joins, 0).clip(-_MOST_PRECEDENTS, _MOST_PRECEDENTS)
    return np.where(kinds > 0, _PRECEDENT * votes[kinds], 0.0)


def learn(features: Features, order: Order, is_fixed: Flags, is_start: Flags) -> Beliefs:
    """Where `is_fixed`, `is_start` is taken as the truth."""
    weights = [np.zeros(column.max() + 1) for column in features.columns]
    importance = np.where(is_fixed, _CORRECTION_WEIGHT, 1.0)
    looks = _SEED * features.prior
    bias = _DOUBT * features.prior.clip(max=0) + _precedents(features.kinds, is_fixed, is_start)

    def believe(log_odds: Numbers) -> Numbers:
        return np.where(is_fixed, is_start, _probability(log_odds))

    belief = believe(features.prior)
    for number, sharpness in enumerate([1.0] * _SOFT_ROUNDS + [_SHARPNESS] * _SHARP_ROUNDS):
        if number in _SORTING_ROUNDS:
            evidence = order.evidence(belief)
        belief = believe(sharpness * looks + evidence + bias)
        for column, weight in zip(features.columns, weights, strict=True):
            # One Newton step for all the values of a feature: no line has two of them.
            guess = _probability(looks)
            slope = np.bincount(column, importance * (belief - guess)) - _PENALTY * weight
            curve = np.bincount(column, importance * guess * (1 - guess)) + _PENALTY
            step = (slope / curve).clip(-_LONGEST_STEP, _LONGEST_STEP)
            weight += step
            looks += step[column]
    log_odds = _SHARPNESS * looks + evidence + bias
    if not features.has_margin and np.mean(log_odds > 0) > _NEARLY_ALL:
        log_odds += _ENTRY_A_LINE
    return Beliefs(believe(log_odds), evidence, looks)
