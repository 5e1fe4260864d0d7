"""A book's spans as one array: what the concordance lists, and a bulk change is planned from."""

import json
import threading
import zlib
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from app.operations.corpus.folded_text import form_of
from corpus_io.corrections import layers_of
from corpus_io.document import Document
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL, Origin, spread

T = TypeVar("T", bound=Hashable)
Rows = NDArray[Any]
LAYERS = (LANGUAGE, STRUCTURE)
# `label` and `form` are numbers of a `Vocabulary`. `origin` is that of the weakest token.
SPAN = np.dtype(
    [
        *((name, "<i4") for name in ("book", "start", "end", "label", "form", "words")),
        ("confidence", "<f4"),
        *((name, "u1") for name in ("layer", "origin", "strongest")),
        ("begins", "?"),
    ]
)
_WHOLE_ROW = np.dtype((np.void, SPAN.itemsize))  # numpy copies this many times faster than named fields


class Numbering(Generic[T]):
    def __init__(self, first: T) -> None:
        self.values, self._numbers, self._lock = [first], {first: 0}, threading.Lock()

    def numbers(self, values: Iterable[T]) -> NDArray[np.int32]:
        values = list(values)
        with self._lock:
            new = [value for value in dict.fromkeys(values) if value not in self._numbers]
            self._numbers.update(zip(new, range(len(self.values), len(self.values) + len(new)), strict=True))
            self.values += new
        return np.array([self._numbers[value] for value in values], np.int32)

    def number(self, value: T) -> int:
        return int(self.numbers([value])[0])


class Vocabulary:
    """Labels and folded texts as numbers that all books share. 0 is no label, and no text."""

    def __init__(self) -> None:
        self.labels, self.forms = Numbering(NO_LABEL), Numbering("")


class SpanTable(NamedTuple):
    """Rows are sorted by layer and start. Those with no label are text that was decided to have none."""

    rows: Rows
    matrices: Sequence[str]  # the languages that, in some part of a book, are no span


def joined(tables: Iterable[Rows]) -> Rows:
    return np.concatenate([np.empty(0, _WHOLE_ROW), *(rows.view(_WHOLE_ROW) for rows in tables)]).view(SPAN)


def taken(rows: Rows, chosen: NDArray[Any]) -> Rows:
    return np.asarray(rows.view(_WHOLE_ROW)[chosen]).view(SPAN)


def places(rows: Rows, edge: str) -> NDArray[np.int64]:
    """Starts or ends as numbers that sort by book and layer first."""
    return np.asarray((rows["book"].astype(np.int64) * len(LAYERS) + rows["layer"] << 32) + rows[edge])


def in_order(rows: Rows) -> Rows:
    return taken(rows, np.argsort(places(rows, "start"), kind="stable"))


def overlapped(rows: Rows, others: Rows) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each of `others`, the range of the sorted `rows` that it overlaps."""
    firsts = np.searchsorted(places(rows, "end"), places(others, "start"), "right")
    return firsts, np.searchsorted(places(rows, "start"), places(others, "end"))


def patched(rows: Rows, patch: Rows) -> Rows:
    stays = np.ones(len(rows), np.bool_)
    stays[spread(*overlapped(rows, patch))[0]] = False
    return in_order(joined([taken(rows, stays), patch]))


def table_of(document: Document, book: int, vocabulary: Vocabulary) -> SpanTable:
    rows = joined(_layer_rows(document, layer, vocabulary) for layer in layers_of(document))
    rows["book"] = book
    matrices = document.matrix_at(document.part_matrices.offsets).tolist()
    return SpanTable(in_order(rows), [] if STRUCTURE in layers_of(document) else sorted(set(matrices)))


def _layer_rows(document: Document, name: str, vocabulary: Vocabulary) -> Rows:
    layer, (firsts, lasts) = document.layer(name), document.span_bounds(name)
    spans, tokens = document.spans(name), spread(firsts, lasts)[0]
    openings = np.searchsorted(tokens, firsts)
    is_decided = layer.origin >= Origin.BULK
    is_decided[tokens] = False
    plain = document.snapshot(name, np.flatnonzero(is_decided))
    rows = np.zeros(len(spans) + len(plain), SPAN)
    for column in ("start", "end", "origin", "confidence", "begins"):
        rows[column] = np.concatenate([spans.rows[column], plain.rows[column]])
    rows["layer"], rows["strongest"] = LAYERS.index(name), rows["origin"]
    labelled = rows[: len(spans)]
    labelled["label"] = vocabulary.labels.numbers(spans.names)[spans.rows["label"]]
    bounds = zip(labelled["start"].tolist(), labelled["end"].tolist(), strict=True)
    labelled["form"] = vocabulary.forms.numbers(
        map(cache(form_of), (document.text[start:end] for start, end in bounds))
    )
    labelled["words"] = np.add.reduceat(document.is_word[tokens].astype(np.int32), openings)
    labelled["strongest"] = np.maximum.reduceat(layer.origin[tokens], openings)
    labelled["begins"] = layer.begins[firsts]
    return rows


def to_bytes(table: SpanTable, vocabulary: Vocabulary) -> bytes:
    rows, header = joined([table.rows]), {"matrices": list(table.matrices)}
    for column, numbering in (("label", vocabulary.labels), ("form", vocabulary.forms)):
        used, rows[column] = np.unique(rows[column], return_inverse=True)
        header[column] = [numbering.values[number] for number in used.tolist()]
    return zlib.compress(json.dumps(header).encode() + b"\n" + rows.tobytes(), 1)


def from_bytes(data: bytes, vocabulary: Vocabulary) -> SpanTable:
    opening, _, body = zlib.decompress(data).partition(b"\n")
    header, rows = json.loads(opening), np.frombuffer(bytearray(body), SPAN)
    rows["label"] = vocabulary.labels.numbers(header["label"])[rows["label"]]
    rows["form"] = vocabulary.forms.numbers(header["form"])[rows["form"]]
    return SpanTable(rows, header["matrices"])
