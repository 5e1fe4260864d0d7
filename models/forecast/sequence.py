"""The sequential forecast: from the characters so far, is the next one embedded?"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from corpus_io.tokens import code_points
from models.forecast.contexts import hash_contexts
from models.forecast.storage import BUNDLED, load_arrays, save_arrays

FILE_NAME = "sequence.npz"
BEFORE_TEXT = "\n"
# The text is read in blocks at fixed places, each after a run-up. So blocks can be read side by side,
# and a page gets the same values by itself as in a scan of the whole book.
BLOCK, _RUN_UP = 768, 256
_BLOCKS_AT_ONCE = 16

Probabilities = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class SequenceModel:
    """One LSTM layer over a character's embedding and the sum of its contexts' embeddings."""

    characters: NDArray[np.float32]
    contexts: NDArray[np.int8]
    context_scale: float
    network: NDArray[np.uint8]  # the LSTM and its output layer, in ONNX
    threshold: float  # gave the best F1 on books held out from training

    def __post_init__(self) -> None:
        try:
            self.probabilities(BEFORE_TEXT)
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise ValueError("the parts of the model do not fit together") from error

    def save(self, folder: Path) -> None:
        save_arrays(folder / FILE_NAME, {name: getattr(self, name) for name in self.__dataclass_fields__})

    @classmethod
    def load(cls, folder: Path) -> "SequenceModel":
        return load_arrays(folder / FILE_NAME, cls)

    def probabilities(self, text: str, start: int = 0, end: int | None = None) -> Probabilities:
        """For each character of a range, the chance that it is embedded, from those before it alone."""
        end = len(text) if end is None else min(end, len(text))
        if start >= end:
            return np.zeros(0, np.float32)
        first, step = start - start % BLOCK, BLOCK * _BLOCKS_AT_ONCE
        parts = [self._read(_blocks(text, at, min(at + step, end))) for at in range(first, end, step)]
        return np.concatenate(parts)[start - first : end - first]

    @cached_property
    def _session(self) -> Any:
        import onnxruntime  # slow to load

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self.network.tobytes(), options, ["CPUExecutionProvider"])

    def _read(self, blocks: NDArray[np.uint32]) -> Probabilities:
        hashes = hash_contexts(blocks, len(self.contexts)).T
        contexts = self.contexts[hashes].sum(axis=0, dtype=np.int16) * np.float32(self.context_scale)
        inputs = np.concatenate([self.characters[blocks.T % len(self.characters)], contexts], axis=2)
        by_place: Probabilities = self._session.run(None, {"inputs": inputs})[0][_RUN_UP:, 0]
        return by_place.T.ravel()


def _blocks(text: str, start: int, end: int) -> NDArray[np.uint32]:
    """The rows to read for a range. They lag by one character: each is read after its own forecast."""
    earliest = start - _RUN_UP - 1
    read = BEFORE_TEXT * max(-earliest, 0) + text[max(earliest, 0) : end - 1]
    points = np.pad(code_points(read), (0, (start - end) % BLOCK))
    return sliding_window_view(points, _RUN_UP + BLOCK)[::BLOCK]


@cache
def bundled_sequence_model() -> SequenceModel:
    return SequenceModel.load(BUNDLED)
