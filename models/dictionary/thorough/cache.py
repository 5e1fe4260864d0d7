"""Encoded snippets on disk, found by their content. SQLite makes each write whole, whatever kills us."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from corpus_io.errors import file_error, naming_file
from corpus_io.folders import cache_folder

MOST_BYTES = 4 * 10**9
_PATIENCE = 60  # seconds, while another Antiqua writes

Result = TypeVar("Result")


def cache_file() -> Path:
    return cache_folder() / "vectors.sqlite"


def missing(keys: Sequence[bytes]) -> set[bytes]:
    query = "SELECT 1 FROM vectors WHERE key = ?"
    return _with_cache(lambda cache: {key for key in keys if not cache.execute(query, [key]).fetchone()})


def read(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    query = "SELECT key, data FROM vectors WHERE key = ?"
    return _with_cache(lambda cache: dict(row for key in keys for row in cache.execute(query, [key])))


def write(values: Mapping[bytes, bytes]) -> None:
    """The oldest make room."""

    def add(cache: sqlite3.Connection) -> None:
        cache.executemany("REPLACE INTO vectors VALUES (?, ?)", values.items())
        oldest = "DELETE FROM vectors WHERE rowid = (SELECT min(rowid) FROM vectors)"
        while _used_bytes(cache) > MOST_BYTES and cache.execute(oldest).rowcount:
            pass

    _with_cache(add)


def _used_bytes(cache: sqlite3.Connection) -> int:
    pages, free, size = (
        cache.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _with_cache(work: Callable[[sqlite3.Connection], Result]) -> Result:
    path = cache_file()

    def attempt() -> Result:
        with closing(sqlite3.connect(path, _PATIENCE)) as cache, cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, data BLOB NOT NULL)")
            return work(cache)

    with naming_file(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            raise file_error(path, f"cannot be used as the encoder's cache ({error})") from error
        except sqlite3.DatabaseError:
            # It is damaged, and holds nothing that cannot be made again.
            path.unlink(missing_ok=True)
            return attempt()
