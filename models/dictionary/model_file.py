"""Models as files: a zip archive of numpy arrays, one of which holds a header in JSON."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io import limits
from corpus_io.atomic import write_atomically
from corpus_io.errors import file_error, naming_file
from models.dictionary.chain import Chain
from models.dictionary.hashing import FEATURE_BITS
from models.dictionary.labeller import Labeller
from models.dictionary.lexicon import Lexicon
from models.dictionary.model import RECIPES, STEPS, Model
from models.dictionary.word_classes import CLASS_COUNTS, WordTable

FORMAT = 1
_KIND = "antiqua dictionary model"
_OTHER = "other/"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    TypeError,
    ValueError,
    RuntimeError,
    MemoryError,
)

Arrays = Mapping[str, NDArray[Any]]


def save_model(model: Model, path: Path) -> None:
    header = {
        "kind": _KIND,
        "format": FORMAT,
        "recipe": model.recipe,
        "labels": {step: labeller.labels for step, labeller in model.labellers.items()},
        "word_lists": list(model.lexicon.word_lists),
    }
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        "classes/words": model.lexicon.classes.words,
        "classes/values": model.lexicon.classes.values,
        **{f"word_lists/{number}": words for number, words in enumerate(model.lexicon.word_lists.values())},
        **{_OTHER + name: array for name, array in model.arrays.items()},
    }
    for step, labeller in model.labellers.items():
        arrays |= {
            f"{step}/{part}": getattr(labeller.chain, part) for part in ("features", "weights", "transitions")
        }
    packed = io.BytesIO()
    np.savez_compressed(packed, **arrays)
    write_atomically(path, packed.getvalue())


def load_model(path: Path) -> Model:
    with naming_file(path, "read"), path.open("rb") as stream:
        try:
            arrays = _unpacked(zipfile.ZipFile(stream))
            header = json.loads(arrays["header"].tobytes())
            _require(header["kind"] == _KIND)
            if header["format"] > FORMAT:
                raise file_error(path, "is a model from a newer Antiqua. Update to use it.")
            return _model(header, arrays)
        except (*_DAMAGE, OSError) as error:
            raise file_error(path, "is not a dictionary model, or is damaged") from error


def _unpacked(archive: zipfile.ZipFile) -> Arrays:
    _require(sum(member.file_size for member in archive.infolist()) <= limits.FILE_BYTES)
    return {
        name.removesuffix(".npy"): np.lib.format.read_array(
            io.BytesIO(archive.read(name)), allow_pickle=False
        )
        for name in archive.namelist()
    }


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the parts of the model do not fit")


def _model(header: Mapping[str, Any], arrays: Arrays) -> Model:
    _require(header["recipe"] in RECIPES and isinstance(header["labels"], dict))
    classes = WordTable(_hashes(arrays["classes/words"]), arrays["classes/values"].astype(np.uint32))
    _require(classes.values.shape == (len(classes.words), 1 + len(CLASS_COUNTS)))
    lists = {str(code): _hashes(arrays[f"word_lists/{i}"]) for i, code in enumerate(header["word_lists"])}
    _require(all(map(len, lists.values())))
    labellers = {
        step: _labeller(step, header["labels"][step], arrays) for step in STEPS if step in header["labels"]
    }
    other = {name.removeprefix(_OTHER): array for name, array in arrays.items() if name.startswith(_OTHER)}
    return Model(header["recipe"], Lexicon(classes, lists), labellers, other)


def _hashes(array: NDArray[Any]) -> NDArray[np.uint32]:
    _require(array.ndim == 1 and array.dtype.kind == "u")
    return array.astype(np.uint32)


def _labeller(step: str, labels: list[str], arrays: Arrays) -> Labeller:
    features = _hashes(arrays[f"{step}/features"])
    weights, transitions = (
        arrays[f"{step}/{part}"].astype(np.float32) for part in ("weights", "transitions")
    )
    _require(labels and all(isinstance(label, str) for label in labels) and len(set(labels)) == len(labels))
    _require(weights.shape == (len(features), len(labels)) and transitions.shape == (len(labels),) * 2)
    _require(features.max(initial=0) < 1 << FEATURE_BITS)
    _require(np.isfinite(weights).all() and np.isfinite(transitions).all())
    return Labeller(tuple(labels), Chain(features, weights, transitions))
