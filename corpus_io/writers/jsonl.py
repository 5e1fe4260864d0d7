"""Write span JSONL."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import NO_LABEL, Origin, Runs, Span
from corpus_io.source import Record


def records_of(document: Document) -> list[Record]:
    """The source's own records, or else one for each passage."""
    name = document.source.path.name.split(".")[0]
    return document.source.records or [
        Record(*extent, {"id": f"{name}/{number}"})
        for number, extent in enumerate(document.passage_extents(), 1)
    ]


def write_jsonl(document: Document) -> bytes:
    records = records_of(document)
    layers = [document.spans(layer) for layer in (STRUCTURE, LANGUAGE) if layer in document.layers]
    if layers_of(document) == (LANGUAGE,):
        layers.append(_decided_as_matrix(document))
    layout = document.spans(LAYOUT)
    excluded = layout.where(layout.rows["label"] == document.layer(LAYOUT).number(Layout.EXCLUDED))
    matrices = document.matrix_at([record.start for record in records]).tolist()
    spellings = document.source.spellings if document.source.records else {}
    lines = []
    is_book, is_chosen = document.kind == Kind.BOOK, document.matrix_is_chosen
    ranges = [(start, end) for start, end, _ in records]
    by_layer = [(runs.layer, runs.by_range(ranges)) for runs in layers]
    exclusions = excluded.by_range(ranges)
    for number, ((start, end, fields), matrix) in enumerate(zip(records, matrices, strict=True)):
        record = dict(fields)
        if is_book and matrix and (is_chosen or not record.get("matrix")):
            record["matrix"] = matrix
        record["text"] = document.text[start:end]
        record["spans"] = [
            span
            for layer, spans in by_layer
            for span in _spans(layer, spans[number], start, matrix, spellings)
        ]
        record.pop("excluded", None)
        if left_out := [[span.start - start, span.end - start] for span in exclusions[number]]:
            record["excluded"] = left_out
        lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    # Some readers end a line at these too.
    text = "".join(lines).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    return text.encode(errors="backslashreplace")


def _decided_as_matrix(document: Document) -> Runs:
    """A rejected span is a decision too: it must not be predicted again when the export is opened."""
    layer = document.layer(LANGUAGE)
    decided = np.flatnonzero(layer.origin >= Origin.BULK)
    labels = np.array(layer.names)[layer.label[decided]]
    tokens = decided[(labels == NO_LABEL) | (labels == document.matrix_at(document.starts[decided]))]
    by_passage = np.split(tokens, np.flatnonzero(np.isin(tokens, document.passage_bounds)))
    spans = [span for part in by_passage for span in document.snapshot(LANGUAGE, part)]
    return Runs.from_spans(LANGUAGE, spans)


def _spans(
    layer: str, spans: list[Span], base: int, matrix: str, spellings: dict[str, str]
) -> Iterator[dict[str, Any]]:
    for span in spans:
        label = spellings.get(span.label, span.label) if layer == LANGUAGE else span.label
        fields = {"start": span.start - base, "end": span.end - base, "layer": layer}
        fields |= {"label": label or matrix, "origin": max(span.origin, Origin.PREDICTED).name.lower()}
        if label or matrix:
            yield (
                fields | {"confidence": round(span.confidence, 3)} if span.origin < Origin.SOURCE else fields
            )
