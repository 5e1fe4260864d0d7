"""Open what the user names: a file, a project or a folder."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from corpus_io import readers
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error, naming_file
from corpus_io.layer import LAYOUT, Layout
from corpus_io.project.store import FIRST_BOOK, SUFFIX, Project
from corpus_io.runs import Origin
from corpus_io.source import SourceFormat

INPUT_SUFFIXES = (".xml", ".tei", ".txt", ".jsonl", ".conll")


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def open_project(path: Path) -> Project:
    with naming_file(path, "read"), path.open("rb"):
        return Project(path)


def open_document(path: Path, kind: Kind | None = None) -> Document:
    """A file as it is, or a project's book with its corrections."""
    if is_project(path):
        with closing(open_project(path)) as project:
            document = project.document(FIRST_BOOK)
    else:
        document = readers.read(path)
    if kind:
        document.settings["kind"] = kind
    return settle_kind(document)


def settle_kind(document: Document) -> Document:
    """Guess book or dictionary where neither the file nor the user has said."""
    if "kind" not in document.settings:
        from models.entries.guess import guess_kind

        has_matrix = document.matrix or any(document.part_matrices.values)
        document.settings["kind"] = Kind.BOOK if has_matrix else guess_kind(document)
    layout = document.layer(LAYOUT)
    is_cut_already = document.source.format != SourceFormat.TEXT
    if document.kind == Kind.DICTIONARY and is_cut_already and not document.entries():
        paragraphs = layout.has([Layout.PARAGRAPH]) & (layout.origin < Origin.CONFIRMED)
        document.mark_passages(document.starts[paragraphs], [Layout.ENTRY] * int(paragraphs.sum()))
    return document


def find_inputs(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the books in the folders named and below them."""
    found: list[Path] = []
    for path in paths:
        inside = sorted(filter(_is_input, path.rglob("*"))) if path.is_dir() else [path]
        if not inside:
            raise file_error(path, f"holds no file that ends in {', '.join(INPUT_SUFFIXES)}")
        found += inside
    return found


def _is_input(path: Path) -> bool:
    name = path.name.lower().removesuffix(".xz")
    return name.endswith(INPUT_SUFFIXES) and not name.startswith(".") and path.is_file()
