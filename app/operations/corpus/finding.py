"""Decide whether a path leads to a corpus, and open it."""

import os
from contextlib import closing
from pathlib import Path

from app.operations import locating
from app.operations.corpus.corpus import Corpus
from app.operations.corpus.shelving import create_corpus
from app.operations.opening import corpus_books, is_project, open_project
from corpus_io.project.shelf import Shelf


def open_corpus(path: Path, place: Path | None = None) -> tuple[Corpus, int] | None:
    """The corpus, and the book to begin with. `place` is for the new project of a read-only folder.

    A file or a subfolder that a corpus holds opens in that corpus, so that its corrections never fork.
    """
    path, book = Path(os.path.normpath(path.absolute())), 0
    if is_project(path) and not path.is_dir():
        found = path if corpus_books(path) else None
    elif not (found := locating.corpus_for(path) if path.is_dir() else None):
        found, book = locating.corpus_holding(path) or (None, 0)
    if not found and not path.is_dir():
        return None
    with closing(
        open_project(found) if found else create_corpus(path, place or path / locating.CORPUS_NAME)
    ) as project:
        corpus = Corpus(project, adding=path != found)
        if path == corpus.folder:
            locating.remember_corpus(path, corpus.path)
        named = (each.id for each in corpus.books.values() if each.path == path)
        return corpus, next(named, book or Shelf(project).last_book)
