"""Posteriors of a hidden Markov model whose states like to stay as they are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROW = 96
_OVERLAP = 16
_ROWS_AT_ONCE = 512


def smooth(likelihoods: NDArray[Any], redraw: NDArray[Any], prior: NDArray[Any]) -> NDArray[np.float32]:
    """[step, state]. With the chance `redraw`, a step takes a new state from `prior`.

    The sequence is folded into overlapping rows, so that numpy walks them side by side.
    """
    size = len(likelihoods)
    posteriors = np.empty((-(-size // _ROW), _ROW, len(prior)), np.float32)
    for first in range(0, len(posteriors), _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(posteriors)))
        steps = np.arange(-_OVERLAP, _ROW + _OVERLAP)[:, None] + rows * _ROW
        inside = steps.clip(0, size - 1)
        chances = np.where((steps > 0) & (steps < size), redraw[inside], 1)[..., None]
        posteriors[rows] = _forward_backward(likelihoods[inside], chances, prior)[
            _OVERLAP:-_OVERLAP
        ].swapaxes(0, 1)
    return posteriors.reshape(-1, len(prior))[:size]


def _forward_backward(likelihoods: NDArray[Any], redraw: NDArray[Any], prior: NDArray[Any]) -> NDArray[Any]:
    posteriors, forward = np.empty(likelihoods.shape), prior
    for step in range(len(likelihoods)):
        forward = likelihoods[step] * (forward + redraw[step] * (prior - forward) + 1e-30)
        posteriors[step] = forward = forward / forward.sum(axis=1, keepdims=True)
    backward = np.ones(likelihoods.shape[1:])
    for step in range(len(likelihoods) - 1, 0, -1):
        backward = backward * likelihoods[step]
        backward = (1 - redraw[step]) * backward / (backward @ prior)[:, None] + redraw[step]
        posteriors[step - 1] *= backward
    return np.asarray(posteriors / posteriors.sum(axis=2, keepdims=True))
