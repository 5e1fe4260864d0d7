"""Liu and Smith's sequential forecast, over characters or over words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from corpus_io.tokens import Offsets, code_points
from models.training.forecast.texts import Text

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
CHUNKS = {"20 characters": 20, "50 characters": 50, "100 characters": 100, "a page": None}
UNSCORED = -1
_WIDTH, _UNITS, _EPOCHS = 16, 16, 5
# The paper gives none of these.
_LEARNING_RATE, _LARGEST_BATCH, _STEPS_AN_EPOCH = 1e-2, 32_768, 200
_LONGEST_PAGE = 4000


@dataclass(frozen=True, eq=False)
class Series:
    """Symbols and their classes, in chunks. The LSTM starts afresh at each chunk."""

    symbols: NDArray[np.int32]
    classes: NDArray[np.int8]
    chunks: Offsets  # where each starts
    priors: NDArray[Any]  # for each chunk, the book forecast's log probabilities; no columns for words

    @cached_property
    def lengths(self) -> Offsets:
        return np.diff(self.chunks, append=len(self.symbols))


def character_series(texts: Sequence[Text], priors: NDArray[Any], chunk: int | None) -> Series:
    """`priors` has a row for each text, and no `chunk` means a page."""
    starts = [np.arange(0, len(text), chunk) if chunk else _pages(text) for text in texts]
    offsets = np.cumsum([0, *map(len, texts[:-1])])
    return Series(
        np.concatenate([code_points(text.characters) for text in texts], dtype=np.int32),
        np.concatenate([text.embedded for text in texts], dtype=np.int8),
        np.concatenate([own + offset for own, offset in zip(starts, offsets, strict=True)]),
        np.repeat(priors, list(map(len, starts)), axis=0),
    )


def _pages(text: Text) -> Offsets:
    edges = np.union1d(text.pages, [0, len(text)]).tolist()
    return np.concatenate([np.arange(start, end, _LONGEST_PAGE) for start, end in pairwise(edges)])


class PaperLstm(nn.Module):
    def __init__(self, training: Series) -> None:
        """Build the model and train it."""
        super().__init__()
        torch.manual_seed(0)
        # Symbols seen once share number 0 with those never seen, so that it is trained too.
        is_known = np.append(np.bincount(training.symbols) > 1, False)
        self.numbers = np.cumsum(is_known) * is_known
        self.embedding = nn.Embedding(int(is_known.sum()) + 1, _WIDTH)
        self.lstm = nn.LSTM(_WIDTH + training.priors.shape[1], _UNITS, batch_first=True)
        self.output = nn.Linear(_UNITS, 2)
        self.to(DEVICE)
        self._fit(training)

    def _fit(self, series: Series) -> None:
        optimiser = torch.optim.Adam(self.parameters(), _LEARNING_RATE)
        schedule = torch.optim.lr_scheduler.ExponentialLR(optimiser, 0.6)
        random = np.random.default_rng(0)
        size = int(np.clip(len(series.symbols) // _STEPS_AN_EPOCH, 1000, _LARGEST_BATCH))
        for _ in range(_EPOCHS):
            batches = _batches(series, random.permutation(len(series.chunks)), size)
            for number in random.permutation(len(batches)):
                logits, places = self._read(series, batches[number])
                classes = torch.from_numpy(series.classes[places]).long().to(DEVICE)
                loss = functional.cross_entropy(logits, classes, ignore_index=UNSCORED, reduction="sum")
                optimiser.zero_grad()
                torch.autograd.backward(loss / len(places))
                optimiser.step()
            schedule.step()

    def _read(self, series: Series, chunks: Offsets) -> tuple[torch.Tensor, Offsets]:
        """The logits for each symbol of some chunks, made before it is read, and the symbols' places."""
        starts, lengths = series.chunks[chunks, None], series.lengths[chunks, None]
        steps = np.arange(lengths.max())
        places = np.minimum(starts + steps, len(series.symbols) - 1)
        numbers = self.numbers[np.minimum(series.symbols[places - 1], len(self.numbers) - 1)] * (places > 0)
        embedded = self.embedding(torch.from_numpy(numbers).to(DEVICE))
        priors = torch.from_numpy(series.priors[chunks, None]).float().to(DEVICE).expand(-1, len(steps), -1)
        states, _ = self.lstm(torch.cat([embedded, priors], dim=2))
        present = steps < lengths
        return self.output(states)[torch.from_numpy(present)], places[present]

    def probabilities(self, series: Series) -> NDArray[np.float32]:
        found = np.zeros(len(series.symbols), np.float32)
        with torch.no_grad():
            for chunks in _batches(series, np.arange(len(series.chunks)), _LARGEST_BATCH):
                logits, places = self._read(series, chunks)
                found[places] = logits.softmax(dim=1)[:, 1].cpu().numpy()
        return found


def _batches(series: Series, order: Offsets, size: int) -> list[Offsets]:
    """Chunks of about one length together, so that little is padding."""
    order = order[np.argsort(np.log2(series.lengths[order]).round(1), kind="stable")]
    batch = np.cumsum(series.lengths[order]) // size
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1)
