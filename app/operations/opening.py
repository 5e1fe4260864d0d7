"""Open what the user names: a file, a project or a folder."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from corpus_io import readers
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error, naming_file
from corpus_io.layer import LAYOUT, Layout
from corpus_io.project.shelf import is_corpus
from corpus_io.project.store import SUFFIX, Book, Project
from corpus_io.runs import Origin
from corpus_io.source import SourceFormat

INPUT_SUFFIXES = (".xml", ".tei", ".txt", ".jsonl", ".conll")
_EXPORTS = (".tagged", ".standoff", ".lex0")  # what the window adds to the name of an export


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def open_project(path: Path) -> Project:
    with naming_file(path, "read"), path.open("rb"):
        return Project(path)


def corpus_books(path: Path) -> list[Book]:
    """The books of a corpus project. Any other input has none."""
    if not is_project(path):
        return []
    with closing(open_project(path)) as project:
        return sorted(project.books(), key=lambda book: book.path) if is_corpus(project) else []


def open_documents(path: Path, kind: Kind | None = None) -> Iterator[Document]:
    """Every document of a file, a project or a corpus project, one at a time."""
    books = corpus_books(path)
    yield from (
        (open_document(path, kind, book.id) for book in books) if books else [open_document(path, kind)]
    )


def open_document(
    path: Path, kind: Kind | None = None, book: int | None = None, encoding: str = ""
) -> Document:
    """A file as it is, or a project's book with its corrections."""
    if is_project(path):
        with closing(open_project(path)) as project:
            books = [book] if book else [each.id for each in project.books()]
            if len(books) != 1:
                cause = f"is a corpus of {len(books)} books, but this takes one. Export them, and name one."
                raise file_error(path, cause)
            document = project.document(books[0])
    else:
        document = readers.read(path, encoding)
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
        inside = books_in(path) if path.is_dir() else [path]
        if not inside:
            raise file_error(path, f"holds no file that ends in {', '.join(INPUT_SUFFIXES)}")
        found += inside
    return found


def books_in(folder: Path) -> list[Path]:
    """Hidden files are no books, and neither are exports that lie beside their source."""
    stems = {path: _stem(path) for path in sorted(folder.rglob("*")) if _is_input(path, folder)}
    sources = set(stems.values())
    return [
        path
        for path, stem in stems.items()
        if not (stem.suffix in _EXPORTS and stem.with_suffix("") in sources)
    ]


def _stem(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".xz")).with_suffix("")


def _is_input(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    return path.name.lower().removesuffix(".xz").endswith(INPUT_SUFFIXES) and not is_hidden and path.is_file()
