"""Places that are flagged with a note for the editor. No export holds them."""

import numpy as np

from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.runs import Origin, Runs, Span

NOTE = "note"  # a label of this layer is a line for each remark, which starts with its author


def labelled_in(document: Document, layer: str, first: int = 0, last: int | None = None) -> list[Span]:
    """Unlike spans, these may cross passages. A document that has no such layer is not given one."""
    if layer not in document.layers:
        return []
    tokens = np.flatnonzero(document.layers[layer].label[first:last]) + first
    return list(document.snapshot(layer, tokens)) if len(tokens) else []


def note_at(document: Document, token: int) -> str:
    return document.layers[NOTE].name_at(token) if NOTE in document.layers else ""


def joined(*notes: str) -> str:
    return "\n".join(dict.fromkeys(line for note in notes for line in note.splitlines()))


def _set_note(name: str, document: Document, token: int, note: str) -> Edit:
    span = Span(*document.extent(token, token + 1), note, Origin.CONFIRMED)
    return Edit.planned(name, document, [Runs.from_spans(NOTE, [span])])


def add_note(document: Document, token: int, author: str, text: str) -> Edit:
    line = " ".join((f"{author}: {text}" if author else text).split())
    return _set_note("Flag with a note", document, token, joined(note_at(document, token), line))


def remove_note(document: Document, token: int) -> Edit:
    return _set_note("Remove the note", document, token, "")
