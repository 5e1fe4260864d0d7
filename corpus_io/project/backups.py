"""Rolling copies of a project, in a folder beside it."""

import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from corpus_io.errors import UserError, naming_file
from corpus_io.project.database import DamagedProject, Database

KEPT = 5
_KEPT_IF_LARGE = 2
_LARGE = 50_000_000  # bytes: a corpus
_SUFFIX = ".backup"
_TIME = "%Y-%m-%dT%H-%M-%S.%fZ"
_PAGES_AT_A_TIME = 256  # between them, the window can save


def _folder(project: Path) -> Path:
    return project.with_name(f"{project.name}.backups")


def _newest_first(project: Path) -> list[Path]:
    return sorted(_folder(project).glob(f"????-??-??T*Z{_SUFFIX}"), reverse=True)


def _revision(path: Path) -> int | None:
    """None if the file is not sound."""
    with suppress(UserError), closing(Database(path)) as database:
        if database.rows("PRAGMA quick_check")[0][0] == "ok":
            return int(database.rows("SELECT revision FROM state")[0][0])
    return None


def back_up(project: Path) -> None:
    """Copy a project if it has new edits. A damaged one never pushes a sound copy out."""
    folder = _folder(project)
    partial = folder / f".{secrets.token_hex(6)}.partial"
    with naming_file(folder, "written"), closing(Database(project)) as database, database.explained():
        newest = [_revision(path) for path in _newest_first(project)[:1]]
        if newest == [database.rows("SELECT revision FROM state")[0][0]]:
            return
        folder.mkdir(exist_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                database.connection.backup(copy, pages=_PAGES_AT_A_TIME)
            if _revision(partial) is None:
                raise DamagedProject(project)
            partial.replace(folder / f"{datetime.now(UTC):{_TIME}}{_SUFFIX}")
        finally:
            partial.unlink(missing_ok=True)
        for old in _newest_first(project)[KEPT if project.stat().st_size < _LARGE else _KEPT_IF_LARGE :]:
            old.unlink(missing_ok=True)


def newest_sound_backup(project: Path) -> Path | None:
    return next((path for path in _newest_first(project) if _revision(path) is not None), None)


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem, _TIME).replace(tzinfo=UTC).astimezone()


def restore(project: Path, backup: Path) -> Path:
    """Returns where the damaged file now is. It is kept, since an expert may get more out of it."""
    aside = _folder(project) / f"{datetime.now(UTC):{_TIME}}.damaged"
    partial = project.with_name(f".{secrets.token_hex(6)}.partial")
    with naming_file(project, "restored"):
        try:
            shutil.copyfile(backup, partial)
            shutil.copyfile(project, aside)
            # SQLite would apply the damaged file's journal to the restored one.
            project.with_name(f"{project.name}-journal").unlink(missing_ok=True)
            partial.replace(project)
        finally:
            partial.unlink(missing_ok=True)
    return aside


def set_aside(project: Path) -> Path:
    """Free a closed project's name. Its backups go with it."""
    names = (project.with_suffix(f".earlier-{number}{project.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists() and not _folder(name).exists())
    with naming_file(project, "renamed"):
        project.rename(aside)
        if _folder(project).exists():
            _folder(project).rename(_folder(aside))
    return aside
