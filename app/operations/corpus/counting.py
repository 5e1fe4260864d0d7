"""The counts of code-switching for each book of a corpus."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from app.operations.opening import open_project, settle_kind
from corpus_io.errors import UserError
from corpus_io.project.book_index import BookIndex
from models.progress import Progress
from models.switching.counts import Counts, count


class BookCounts(NamedTuple):
    book: int
    title: str
    year: str
    counts: Counts


def count_books(path: Path) -> Iterator[Progress | list[BookCounts]]:
    """Books that are not tagged yet are left out. Only those changed since their last count are loaded."""
    found = []
    with closing(open_project(path)) as project:
        index = BookIndex(project)
        books = [(book.id, facts) for book in project.books() if (facts := index.facts(book.id))]
        for done, (book, facts) in enumerate(books):
            if (counts := index.counts(book)) is None:
                yield Progress("Counting", done, len(books))
                history = project.history(book)
                counts = count(settle_kind(project.document(book))).to_json()
                with suppress(UserError), project.database.transaction():  # only a saving of time
                    if project.history(book) == history:
                        index.store_counts(book, counts)
            found.append(BookCounts(book, facts["title"], facts["year"], Counts.from_json(counts)))
    yield found
