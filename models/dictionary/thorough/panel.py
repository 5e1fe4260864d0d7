"""Several heads that vote, with the tables that turn tokens into their input."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from corpus_io.errors import UserError
from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags, Offsets
from models.dictionary.chain import marginals
from models.dictionary.context import Context
from models.dictionary.hashing import Column, feature_matrix
from models.dictionary.marginals import Marginals
from models.dictionary.thorough.encoder import Vectors
from models.dictionary.thorough.head import Head

_MEMORIES = (1, 30)  # a head each: one suits short spans, and the other long ones
_ROW, _MARGIN = 128, 32  # tokens that a row labels, and those on each side that are only context
_ROWS_AT_ONCE = 16
_RULED_OUT = -1e4
_QUICK_WEIGHT = 1 / 3
_QUICK_FLOOR = 1e-3
_UNCHAINED_SHARE = 0.4


class Tokens(NamedTuple):
    vectors: Vectors
    features: Column  # a row a token
    opens: Flags

    @classmethod
    def of(cls, batch: Context, vectors: Vectors) -> "Tokens":
        return cls(vectors, feature_matrix(_features(batch)).T, batch.opens)


def _features(batch: Context) -> dict[str, NDArray[Any]]:
    """What the encoder sees badly or not at all. More than these made the head overfit."""
    spelling = batch.spelling
    return {
        **{name: spelling[name] for name in ("lower", "shape", "script", "accents")},
        "suffix": spelling["suffixes"][:, 1],
        "length": spelling["length"].clip(max=8),
        "spacing": 1 + batch.spaced + 2 * batch.shifted(batch.spaced, 1),
        "place": 1 + np.log2(1 + batch.index - batch.first),
        "place from end": 1 + np.log2(1 + batch.last - batch.index),
        "round": 1 + (batch.round_bracket >= 0),
        "square": 1 + (batch.square_bracket >= 0),
        "like headword": 1 + (batch.likeness >= 3),
        "marker": batch.marked,
        "style": batch.book.styles.at(batch.starts),
    }


class Votes(NamedTuple):
    chained: Marginals  # by the CRF
    unchained: Marginals  # for each token, before the CRF

    def verdict(self, quick: Marginals) -> Marginals:
        """A CRF is sure of a whole span, even of a word in it that looks out of place.

        The unchained votes keep that doubt, so review comes to such words. They seldom change a label.
        """
        return combined(self.chained, quick).mixed(self.unchained, _UNCHAINED_SHARE)


@dataclass(frozen=True, eq=False)
class Panel:
    labels: tuple[str, ...]
    features: Column  # sorted
    mean: torch.Tensor
    spread: torch.Tensor
    heads: list[Head]

    @classmethod
    def untrained(cls, labels: tuple[str, ...], features: Column, mean: Any, spread: Any) -> "Panel":
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            heads = [Head(len(mean), len(features), len(labels), memory) for memory in _MEMORIES]
        return cls(labels, features, torch.tensor(mean).float(), torch.tensor(spread).float(), heads)

    def standardised(self, vectors: Vectors) -> torch.Tensor:
        return torch.from_numpy(vectors).float().sub_(self.mean).div_(self.spread)

    def numbered(self, features: Column) -> Offsets:
        """0 stands for a feature that was not learnt."""
        places = np.searchsorted(self.features, features)
        return np.where((np.append(self.features, 0)[places] == features) & (features != 0), places + 1, 0)

    def votes(self, tokens: Tokens, known: NDArray[np.str_]) -> Votes:
        """Labels that are known already guide their neighbours."""
        size, features = len(tokens.opens), self.numbered(tokens.features)
        rows = np.add.outer(np.arange(0, size, _ROW), np.arange(-_MARGIN, _ROW + _MARGIN)) % size
        parts = []
        for chosen in np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE)):
            inputs = self.standardised(tokens.vectors[chosen]), torch.from_numpy(features[chosen])
            with torch.no_grad():
                by_head = torch.stack([head(*inputs) for head in self.heads])
            parts.append(by_head.mean(0)[:, _MARGIN:-_MARGIN].flatten(0, 1))
        scores = torch.cat(parts)[:size].numpy()
        scores[known != NO_LABEL] += _RULED_OUT * np.not_equal.outer(known[known != NO_LABEL], self.labels)
        transitions = torch.stack([head.transitions for head in self.heads]).mean(0).detach().numpy()
        return Votes(
            Marginals(self.labels, marginals(scores, transitions, tokens.opens)),
            Marginals(self.labels, torch.from_numpy(scores).softmax(dim=1).numpy()),
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "labels": np.array(self.labels),
            "features": self.features,
            "mean": self.mean.numpy(),
            "spread": self.spread.numpy(),
            **{
                f"head{number}/{name}": weights.numpy()
                for number, head in enumerate(self.heads)
                for name, weights in head.state_dict().items()
            },
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], width: int) -> "Panel":
        try:
            mean, spread = (arrays[name].reshape(width) for name in ("mean", "spread"))
            labels = tuple(map(str, arrays["labels"].tolist()))
            panel = cls.untrained(labels, arrays["features"].astype(np.uint32).ravel(), mean, spread)
            for number, head in enumerate(panel.heads):
                head.load_state_dict(
                    {n: torch.tensor(arrays[f"head{number}/{n}"]) for n in head.state_dict()}
                )
            numbers = [array for name, array in panel.arrays().items() if name != "labels"]
            if not (labels and spread.all() and all(np.isfinite(array).all() for array in numbers)):
                raise ValueError("no usable weights")
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise UserError("The model's thorough part is damaged. Train the model again.") from error
        return panel


def combined(own: Marginals, quick: Marginals) -> Marginals:
    """A weighted geometric mean. Labels that only `quick` knows keep the probability that it gives them."""
    labels = tuple(dict.fromkeys(own.labels + quick.labels))
    values, size = quick.over(labels), len(own.labels)
    product = own.values ** (1 - _QUICK_WEIGHT) * (values[:, :size] + _QUICK_FLOOR) ** _QUICK_WEIGHT
    values[:, :size] = (
        product / product.sum(axis=1, keepdims=True) * (1 - values[:, size:].sum(1, keepdims=True))
    )
    return Marginals(labels, values.clip(0, 1))
