"""Split a corpus so that no author stands on both sides."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from corpus_io.errors import UserError
from corpus_io.tokens import Offsets

_FEWEST_GROUPS = 5
Item = TypeVar("Item")


def folds(groups: Sequence[str], number: int) -> Offsets:
    """A fold for each item. The groups are dealt out in an order that depends on their names alone."""
    dealt = sorted(set(groups), key=lambda group: hashlib.sha256(ascii(group).encode()).digest())
    places = {group: place % number for place, group in enumerate(dealt)}
    return np.array([places[group] for group in groups], np.int64)


def split(
    items: Sequence[Item], groups: Sequence[str], test: Sequence[Item], called: str
) -> tuple[list[Item], list[Item], list[Item]]:
    """80% of the groups for training, 10% for development and 10% for testing; or 90%, 10% and `test`."""
    if len(set(groups)) < _FEWEST_GROUPS:
        raise UserError(
            f"Training needs at least {_FEWEST_GROUPS} different {called}, not {len(set(groups))}."
        )
    parts: dict[int, list[Item]] = {0: [], **({} if test else {1: []})}
    training: list[Item] = []
    for item, fold in zip(items, folds(groups, 10).tolist(), strict=True):
        parts.get(fold, training).append(item)
    return training, parts[0], list(test) or parts[1]
