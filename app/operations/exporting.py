"""Write a document to a file in one of the export formats."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from app.operations.opening import is_project
from corpus_io.atomic import write_atomically
from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.emendations.copies import corrected_copy, uncorrected_copy
from corpus_io.emendations.readings import EMENDATION, is_corrected
from corpus_io.errors import file_error, naming_file
from corpus_io.layer import BLANK_CELL, LAYOUT, STRUCTURE, Layout
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.team.conflicts import CONFLICT
from corpus_io.team.notes import NOTE
from corpus_io.tei.origins import side_file
from corpus_io.writers.choices import Choices
from corpus_io.writers.conll import write_conll
from corpus_io.writers.export import Export
from corpus_io.writers.jsonl import write_jsonl
from corpus_io.writers.standoff import write_standoff
from corpus_io.writers.table import write_csv
from corpus_io.writers.tei_corrections import with_corrections
from corpus_io.writers.tei_new import write_new_tei
from corpus_io.writers.tei_source import write_into_source

_SIDE_FILE_NOTICE = (
    "This TEI profile cannot mark unreviewed spans, so a file ending in .origins.json lists them. "
    "Keep it beside its book."
)


class Format(StrEnum):
    TEI = "tei"
    LEX0 = "lex0"
    STANDOFF = "standoff"
    JSONL = "jsonl"
    CSV = "csv"
    CONLL = "conll"

    @property
    def suffix(self) -> str:
        return ".xml" if self in (Format.TEI, Format.LEX0, Format.STANDOFF) else f".{self}"


_BY_SUFFIX = {".xml": Format.TEI, ".tei": Format.TEI, ".jsonl": Format.JSONL}
_BY_SUFFIX |= {".csv": Format.CSV, ".conll": Format.CONLL}


class Corrections(StrEnum):
    """What becomes of corrections of the text."""

    CHOICE = "choice"  # both readings in TEI P5; other formats have room for the corrected one only
    APPLY = "apply"
    OMIT = "omit"


@dataclass(frozen=True)
class ExportOptions:
    format: Format
    reviewed_only: bool = False
    on_elements: bool = False
    corrections: Corrections = Corrections.CHOICE


def format_for(target: Path) -> Format:
    if target.suffix.lower() not in _BY_SUFFIX:
        raise file_error(
            target, f"its ending names no format. Use {', '.join(_BY_SUFFIX)}, or give --format."
        )
    return _BY_SUFFIX[target.suffix.lower()]


def count_unreviewed(document: Document) -> int:
    """Spans of the main layer that only a model stands behind."""
    return int((document.spans(layers_of(document)[0]).rows["origin"] <= Origin.PREDICTED).sum())


def unreviewed_entries(document: Document) -> list[tuple[int, int]]:
    is_open = (document.layer(STRUCTURE).origin == Origin.PREDICTED) & ~document.left_out()
    return [(first, last) for first, last in document.entries() if is_open[first:last].any()]


def _without_predictions(document: Document, chosen: Format) -> Document:
    """Lex-0 has no use for an entry without labels, so there the whole entry is left out."""
    reviewed = document.copy()
    if chosen == Format.LEX0:
        entries = [Span(*document.extent(*entry), Layout.EXCLUDED) for entry in unreviewed_entries(document)]
        if entries and len(entries) == len(document.entries()):
            raise file_error(document.source.path, "has no reviewed entry yet, so nothing would be written.")
        reviewed.write(Runs.from_spans(LAYOUT, entries))
    for name in layers_of(document):
        layer = reviewed.layer(name)
        layer.cells[layer.origin <= Origin.PREDICTED] = BLANK_CELL
    return reviewed


def _is_as_read(document: Document) -> bool:
    fresh = read_source(document.source.unread())
    fresh.cut(document.starts)
    layers = {*document.layers, *fresh.layers} - {EMENDATION, NOTE, CONFLICT}
    return not document.settings.get("header") and all(
        list(document.spans(layer)) == list(fresh.spans(layer)) for layer in layers
    )


def _own_tei(document: Document, options: ExportOptions) -> Export:
    """The source's own bytes, with the corrections and a book's language spans spliced in."""
    notices: list[str] = []
    if document.source.markup and is_corrected(document):
        as_choice = options.corrections == Corrections.CHOICE
        document, notices = with_corrections(document, document.source.markup, as_choice=as_choice)
    export = Export(document.source.data)
    if document.source.markup and document.kind == Kind.BOOK:
        export = write_into_source(document, document.source.markup, on_elements=options.on_elements)
    export.notices += notices
    return export


def _new_tei(document: Document, options: ExportOptions) -> Export:
    choices = Choices(document if options.corrections == Corrections.CHOICE else None)
    if document.kind == Kind.BOOK:
        return Export(write_new_tei(_corrected(document), choices))
    from corpus_io.dictionary.p5 import write_p5

    anew = "The entries are encoded anew from their labels. The source's other markup is not in the export."
    return Export(write_p5(_corrected(document), choices), notices=[anew] if document.source.markup else [])


def _lex0(document: Document) -> bytes:
    from corpus_io.dictionary.lex0 import write_lex0

    if document.kind != Kind.DICTIONARY:
        raise file_error(
            document.source.path, "was read as a book, but Lex-0 is for dictionaries (--as dictionary)."
        )
    return write_lex0(document)


def _corrected(document: Document) -> Document:
    return corrected_copy(document) if is_corrected(document) else document


def render(document: Document, options: ExportOptions) -> Export:
    if options.reviewed_only:
        document = _without_predictions(document, options.format)
    if is_corrected(document) and options.corrections == Corrections.OMIT:
        document = uncorrected_copy(document)
    if options.format == Format.TEI:
        keeps_source = document.source.markup and (document.kind == Kind.BOOK or _is_as_read(document))
        return _own_tei(document, options) if keeps_source else _new_tei(document, options)
    if options.format == Format.STANDOFF and is_corrected(document):
        left_out = (
            "Stand-off TEI points into your file as it is, so your corrections of the text are not in it."
        )
        return Export(write_standoff(uncorrected_copy(document)), notices=[left_out])
    writers = {
        Format.LEX0: _lex0,
        Format.STANDOFF: write_standoff,
        Format.JSONL: write_jsonl,
        Format.CSV: write_csv,
        Format.CONLL: write_conll,
    }
    return Export(writers[options.format](_corrected(document)))


def is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def save(export: Export, target: Path) -> list[str]:
    """Returns what the user should know about the result."""
    if is_project(target):
        raise file_error(target, "is the name of a project. Choose another ending for the export.")
    origins = side_file(target)
    with naming_file(origins, "written"):
        previous = origins.read_bytes() if origins.exists() else b""

        def set_origins(data: bytes) -> None:
            write_atomically(origins, data) if data else origins.unlink(missing_ok=True)

        # The side file goes first: at no moment may guesses stand in the TEI without it.
        if export.origins:
            with naming_file(target, "written"):
                target.parent.stat()
            set_origins(export.origins)
        try:
            write_atomically(target, export.data)
        except BaseException:
            if export.origins:
                set_origins(previous)
            raise
        if previous and not export.origins:
            set_origins(b"")
    return [*export.notices, _SIDE_FILE_NOTICE] if export.origins else export.notices
