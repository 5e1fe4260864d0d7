"""A forecast's file: named arrays with a format version, and nothing pickled."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

import resources
from corpus_io.atomic import write_atomically
from corpus_io.errors import file_error, naming_file

BUNDLED = resources.FOLDER / "models" / "forecast"
_FORMAT = 1
Model = TypeVar("Model")


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    stream = io.BytesIO()
    np.savez_compressed(stream, format=_FORMAT, **arrays)
    write_atomically(path, stream.getvalue())


def load_arrays(path: Path, build: Callable[..., Model]) -> Model:
    """`build` takes the arrays by name, and raises ValueError if they do not fit together."""
    with naming_file(path, "read"):
        stream = io.BytesIO(path.read_bytes())
    try:
        arrays = dict(np.lib.npyio.NpzFile(stream, allow_pickle=False))
        if arrays.pop("format") > _FORMAT:
            raise file_error(path, "was made by a newer Antiqua. Update Antiqua to use it.")
        return build(**arrays)
    except (EOFError, LookupError, RuntimeError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as e:
        raise file_error(path, "is damaged, or is no forecast model") from e
