"""A vector for each token, from a pretrained encoder. Its files are read as data: no code comes with them."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from corpus_io.errors import file_error
from corpus_io.runs import spread
from corpus_io.tokens import Offsets, fold
from models.dictionary.thorough.location import FILES, TOKENIZER, WEIGHTS, encoder_folder, read_config
from models.dictionary.thorough.network import build_network

Vectors = NDArray[np.int8]  # a row a token

# Caches and saved heads hold what this module gives: a change in that needs a new version.
_VERSION = b"1"
_LAYERS = 8  # the higher ones serve the encoder's own training task
_LONGEST_SEQUENCE = 384  # in subwords
_WINDOW = 256  # short sequences share a window of this size, unseen by each other
_LONGEST_TOKEN = 40  # in characters
_STEPS = 32  # of a stored value, per unit; arcsinh keeps the few huge dimensions in range
_WORDS = "embeddings.word_embeddings.weight"


class Snippet(NamedTuple):
    """Tokens that are encoded together: an entry, or part of a long one."""

    text: str
    starts: Offsets
    ends: Offsets


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.folder, self._config = folder, read_config(folder)
        with self._reading():
            self._file = cast(Any, safe_open)(folder / WEIGHTS, "pt")
            self._names = set(self._file.keys())
            self._prefix = next(name for name in self._names if name.endswith(_WORDS)).removesuffix(_WORDS)
            self._layers = min(_LAYERS, self._config["num_hidden_layers"])
            sample = self._weights(f"encoder.layer.{self._layers - 1}.output.dense.weight")
        self.width = len(sample)
        self.fingerprint = hashlib.sha256(_VERSION + sample.tobytes()).digest()
        self._network: Any = None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the libraries that parse these files raise nothing more exact
            raise file_error(self.folder, "holds a damaged encoder. Copy or download it again.") from error

    def _weights(self, name: str) -> NDArray[np.float32]:
        if self._prefix + name not in self._names:  # older files call a normalisation's weights so
            name = name.replace(".weight", ".gamma").replace(".bias", ".beta")
        return np.asarray(self._file.get_tensor(self._prefix + name).float().numpy())

    def load(self) -> None:
        """What `encode` needs. A book that is in the cache never pays for it."""
        if self._network:
            return
        config = self._config
        with self._reading():
            self._tokenizer: Any = Tokenizer.from_file(str(self.folder / TOKENIZER))
            self._tokenizer.no_truncation()
            self._tokenizer.no_padding()
            self._opening, self._closing = self._tokenizer.encode("").ids
            # Mapped, not read: a book uses few of its rows.
            self._words = self._file.get_tensor(self._prefix + _WORDS)
            self._words[self._tokenizer.get_vocab_size() - 1]  # fails if the two files do not belong together
            unused = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
            self._places = self._weights("embeddings.position_embeddings.weight")[unused:][:_LONGEST_SEQUENCE]
            self._places = self._places + self._weights("embeddings.token_type_embeddings.weight")[0]
            self._network = build_network(
                self._weights, self._layers, config["num_attention_heads"], config["layer_norm_eps"]
            )

    def encode(self, snippets: Sequence[Snippet]) -> list[Vectors]:
        """A token's vector is the mean of its subwords'. Threads may call this at once, after `load`."""
        sequences: list[Offsets] = []
        parts = []
        for snippet in snippets:
            subwords, firsts, lasts = self._subwords(snippet)
            parts.append((len(subwords), firsts, lasts))
            sequences += np.array_split(subwords, -(-len(subwords) // (len(self._places) - 2)) or 1)
        states = np.concatenate([self._states(window) for window in _windows(sequences)])
        vectors, offset = [], 0
        for size, firsts, lasts in parts:
            rows, owners = spread(firsts, lasts)
            means = np.zeros((len(firsts), size), np.float32)
            means[owners, rows] = 1 / (lasts - firsts)[owners]
            pooled = np.arcsinh(means @ states[offset : offset + size]) * _STEPS
            vectors.append(np.rint(pooled).clip(-127, 127).astype(np.int8))
            offset += size
        return vectors

    def _subwords(self, snippet: Snippet) -> tuple[Offsets, Offsets, Offsets]:
        """The subwords' numbers, and the range of them that each token overlaps."""
        text, starts, ends = snippet
        words = [fold(text[start:end])[:_LONGEST_TOKEN] for start, end in zip(starts, ends, strict=True)]
        spaces = np.append(False, starts[1:] > ends[:-1])
        lengths = np.array([len(word) for word in words])
        stops = np.cumsum(lengths + spaces)
        spelt = "".join(" " * space + word for space, word in zip(spaces.tolist(), words, strict=True))
        found = self._tokenizer.encode(spelt.encode(errors="replace").decode(), add_special_tokens=False)
        left, right = np.array(found.offsets, np.int64).reshape(-1, 2).T
        firsts = np.searchsorted(right, stops - lengths, "right")
        return np.array(found.ids, np.int64), firsts, np.maximum(firsts, np.searchsorted(left, stops))

    def _states(self, sequences: Sequence[Offsets]) -> NDArray[np.float32]:
        subwords = np.concatenate([[self._opening, *sequence, self._closing] for sequence in sequences])
        lengths = np.array([len(sequence) + 2 for sequence in sequences])
        places, owners = spread(np.zeros_like(lengths), lengths)
        embeddings = self._words[subwords].float().numpy() + self._places[places]
        mask = np.where(np.equal.outer(owners, owners), np.float32(0), np.float32(-1e4))
        (states,) = self._network.run(None, {"embeddings": embeddings[None], "mask": mask[None, None]})
        return np.asarray(states[0, (places > 0) & (places < lengths[owners] - 1)])


def _windows(sequences: Sequence[Offsets]) -> Iterator[Sequence[Offsets]]:
    first = size = 0
    for number, sequence in enumerate(sequences):
        if size and size + len(sequence) + 2 > _WINDOW:
            yield sequences[first:number]
            first, size = number, 0
        size += len(sequence) + 2
    yield sequences[first:]


def current_encoder() -> Encoder:
    folder = encoder_folder()
    return _kept_encoder(folder, tuple((folder / name).stat().st_mtime_ns for name in FILES))


@lru_cache(maxsize=1)
def _kept_encoder(folder: Path, _changed: tuple[int, ...]) -> Encoder:
    return Encoder(folder)
