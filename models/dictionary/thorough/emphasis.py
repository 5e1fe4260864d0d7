"""Find in a book's bare text the directions of the encoder's vectors that matter for its structure.

A hundred entries are too few to tell which of hundreds of dimensions do. But the parts of an entry stand in
different places and between different signs, and that can be seen without labels. So the directions that
correlate most with a word's surroundings are made louder (canonical correlation analysis).
"""

import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from models.dictionary.context import Context
from models.dictionary.hashing import ABSENT, Column, feature_matrix
from models.dictionary.lexicon import Lexicon
from models.dictionary.quick_features import surroundings
from models.dictionary.thorough.encoder import Vectors
from models.dictionary.thorough.panel import Panel

_FEWEST_WORDS, _MOST_WORDS = 5000, 30_000  # with fewer, the correlations are chance
_COMMONEST_SURROUNDINGS = 300
_DIRECTIONS = 32
_LOUDNESS = 0.7  # of all directions together, where the vector's own is 1
_VECTOR_RIDGE, _SURROUNDINGS_RIDGE = 0.5, 0.01


class Emphasis(NamedTuple):
    directions: Tensor  # a column each
    # Each is spread over all dimensions, so that dropout takes little of it.
    carriers: Tensor

    def applied(self, vectors: Tensor) -> Tensor:
        return vectors.addmm_(vectors @ self.directions, self.carriers)

    def built_into(self, panel: Panel) -> Panel:
        """Heads that learnt from emphasised vectors, as heads that read plain ones."""
        heads = copy.deepcopy(panel.heads)
        for weight in (head.projection.weight.detach() for head in heads):
            weight += weight @ self.carriers.T @ self.directions.T
        return replace(panel, heads=heads)


def surroundings_of_words(batch: Context, lexicon: Lexicon) -> Column:
    """A row a token. Those of signs are blank."""
    return np.asarray((feature_matrix(surroundings(batch, lexicon)) * ~batch.is_sign).T)


def find_emphasis(panel: Panel, vectors: Vectors, features: Column) -> Emphasis:
    """`features` are the tokens' `surroundings_of_words`."""
    words, width = np.flatnonzero(features.any(axis=1)), vectors.shape[1]
    if len(words) < _FEWEST_WORDS:
        return Emphasis(torch.zeros(width, 0), torch.zeros(0, width))
    words = np.random.default_rng(0).permutation(words)[:_MOST_WORDS]
    inner, outer = panel.standardised(vectors[words]), _indicators(features[words])
    inner -= inner.mean(dim=0)
    outer -= outer.mean(dim=0)
    whitening = _whitening(inner, _VECTOR_RIDGE)
    between = whitening.T @ (inner.T @ outer) @ _whitening(outer, _SURROUNDINGS_RIDGE)
    axes, correlations, _ = (part[..., :_DIRECTIONS] for part in torch.linalg.svd(between, False))
    strengths = correlations / correlations.norm().clamp(min=1e-6) * _LOUDNESS * width**0.5
    noise = torch.randn(width, len(strengths), generator=torch.Generator().manual_seed(0))
    return Emphasis(whitening @ axes * strengths, torch.linalg.qr(noise)[0].T)


def _indicators(features: Column) -> Tensor:
    values, numbers, counts = np.unique(features, return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(-counts * (values != ABSENT), kind="stable"))
    columns = torch.from_numpy(ranks[numbers].reshape(features.shape)).clamp(max=_COMMONEST_SURROUNDINGS)
    return torch.zeros(len(features), _COMMONEST_SURROUNDINGS + 1).scatter_(1, columns, 1)[:, :-1]


def _whitening(centred: Tensor, ridge: float) -> Tensor:
    covariance = centred.T @ centred / len(centred) + ridge * torch.eye(centred.shape[1])
    whitening: Tensor = torch.linalg.inv(torch.linalg.cholesky(covariance)).T
    return whitening
