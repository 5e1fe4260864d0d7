"""Retrain both forecasts on your own books, and print Liu and Smith's Tables 3 and 4 for them.

The books are split by author: 80% for training, 10% for thresholds and 10% for the tables.
CoNLL files are split by post, and get the paper's forecast by word. Needs the `neural` extra.
"""

import argparse
import importlib.util
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.printing import print_table
from app.operations.opening import find_inputs, open_documents
from app.operations.table import Table
from app.operations.tagging import tag_document
from corpus_io.document import Document, Kind
from corpus_io.errors import UserError, naming_file
from corpus_io.source import SourceFormat
from models.training.forecast.books import Book, digest, known_embedded
from models.training.forecast.splits import split
from models.training.forecast.texts import SAMPLE

if TYPE_CHECKING:
    from models.training.forecast.words import Post

_COLUMNS = ("Precision", "Recall", "F1", "First of a span (AP)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="files, folders or projects")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FOLDER", help="save the models, for `antiqua forecast --model`"
    )
    parser.add_argument(
        "--test", nargs="+", type=Path, default=[], metavar="INPUT", help="test on these, not on a tenth"
    )
    parser.add_argument(
        "--sample",
        type=_characters,
        default=SAMPLE,
        metavar="N",
        help="characters a book for the sequential forecasts; fewer is quicker (default: %(default)s)",
    )


def _characters(argument: str) -> int:
    if not argument.isdecimal() or not int(argument):
        raise argparse.ArgumentTypeError(f'"{argument}" is not a positive whole number')
    return int(argument)


def run(arguments: argparse.Namespace) -> None:
    if not all(map(importlib.util.find_spec, ("onnx", "sklearn", "torch"))):
        raise UserError('Training needs the neural extra. Install it with: pip install "antiqua[neural]"')
    from models.training.forecast.words import score_by_word

    books, posts = _read(arguments.inputs)
    test_books, test_posts = _read(arguments.test)
    if books or not posts:
        _train_on_books(books, test_books, arguments.sample, arguments.output)
    elif arguments.output:
        raise UserError("The forecast by word is only scored, so CoNLL files give no model. Leave out -o.")
    if posts:
        _print_scores("Table 4: the next word", {"The paper's LSTM": score_by_word(posts, test_posts)})


def _report(message: str) -> None:
    print(message, file=sys.stderr)


def _documents(paths: list[Path]) -> Iterator[Document]:
    for number, path in enumerate(paths, 1):
        _report(f"[{number}/{len(paths)}] {path}")
        yield from open_documents(path, Kind.BOOK)


def _read(inputs: list[Path]) -> tuple[list[Book], list["Post"]]:
    from models.training.forecast.words import posts_of

    books, posts = [], []
    for document in _documents(find_inputs(inputs)):
        path = document.source.path
        if document.source.format == SourceFormat.CONLL:
            posts += posts_of(document)
        elif (embedded := known_embedded(document)) is None:
            _report(f"{path}: left out. It is set in roman type and has no reviewed language labels.")
        else:
            tag_document(document)
            if book := digest(document, embedded):
                books.append(book)
            else:
                _report(f"{path}: left out. It has no words in its matrix language.")
    return books, posts


def _train_on_books(books: list[Book], test: list[Book], sample: int, folder: Path | None) -> None:
    from models.training.forecast import tables
    from models.training.forecast.book import PaperBookModel, train_book
    from models.training.forecast.sequence import train_sequence

    training, development, test = split(books, [book.author for book in books], test, "authors or books")
    tables.check_learnable(training)
    if folder:
        with naming_file(folder, "created"):
            folder.mkdir(parents=True, exist_ok=True)
    training, development = ([book.sampled(sample) for book in part] for part in (training, development))
    _report(
        f"Books: {len(training)} for training, {len(development)} for thresholds, {len(test)} for testing"
    )
    if not any(book.hosts_switching for book in test):
        _report("No test book hosts switching, so the tables say little. Choose others with --test.")
    paper, book_model = PaperBookModel(training + development), train_book(training + development)
    _print_scores("Table 3: the book", tables.table_3(tables.book_answers(book_model, paper, test), test))
    sequence_model = train_sequence([b.text for b in training], [b.text for b in development], _report)
    if folder:
        book_model.save(folder)
        sequence_model.save(folder)
        _report(f"Wrote the models to {folder}")
    rows = tables.table_4(sequence_model, paper, (training, development, test), _report)
    _print_scores("Table 4: the next character", rows)


def _print_scores(title: str, rows: Mapping[str, Sequence[float]]) -> None:
    columns = _COLUMNS[: len(next(iter(rows.values())))]
    print_table(Table(title, ("", *columns), [(name, *figures) for name, figures in rows.items()]))
