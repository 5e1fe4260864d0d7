"""The small network that reads the encoder's vectors: a BiLSTM under a CRF."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 96
_VECTOR_GAIN = 0.05  # so that the hundreds of inputs learn no faster than the rest
_TRANSITION_GAIN = 3.0

Noise = Callable[[Tensor], Tensor]


class Head(nn.Module):
    def __init__(self, vector_width: int, features: int, labels: int, memory: int) -> None:
        """`memory` is the most tokens over which a cell starts out remembering."""
        super().__init__()
        self.projection = nn.Linear(vector_width, WIDTH)
        self.features = nn.EmbeddingBag(features + 1, WIDTH, mode="sum", padding_idx=0)
        self.context = nn.LSTM(WIDTH, WIDTH, bidirectional=True, batch_first=True)
        self.output = nn.Linear(2 * WIDTH, labels)
        self.steps = nn.Parameter(torch.eye(labels) / 2)
        nn.init.normal_(self.projection.weight, std=0.5)
        nn.init.normal_(self.features.weight, std=0.1)
        for biases in map(self.context.get_parameter, ("bias_hh_l0", "bias_hh_l0_reverse")):
            keeping = (1 + torch.rand(WIDTH) * (memory - 1)).log() * (torch.arange(WIDTH) % 2)
            biases.detach()[: 2 * WIDTH] = torch.cat([-keeping, keeping])  # the input and forget gates

    @property
    def transitions(self) -> Tensor:
        return self.steps * _TRANSITION_GAIN

    def forward(self, vectors: Tensor, features: Tensor, noise: Noise = lambda states: states) -> Tensor:
        """Log probabilities by row, token and label, before the CRF."""
        spelling = self.features(features.flatten(0, 1)).unflatten(0, features.shape[:2])
        states, _ = self.context(noise(self.projection(vectors) * _VECTOR_GAIN + spelling))
        return functional.log_softmax(self.output(noise(states)), dim=2)


def chain_loss(scores: Tensor, transitions: Tensor, labels: Tensor) -> Tensor:
    """The CRF's loss per token. A label below 0 is unknown, and every path through it counts as right."""
    allowed = (labels[..., None] == torch.arange(scores.shape[2])) | (labels[..., None] < 0)
    potentials = scores.clamp(min=-20).exp()
    every, right = _log_total(torch.cat([potentials, potentials * allowed]), transitions.exp()).chunk(2)
    return (every - right).sum() / labels.numel()


def _log_total(potentials: Tensor, steps: Tensor) -> Tensor:
    """The sum over paths, by multiplying neighbours in pairs. The rows' length is a power of two."""
    products = steps * potentials[:, :, None, :]
    products = torch.cat([torch.diag_embed(potentials[:, :1]), products[:, 1:]], dim=1)
    total = torch.zeros(len(products))
    while products.shape[1] > 1:
        left, right = torch.unflatten(products, 1, (-1, 2)).unbind(2)
        products = left @ right
        scales = products.detach().amax(dim=(2, 3), keepdim=True)
        products, total = products / scales, total + scales.log().sum(dim=(1, 2, 3))
    return total + products.sum(dim=(1, 2, 3)).log()
