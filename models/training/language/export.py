"""Write the trained networks and the lexicon as one model file."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from corpus_io.atomic import write_atomically
from models.language.lexicon import LANGUAGES, SOURCES
from models.language.model import FORMAT
from models.training.language.corpus import Corpus, Genre
from models.training.language.network import SCOUT_WIDTH, Tagger

_REFERENCE_WORDS = 4000  # of each language


class _WordsFromGrams(nn.Module):  # type: ignore[misc,unused-ignore]
    """The table of n-grams takes a byte a weight."""

    def __init__(self, tagger: Tagger) -> None:
        super().__init__()
        table = tagger.grams.weight.detach()
        self.scale = float(table.std()) / 12
        self.table = nn.Parameter((table / self.scale).round().clamp(-127, 127).to(torch.int8), False)
        self.words = tagger.words

    def forward(self, grams: Tensor, shapes: Tensor, lengths: Tensor, *rest: Tensor) -> tuple[Tensor, ...]:
        spelling = self.table[grams].float().sum(0) * self.scale / (lengths[:, None] + 1.0).sqrt()
        scores, vectors = self.words(spelling, shapes, lengths, *rest)
        return scores, vectors[:, :SCOUT_WIDTH], vectors[:, SCOUT_WIDTH:]


def export(tagger: Tagger, corpus: Corpus, path: Path) -> None:
    numbers, gaps = torch.zeros(5, dtype=torch.int64), torch.zeros(1, 5, dtype=torch.int64)
    graphs = {
        "words": _graph(
            _WordsFromGrams(tagger),
            grams=(torch.zeros(7, 5, dtype=torch.int64), [0, 1]),
            shapes=(numbers, [0]),
            lengths=(numbers, [0]),
            levels=(torch.zeros(5, len(SOURCES), dtype=torch.uint8), [0]),
            matrices=(numbers[:1], []),
        )
    }
    for name, network in (("scout", tagger.scout), ("reader", tagger.reader)):
        graphs[name] = _graph(
            network, vectors=(torch.zeros(1, 5, network.gaps.embedding_dim), [1]), gaps=(gaps, [1])
        )
    arrays: dict[str, Any] = {"format": FORMAT, **graphs, **corpus.lexicon().packed(), **_reference(corpus)}
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    write_atomically(path, file.getvalue())


def _graph(network: nn.Module, **inputs: tuple[Tensor, list[int]]) -> NDArray[np.uint8]:
    """Each input is an example and its axes of free length."""
    file: Any = io.BytesIO()
    axes = {name: {axis: f"{name}{axis}" for axis in free} for name, (_, free) in inputs.items()}
    examples = tuple(example for example, _ in inputs.values())
    with warnings.catch_warnings(action="ignore"):  # the newer exporter would need onnxscript
        torch.onnx.export(
            network.eval(),
            examples,
            file,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return np.frombuffer(file.getvalue(), np.uint8)


def _reference(corpus: Corpus) -> dict[str, NDArray[Any]]:
    """Counts of words drawn evenly from the known languages. A user's sample is compared with them."""
    drawn = []
    for language in range(len(LANGUAGES)):
        types = corpus.types[corpus.tokens(Genre.MONOLINGUAL, language)]
        types = types[corpus.spellings.is_word[types]]
        drawn.append(types[np.linspace(0, len(types) - 1, _REFERENCE_WORDS).astype(np.int64)])
    words, counts = np.unique(
        [corpus.words[word].lower() for word in np.concatenate(drawn)], return_counts=True
    )
    return {"reference_words": np.frombuffer("\0".join(words).encode(), np.uint8), "reference_counts": counts}
