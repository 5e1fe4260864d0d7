"""The shipped model: a lexicon and three small networks."""

import zipfile
import zlib
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.errors import file_error, naming_file
from models.language.letter_model import LetterModel
from models.language.lexicon import LANGUAGES, Lexicon
from models.language.spelling import Spellings
from resources import FOLDER

FORMAT = 1
SHIPPED = FOLDER / "models" / "language.npz"

Floats = NDArray[np.float32]


class Encoded(NamedTuple):
    """A row for each word."""

    scores: Floats  # log probabilities of `LANGUAGES` under a flat prior
    for_scout: Floats
    for_reader: Floats


class Model:
    def __init__(self, path: Path) -> None:
        try:
            with naming_file(path, "read"), path.open("rb") as file, np.load(file) as arrays:
                if arrays["format"] != FORMAT:
                    raise file_error(path, "is a language model for another version of Antiqua")
                self.lexicon = Lexicon.unpacked(arrays)
                self._words, self._scout, self._reader = (
                    _session(arrays[name]) for name in ("words", "scout", "reader")
                )
                self._reference = arrays["reference_words"], arrays["reference_counts"]
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
            raise file_error(path, "is damaged. Install Antiqua again.") from error

    @cached_property
    def any_known_language(self) -> LetterModel:
        words, counts = self._reference
        return LetterModel(Spellings.of(words.tobytes().decode().split("\0")), counts)

    def encode(self, words: Spellings, matrix: int = 0) -> Encoded:
        widths = [
            len(LANGUAGES),
            *(session.get_inputs()[0].shape[-1] for session in (self._scout, self._reader)),
        ]
        encoded = Encoded(*(np.empty((len(words), width), np.float32) for width in widths))
        levels = self.lexicon.look_up(words.keys())
        for rows, batch in words.batches(256):
            inputs = {
                "grams": np.ascontiguousarray(batch.grams().T, np.int64),
                "shapes": batch.shapes,
                "lengths": batch.lengths,
                "levels": levels[rows],
                "matrices": np.array([matrix], np.int64),
            }
            for column, values in zip(encoded, self._words.run(None, inputs), strict=True):
                column[rows] = values
        return encoded

    def scout(self, vectors: Floats, gaps: NDArray[Any]) -> Floats:
        """For each token, rough log odds that it is foreign."""
        return _run(self._scout, vectors, gaps)[:, 0]

    def read(self, vectors: Floats, gaps: NDArray[Any]) -> Floats:
        """For each token, the log odds that it is foreign, and then logits of its language if it is."""
        return _run(self._reader, vectors, gaps)


@cache
def shipped() -> Model:
    return Model(SHIPPED)


def _session(graph: NDArray[np.uint8]) -> Any:
    import onnxruntime  # slow to load, and the window's own process never needs it

    onnxruntime.disable_telemetry_events()  # Windows builds do not read ORT_DISABLE_TELEMETRY

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the graphs are too small to share out
    return onnxruntime.InferenceSession(graph.tobytes(), options, providers=["CPUExecutionProvider"])


def _run(session: Any, vectors: Floats, gaps: NDArray[Any]) -> Floats:
    result: Floats = session.run(None, {"vectors": vectors[None], "gaps": gaps[None].astype(np.int64)})[0][0]
    return result
