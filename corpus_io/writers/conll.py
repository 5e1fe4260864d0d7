"""Write a token a line, with a blank line between passages."""

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin
from corpus_io.writers.jsonl import records_of
from corpus_io.writers.table import one_line


def write_conll(document: Document) -> bytes:
    language, structure = document.layer(LANGUAGE), document.layer(STRUCTURE)
    matrices = (
        document.matrix_at(document.starts) if document.kind == Kind.BOOK else np.full(len(document), "")
    )
    unlabelled = np.where(document.is_word, np.where(matrices == "", UNKNOWN, matrices), "other")
    codes = np.array([one_line(name) for name in language.names])[language.label]
    languages = np.where(language.has([NO_LABEL]), unlabelled, codes).tolist()
    inside = np.array(["O", *(f"I-{one_line(name)}" for name in structure.names[1:])])
    tags = inside[structure.label].tolist()
    for first in document.span_bounds(STRUCTURE)[0].tolist():
        tags[first] = f"B{tags[first][1:]}"
    weakest = np.minimum.reduce([document.layer(layer).origin for layer in layers_of(document)])
    origins = np.array([origin.name.lower() for origin in Origin])[weakest].tolist()
    forms = [form if form.isalnum() else one_line(form) for form in document.strings()]
    rows = list(map("\t".join, zip(forms, languages, tags, origins, strict=True)))
    lines = ["# global.columns = FORM LANGUAGE STRUCTURE ORIGIN"]
    for number, (start, end, fields) in enumerate(records_of(document), 1):
        first, last = document.token_range(start, end)
        if first < last:
            lines.append(f"# id = {one_line(str(fields.get('id', number)))}")
            lines += [f"# matrix = {one_line(str(matrices[first]))}"] if matrices[first] else []
            lines += [*rows[first:last], ""]
    return "\n".join([*lines, ""]).encode(errors="backslashreplace")
