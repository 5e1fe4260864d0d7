"""Remember what a batch has written, so that a second run skips what is done and nothing else."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import resources
from corpus_io.atomic import write_atomically
from corpus_io.errors import UserError
from corpus_io.folders import data_folder
from corpus_io.tei.origins import side_file


@cache
def _program() -> bytes:
    models = sorted(path for path in (resources.FOLDER / "models").rglob("*") if path.is_file())
    return repr((version("antiqua"), [(path.name, path.stat().st_mtime_ns) for path in models])).encode()


def _digest(*paths: Path | None) -> str:
    files = [each for path in paths if path for each in (path, side_file(path))]
    return " ".join(_file_digest(each) if each.is_file() else "-" for each in files)


def _file_digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return "?"


class Receipt:
    """It is kept in the user's own folder, so that the output holds only results."""

    def __init__(self, source: Path, target: Path, options: object, model: Path | None) -> None:
        self._target = target
        self._path = data_folder() / "batches" / hashlib.sha256(os.fsencode(target.resolve())).hexdigest()
        self._inputs = _program() + ascii((source.name, options, _digest(source, model))).encode()

    def _now(self) -> bytes:
        return hashlib.sha256(self._inputs + _digest(self._target).encode()).digest()

    def is_kept(self) -> bool:
        """Whether the target is still exactly what these inputs gave."""
        with suppress(OSError):
            return self._path.read_bytes() == self._now()
        return False

    def keep(self) -> None:
        with suppress(OSError, UserError):  # only a saving of time
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, self._now())
