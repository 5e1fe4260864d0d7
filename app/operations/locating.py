"""Find the project that belongs to a file."""

import os
from contextlib import closing, suppress
from pathlib import Path

from app.operations.folders import data_folder
from corpus_io.atomic import write_atomically
from corpus_io.errors import UserError
from corpus_io.project.store import SUFFIX, Project
from corpus_io.source import Source


def place_beside(source: Path) -> Path:
    """Beside the source, because labs wipe home folders."""
    return source.with_name(source.name + SUFFIX)


def _bookmark(digest: str) -> Path:
    return data_folder() / "projects" / digest


def remember(source: Source, project: Path) -> None:
    """So that the project is found when it lies elsewhere, or when the source is moved."""
    with suppress(OSError, UserError):  # only a convenience
        _bookmark(source.digest).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_bookmark(source.digest), os.fsencode(project.absolute()))


def _holds_only(path: Path, digest: str) -> bool:
    with suppress(UserError), closing(Project(path)) as project:
        return [book.digest for book in project.books()] == [digest]
    return False


def project_for(source: Source) -> Path | None:
    """The project beside the file, whatever it holds, or else one made from the same content."""
    if place_beside(source.path).exists():
        return place_beside(source.path)
    candidates = sorted(source.path.parent.glob(f"*{SUFFIX}"))
    with suppress(OSError):
        candidates.insert(0, Path(os.fsdecode(_bookmark(source.digest).read_bytes())))
    return next((path for path in candidates if _holds_only(path, source.digest)), None)
