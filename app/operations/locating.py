"""Find the project that belongs to a file or a folder."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from corpus_io.atomic import write_atomically
from corpus_io.errors import UserError
from corpus_io.folders import data_folder
from corpus_io.project.shelf import Shelf, is_corpus
from corpus_io.project.store import FIRST_BOOK, SUFFIX, Project
from corpus_io.source import Source
from corpus_io.team.assignments import ASSIGNMENT

CORPUS_NAME = f"corpus{SUFFIX}"


def place_beside(source: Path) -> Path:
    """Beside the source, because labs wipe home folders."""
    return source.with_name(source.name + SUFFIX)


def _bookmark(digest: str) -> Path:
    return data_folder() / "projects" / digest


def remember(source: Source, project: Path) -> None:
    """So that the project is found when it lies elsewhere, or when the source is moved."""
    _set_bookmark(source.digest, project)


def remember_corpus(folder: Path, project: Path) -> None:
    if project != folder / CORPUS_NAME:
        _set_bookmark(_folder_key(folder), project)


def _folder_key(folder: Path) -> str:
    return hashlib.sha256(os.fsencode(folder)).hexdigest()


def _set_bookmark(key: str, project: Path) -> None:
    with suppress(OSError, UserError):  # only a convenience
        _bookmark(key).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_bookmark(key), os.fsencode(project.absolute()))


def _bookmarked(key: str) -> list[Path]:
    with suppress(OSError):
        return [Path(os.fsdecode(_bookmark(key).read_bytes()))]
    return []


def _holds_only(path: Path, digest: str) -> bool:
    with suppress(UserError), closing(Project(path)) as project:
        if not is_corpus(project) and [book.digest for book in project.books()] == [digest]:
            # A file that was handed out is one person's share, not the book's project.
            return not any(edit.settings_after.get(ASSIGNMENT) for edit in project.edits(FIRST_BOOK))
    return False


def project_for(path: Path, digest: str, candidates: Sequence[Path] | None = None) -> Path | None:
    """The project beside the file, whatever it holds, or else one made from the same content."""
    if place_beside(path).exists():
        return place_beside(path)
    if candidates is None:
        candidates = sorted(path.parent.glob(f"*{SUFFIX}"))
    return next((each for each in (*_bookmarked(digest), *candidates) if _holds_only(each, digest)), None)


def corpus_for(folder: Path) -> Path | None:
    """The folder's own project, under its usual name or another."""
    if (folder / CORPUS_NAME).exists():
        return folder / CORPUS_NAME
    for path in (*_bookmarked(_folder_key(folder)), *sorted(folder.glob(f"*{SUFFIX}"))):
        if path.parent != folder or not path.with_suffix("").exists():
            with suppress(UserError), closing(Project(path)) as project:
                if is_corpus(project) and Shelf(project).folder == folder:
                    return path
    return None


def corpus_holding(path: Path) -> tuple[Path, int] | None:
    """The corpus that a file or a subfolder is part of, and its first book there."""
    path = Path(os.path.normpath(path.absolute()))
    for folder in reversed(path.parents):
        with suppress(OSError, UserError):
            usual = (folder / CORPUS_NAME).exists() or _bookmarked(_folder_key(folder))
            if usual and (found := corpus_for(folder)):
                with closing(Project(found)) as project:
                    inside = [book.id for book in project.books() if book.path.is_relative_to(path)]
                if inside:
                    return found, inside[0]
    return None
