"""The three networks. Each is exported as a graph of its own."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.language.lexicon import LANGUAGES, MODERN, SOURCES
from models.language.spelling import GRAM_BITS, LONGEST, Shape
from models.language.stream import Gap

GRAM_WIDTH = 32
SCOUT_WIDTH = 16
_HIDDEN = 128


class Words(nn.Module):  # type: ignore[misc,unused-ignore]
    """Everything that can be known of a word without its neighbours. It runs once for each type."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.shapes = nn.Embedding(len(Shape), _HIDDEN)
        self.lengths = nn.Embedding(LONGEST + 1, _HIDDEN)
        self.matrices = nn.Embedding(len(LANGUAGES), _HIDDEN)
        for embedding in (self.shapes, self.lengths, self.matrices):
            nn.init.normal_(embedding.weight, std=0.2)
        self.alone = nn.Linear(GRAM_WIDTH + 2 * len(SOURCES), _HIDDEN)
        self.scores = nn.Linear(_HIDDEN, len(LANGUAGES))
        self.in_matrix = nn.Linear(_HIDDEN + len(LANGUAGES) + 8, _HIDDEN)
        self.vectors = nn.Linear(_HIDDEN, SCOUT_WIDTH + width)
        own = torch.zeros(len(LANGUAGES), len(SOURCES))
        for language, code in enumerate(LANGUAGES):
            own[language, language] = 1
            if code in MODERN:
                own[language, SOURCES.index(f"modern {code}")] = 1
        own[LANGUAGES.index("de"), SOURCES.index("blackletter")] = 1
        self.own_sources = nn.Parameter(own, requires_grad=False)

    def forward(
        self, spelling: Tensor, shapes: Tensor, lengths: Tensor, levels: Tensor, matrices: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Log probabilities of the languages, and the vectors that the context networks read."""
        levels = levels.float() / 4
        listed = (levels > 0).float()
        hidden = self.alone(torch.cat([spelling, levels, listed], -1))
        hidden = functional.relu(hidden + self.shapes(shapes) + self.lengths(lengths))
        scores = functional.log_softmax(self.scores(hidden), -1)
        # The same comparisons for every matrix, so that what one teaches holds for all.
        own = self.own_sources[matrices]
        at_home, abroad, known = levels * own, levels * (1 - own), len(LANGUAGES)
        chances = scores.detach().exp()
        home_chance = (chances * own[..., :known]).sum(-1)
        compared = [
            *(
                side[..., part].amax(-1)
                for side in (at_home, abroad)
                for part in (slice(known), slice(known, None))
            ),
            (listed * own).amax(-1),
            listed.mean(-1),
            home_chance,
            (home_chance + 1e-4).log() / 4,
        ]
        hidden = self.in_matrix(torch.cat([hidden, chances, torch.stack(compared, -1)], -1))
        return scores, self.vectors(functional.relu(hidden + self.matrices(matrices)))


class Context(nn.Module):  # type: ignore[misc,unused-ignore]
    """Residual convolutions over [window, token]. No dilation is wider than a wall."""

    def __init__(self, width: int, dilations: Sequence[int], outputs: int) -> None:
        super().__init__()
        self.gaps = nn.Embedding(len(Gap), width)
        nn.init.normal_(self.gaps.weight, std=0.2)
        self.layers = nn.ModuleList(
            nn.Conv1d(width, width, 3, padding=step, dilation=step) for step in dilations
        )
        self.output = nn.Linear(width, outputs)

    def forward(self, vectors: Tensor, gaps: Tensor) -> Tensor:
        present = (gaps != int(Gap.WALL)).float().unsqueeze(1)
        hidden = (vectors + self.gaps(gaps)).transpose(1, 2) * present
        for layer in self.layers:
            hidden = (hidden + functional.relu(layer(hidden))) * present
        logits: Tensor = self.output(hidden.transpose(1, 2))
        return logits


class Tagger(nn.Module):  # type: ignore[misc,unused-ignore]
    def __init__(self, width: int = 64, dilations: Sequence[int] = (1, 2, 4, 1, 4, 1)) -> None:
        super().__init__()
        self.grams = nn.EmbeddingBag(1 << GRAM_BITS, GRAM_WIDTH, mode="sum", padding_idx=0)
        nn.init.normal_(self.grams.weight[1:], std=0.05)
        self.words = Words(width)
        # The scout reads every token and says where the reader, which is thorough, should look.
        self.scout = Context(SCOUT_WIDTH, (1, 2, 1), 1)
        self.reader = Context(width, dilations, 1 + len(LANGUAGES))
