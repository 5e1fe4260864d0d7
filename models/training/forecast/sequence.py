"""Train the sequential forecast that ships."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from corpus_io.tokens import code_points
from models.forecast.contexts import hash_contexts
from models.forecast.sequence import BEFORE_TEXT, SequenceModel
from models.training.forecast.paper_lstm import DEVICE
from models.training.forecast.scores import best_threshold
from models.training.forecast.texts import Text
from models.training.forecast.variants import modernised, with_greek_misread

_CHARACTERS, _BUCKETS, _WIDTH, _UNITS = 1021, 2**17, 32, 96
_MOST_EPOCHS, _WINDOW, _LARGEST_BATCH, _STEPS = 8, 512, 64, 1200
_LEARNING_RATE, _CONTEXT_DROPOUT, _MODERNISED_SHARE, _MISREAD_SHARE = 1e-2, 0.15, 0.25, 0.5


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.characters = nn.Embedding(_CHARACTERS, _WIDTH)
        self.contexts = nn.Embedding(_BUCKETS, _WIDTH)
        self.lstm = nn.LSTM(2 * _WIDTH, _UNITS, batch_first=True)
        self.output = nn.Linear(_UNITS, 1)
        nn.init.zeros_(self.contexts.weight)

    def forward(self, points: torch.Tensor, contexts: torch.Tensor) -> torch.Tensor:
        kept = functional.dropout(torch.ones_like(contexts, dtype=torch.float32), _CONTEXT_DROPOUT)
        summed = (self.contexts(contexts) * kept[..., None]).sum(dim=2)
        states, _ = self.lstm(torch.cat([self.characters(points % _CHARACTERS), summed], dim=2))
        logits: torch.Tensor = self.output(states)[..., 0]
        return logits

    def export(self) -> SequenceModel:
        weights = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        contexts = weights["contexts.weight"]
        scale = max(float(np.abs(contexts).max()), 1e-6) / 127
        return SequenceModel(
            weights["characters.weight"],
            np.round(contexts / scale).astype(np.int8),
            scale,
            np.frombuffer(_to_onnx(weights), np.uint8),
            threshold=0.5,
        )


def _to_onnx(weights: dict[str, NDArray[Any]]) -> bytes:
    def gates(name: str) -> NDArray[Any]:
        admit, keep, news, show = np.split(weights[f"lstm.{name}_l0"], 4)
        return np.concatenate([admit, show, keep, news])[None]

    model = onnx.parser.parse_model(f"""
        <ir_version: 9, opset_import: ["": 17]>
        forecast (float[places, blocks, {2 * _WIDTH}] inputs) => (float[places, 1, blocks] chances) {{
            states = LSTM <hidden_size = {_UNITS}> (inputs, W, R, B)
            sums = MatMul (states, output)
            logits = Add (sums, bias)
            chances = Sigmoid (logits)
        }}""")
    constants = {
        "W": gates("weight_ih"),
        "R": gates("weight_hh"),
        "B": np.hstack([gates("bias_ih"), gates("bias_hh")]),
        "output": weights["output.weight"][0],
        "bias": weights["output.bias"],
    }
    model.graph.initializer.extend(onnx.numpy_helper.from_array(a, name) for name, a in constants.items())
    return bytes(model.SerializeToString())


class _Batches(torch.utils.data.Dataset[tuple[NDArray[Any], ...]]):
    """Windows from random places. A batch depends on its number alone, whichever process makes it."""

    def __init__(self, texts: Sequence[Text]) -> None:
        # Modernising shortens a window, so twice as much is cut out.
        margin = 2 * _WINDOW
        self.characters = BEFORE_TEXT + "".join(text.characters for text in texts) + BEFORE_TEXT * margin
        self.embedded = np.pad(np.concatenate([text.embedded for text in texts]), (1, margin))
        self.size = len(self.characters) - margin
        self.rows = int(np.clip(self.size // (_WINDOW * _STEPS), 4, _LARGEST_BATCH))

    def __len__(self) -> int:
        """One pass, or several where the corpus is too small to give enough steps."""
        epoch = 1 + self.size // (_WINDOW * self.rows)
        return max(epoch, min(_MOST_EPOCHS * epoch, _STEPS))

    def __getitem__(self, number: int) -> tuple[NDArray[Any], ...]:
        random = np.random.default_rng(number)
        points = np.zeros((self.rows, _WINDOW), np.uint32)
        targets = np.zeros((self.rows, _WINDOW), np.float32)
        for row, start in enumerate(random.integers(self.size, size=self.rows).tolist()):
            window = slice(start, start + 2 * _WINDOW)
            characters, embedded = self.characters[window], self.embedded[window]
            if random.random() < _MODERNISED_SHARE:
                characters, embedded = modernised(characters, embedded)
            if random.random() < _MISREAD_SHARE:
                characters = with_greek_misread(characters, random)
            length = min(_WINDOW, max(len(characters) - 1, 0))
            points[row, :length] = code_points(characters[:length])
            targets[row, :length] = embedded[1 : length + 1]
        return points.astype(np.int32), hash_contexts(points, _BUCKETS), targets


def train_sequence(
    training: Sequence[Text], development: Sequence[Text], report: Callable[[str], None]
) -> SequenceModel:
    torch.manual_seed(0)
    network, batches = _Network().to(DEVICE), _Batches(training)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, len(batches), pct_start=0.1)
    loader = torch.utils.data.DataLoader(batches, batch_size=None, num_workers=3 * (DEVICE == "cuda"))
    for step, batch in enumerate(loader):
        if step % 100 == 0:
            report(f"Sequential forecast: step {step + 1} of {len(batches)}")
        points, contexts, targets = (array.to(DEVICE) for array in batch)
        optimiser.zero_grad()
        torch.autograd.backward(
            functional.binary_cross_entropy_with_logits(network(points, contexts), targets)
        )
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    model = network.export()
    probabilities = np.concatenate([model.probabilities(text.characters) for text in development])
    truth = np.concatenate([text.embedded for text in development])
    return replace(model, threshold=best_threshold(truth, probabilities))
