"""Find what is wrong in a document, as places to jump to."""

from pathlib import Path

from app.operations.exporting import ExportOptions, Format, render
from corpus_io.dictionary.references import entry_ids, unresolved_references
from corpus_io.document import Document, Kind
from corpus_io.source import Landmark
from corpus_io.validation import validate
from corpus_io.writers.table import one_line
from models.entries.flags import flag_entries

_QUOTED_CHARACTERS = 30


def _at(document: Document, first: int, last: int, problem: str) -> Landmark:
    quoted = one_line(document.text_of(first, last)[:_QUOTED_CHARACTERS])
    return Landmark(int(document.starts[first]), f"{quoted}  –  {problem}")


def doubtful_places(document: Document) -> list[Landmark]:
    """Entries far out of order or without a headword, and references that lead nowhere."""
    flagged = [
        _at(document, *document.passage_at(first), why) for first, why in flag_entries(document).items()
    ]
    dangling = [_at(document, *place, "refers to no entry") for place in unresolved_references(document)]
    return sorted(flagged + dangling)


def invalid_places(document: Document, chosen: Format, schema: Path) -> list[Landmark]:
    """What a schema finds wrong in an export."""
    problems = validate(render(document, ExportOptions(chosen)).data, schema)
    entries = entry_ids(document) if problems and document.kind == Kind.DICTIONARY else {}
    return sorted(
        _at(document, *entries[problem.entry_id], problem.message)
        if problem.entry_id in entries
        else Landmark(0, f"Line {problem.line} of the export  –  {problem.message}")
        for problem in problems
    )
