"""Measure the code-switching of files, and report it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.operations.opening import open_documents
from app.operations.table import percent, small_percent
from app.operations.tagging import tag_document
from corpus_io.document import Document
from corpus_io.languages import name_of
from corpus_io.source import SourceFormat
from models.switching.counts import Counts
from models.switching.measures import TITLES, measure

_COUNTED_AS_GIVEN = (SourceFormat.JSONL, SourceFormat.CONLL)


def open_for_measuring(path: Path) -> Iterator[Document]:
    """TEI and plain text are tagged first, since a few tags do not make a book annotated."""
    for document in open_documents(path):
        if document.source.format not in _COUNTED_AS_GIVEN:
            tag_document(document)
        yield document


def as_json(counts: Counts) -> dict[str, Any]:
    measures = measure(counts)
    return {
        **{key: found.value for key, found in measures.items()},
        "undefined": {key: found.reason for key, found in measures.items() if found.value is None},
        "words": counts.words,
        "switches": counts.switches,
        "languages": counts.languages,
        "unreviewed_share": counts.unreviewed_share,
        "unreviewed_embedded_share": counts.unreviewed_embedded_share,
    }


def as_rows(counts: Counts) -> list[tuple[str, str]]:
    """Titles and values, for people to read."""
    words = counts.words
    unreviewed = f"{percent(counts.unreviewed_share, 1)} of all words"
    if counts.embedded:
        unreviewed += f", {percent(counts.unreviewed_embedded_share, 1)} of embedded words"
    return [
        *((TITLES[key], str(found)) for key, found in measure(counts).items()),
        ("Switches", f"{counts.switches:,}"),
        ("Words", f"{words:,}"),
        *(
            (name_of(code), f"{size:,} ({small_percent(size / words)})")
            for code, size in counts.languages.items()
        ),
        ("Unreviewed", unreviewed),
    ]
