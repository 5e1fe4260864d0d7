"""Train a panel on the user's labels, and then also on its own surest labels for the rest of the book."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Offsets
from models.dictionary.hashing import Column
from models.dictionary.marginals import Marginals
from models.dictionary.thorough.emphasis import Emphasis, find_emphasis
from models.dictionary.thorough.head import WIDTH, Head, chain_loss
from models.dictionary.thorough.panel import Panel, Tokens, combined
from models.progress import Progress

# The work is fixed, so retraining takes the same time however much has been labelled.
_ROUNDS, _STEPS_PER_ROUND = 15, 25
_ROWS, _ROW = 8, 64
_RATE, _WARM_UP = 8e-3, 15
_VECTOR_DROPOUT, _TOKEN_DROPOUT, _FEATURE_DROPOUT, _STATE_DROPOUT = 0.3, 0.2, 0.2, 0.2
_SMOOTHING = 0.1
_CHAIN_WEIGHT, _TOKEN_WEIGHT = 2.0, 0.5
_GUESSING_ROUND, _SURE = 9, 0.75
_GUESSED_ROWS = 4
_MASKS = 512
_UNKNOWN = -100


class Unlabelled(NamedTuple):
    tokens: Tokens
    quick: Marginals  # what the quick recipe makes of them
    is_sign: NDArray[np.bool_]


class _Lesson(NamedTuple):
    vectors: torch.Tensor
    features: torch.Tensor
    labels: torch.Tensor
    entries: list[Offsets]


def train_panel(
    tokens: Tokens, names: NDArray[np.str_], unlabelled: Unlabelled | None, surroundings: Column
) -> Generator[Progress, None, Panel]:
    """`names` has a label for each token, or an empty string.

    `surroundings` has a row for each of these tokens, and then for each unlabelled one.
    """
    features, counts = np.unique(tokens.features, return_counts=True)
    panel = Panel.untrained(
        tuple(np.unique(names[names != NO_LABEL]).tolist()),
        features[counts > 1],
        tokens.vectors.mean(axis=0, dtype=np.float32),
        tokens.vectors.std(axis=0, dtype=np.float32) + 1,
    )
    vectors = np.vstack([tokens.vectors, unlabelled.tokens.vectors]) if unlabelled else tokens.vectors
    emphasis = find_emphasis(panel, vectors, surroundings)
    students = [_Student(head, seed) for seed, head in enumerate(panel.heads)]
    lessons = [(_lesson(panel, emphasis, tokens, names), _ROWS)]
    for number in range(_ROUNDS):
        yield Progress("Learning", number + 1, _ROUNDS)
        if unlabelled and number == _GUESSING_ROUND:
            guesses = _guesses(emphasis.built_into(panel), unlabelled)
            lessons.append((_lesson(panel, emphasis, unlabelled.tokens, guesses), _GUESSED_ROWS))
        with _a_core_each() as pool:
            list(pool.map(lambda student: student.study(lessons), students))
    return emphasis.built_into(panel)


def _guesses(panel: Panel, unlabelled: Unlabelled) -> NDArray[np.str_]:
    own = panel.votes(unlabelled.tokens, np.full(len(unlabelled.is_sign), NO_LABEL)).chained
    values = np.where(
        unlabelled.is_sign[:, None], own.values, combined(own, unlabelled.quick).over(own.labels)
    )
    return np.where(values.max(axis=1) > _SURE, Marginals(own.labels, values).names, NO_LABEL)


def _lesson(panel: Panel, emphasis: Emphasis, tokens: Tokens, names: NDArray[np.str_]) -> _Lesson:
    labels = np.where(names == NO_LABEL, _UNKNOWN, np.searchsorted(panel.labels, names))
    return _Lesson(
        emphasis.applied(panel.standardised(tokens.vectors)),
        torch.from_numpy(panel.numbered(tokens.features)),
        torch.from_numpy(labels),
        np.split(np.arange(len(names)), np.flatnonzero(tokens.opens)[1:]),
    )


@contextmanager
def _a_core_each() -> Iterator[ThreadPoolExecutor]:
    """Heads are too small to share out. One thread each also gives the same model on any number of cores."""
    cores = torch.get_num_threads()
    try:
        with ThreadPoolExecutor(cores, initializer=_work_alone) as pool:
            yield pool
    finally:
        torch.set_num_threads(cores)


def _work_alone() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


class _Student:
    def __init__(self, head: Head, seed: int) -> None:
        self._head, self._random, self._step = head, np.random.default_rng(seed), 0
        self._optimiser = torch.optim.AdamW(
            head.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        # Drawing rows of these is much faster than drawing a number for each value.
        self._vector_masks = self._mask(_VECTOR_DROPOUT, _MASKS, head.projection.in_features)
        self._vector_masks *= self._mask(_TOKEN_DROPOUT, _MASKS, 1) * (1 - _TOKEN_DROPOUT)
        self._state_masks = self._mask(_STATE_DROPOUT, _MASKS, 2 * WIDTH)

    def _mask(self, share: float, *shape: int) -> torch.Tensor:
        return torch.from_numpy(self._random.random(shape) >= share) / (1 - share)

    def _dropped(self, values: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        rows = torch.from_numpy(self._random.integers(_MASKS, size=values.shape[:2]))
        return values * functional.embedding(rows, masks[:, : values.shape[2]])

    def _rows(self, entries: Sequence[Offsets], count: int) -> torch.Tensor:
        """For each step of a round, stretches of the entries joined in a random order."""
        wanted, size = _STEPS_PER_ROUND * count, sum(map(len, entries))
        orders = (self._random.permutation(len(entries)) for _ in range(wanted * _ROW // size + 1))
        stream = np.concatenate([entries[number] for order in orders for number in order])
        rows = stream[: len(stream) // _ROW * _ROW].reshape(-1, _ROW)
        return torch.from_numpy(self._random.permutation(rows)[:wanted]).view(-1, count, _ROW)

    def study(self, lessons: Sequence[tuple[_Lesson, int]]) -> None:
        plans = [(lesson, self._rows(lesson.entries, count)) for lesson, count in lessons]
        for step in range(_STEPS_PER_ROUND):
            parts = [[column[rows[step]] for column in lesson[:3]] for lesson, rows in plans]
            self._learn(*map(torch.cat, zip(*parts, strict=True)))

    def _learn(self, vectors: torch.Tensor, features: torch.Tensor, labels: torch.Tensor) -> None:
        head, self._step = self._head, self._step + 1
        left = 1 - (self._step - 1) / (_ROUNDS * _STEPS_PER_ROUND)
        self._optimiser.param_groups[0]["lr"] = _RATE * min(self._step / _WARM_UP, 1, 2 * left)
        scores = head(
            self._dropped(vectors, self._vector_masks),
            features * (self._mask(_FEATURE_DROPOUT, *features.shape) > 0),
            lambda states: self._dropped(states, self._state_masks),
        )
        alone = functional.cross_entropy(
            scores.flatten(0, 1), labels.flatten(), label_smoothing=_SMOOTHING, reduction="none"
        )
        loss = _CHAIN_WEIGHT * chain_loss(scores, head.transitions, labels) + _TOKEN_WEIGHT * alone.mean()
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        self._optimiser.step()
