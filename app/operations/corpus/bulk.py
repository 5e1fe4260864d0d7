"""Accept, relabel or reject many places at once, planned from span tables alone."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from app.operations.corpus.span_table import (
    LAYERS,
    Rows,
    SpanTable,
    Vocabulary,
    in_order,
    joined,
    overlapped,
    places,
    taken,
)
from corpus_io.edit import Edit
from corpus_io.runs import NO_LABEL, Origin, Runs, spread

_NEIGHBOURLY = 8  # characters: a span this near may be the next token


class Verdict(NamedTuple):
    """With no layer, each place keeps its own. With no label either, the places are accepted."""

    label: str | None = None
    layer: str | None = None
    is_read: bool = False  # one place, seen in its context


class BookChange(NamedTuple):
    edit: Edit
    patch: Rows | None  # None where only the book itself can tell what its spans become


class Plan(NamedTuple):
    books: dict[int, BookChange]
    changed: int
    spared: int  # checked by a person or the source, or part of a longer span


def plan(
    name: str, targets: Rows, verdict: Verdict, tables: Mapping[int, SpanTable], vocabulary: Vocabulary
) -> Plan:
    """`targets` need only a book, a range and a form: their labels are looked up afresh."""
    targets = joined([targets])
    if verdict.layer:
        targets["layer"] = LAYERS.index(verdict.layer)
    targets = in_order(targets)
    # Spans of two layers may overlap, but what is written to one must not.
    reach = np.maximum.accumulate(np.append(0, places(targets, "end")))[:-1]
    targets = taken(targets, places(targets, "start") >= reach)
    books, starts = np.unique(targets["book"], return_index=True)
    changes, changed, spared = {}, 0, 0
    for book, own in zip(books.tolist(), np.split(targets, starts[1:]), strict=False):
        if table := tables.get(book):
            patch, protected = _new_rows(own, verdict, table, vocabulary)
            changed, spared = changed + len(patch), spared + protected
            if len(patch):
                edit = _edit(name, patch, table.rows, vocabulary)
                changes[book] = BookChange(edit, patch if _is_exact(patch, table, vocabulary) else None)
    return Plan(changes, changed, spared)


def _new_rows(targets: Rows, verdict: Verdict, table: SpanTable, vocabulary: Vocabulary) -> tuple[Rows, int]:
    rows = table.rows
    inner, owners = spread(*overlapped(rows, targets))
    old, wanted = taken(rows, inner), taken(targets, owners)
    is_same = (old["start"] == wanted["start"]) & (old["end"] == wanted["end"])
    is_guarded = (old["start"] < wanted["start"]) | (old["end"] > wanted["end"])
    is_guarded |= old["strongest"] >= Origin.SOURCE
    is_free, new = np.ones(len(targets), np.bool_), joined([targets])
    is_free[owners[is_guarded & (not verdict.is_read)]] = False
    new["label"], new["origin"], new["confidence"] = 0, Origin.NONE, 1
    for column in ("label", "origin", "confidence"):
        new[column][owners[is_same]] = old[column][is_same]
    origin = Origin.CONFIRMED if verdict.is_read else Origin.BULK
    if verdict.label is None:
        differs = (new["label"] != 0) & (new["origin"] < min(origin, Origin.SOURCE))
    else:
        is_matrix = [verdict.label] == list(table.matrices)
        label = vocabulary.labels.number(NO_LABEL if is_matrix else verdict.label)
        differs = (new["label"] != label) | (new["origin"] < min(origin, Origin.SOURCE))
        if not label and not verdict.is_read:  # plain text needs no rejecting
            differs = np.isin(np.arange(len(new)), owners[old["label"] != 0])
        new["label"] = label
    if verdict.label is not None or verdict.is_read:
        new["confidence"] = 1
    new["origin"], new["strongest"], new["begins"] = origin, origin, True
    return taken(new, differs & is_free), int((differs & ~is_free).sum())


def _edit(name: str, patch: Rows, rows: Rows, vocabulary: Vocabulary) -> Edit:
    inner, owners = spread(*overlapped(rows, patch))
    old = taken(rows, np.unique(inner))
    is_covered = np.zeros(len(patch), np.bool_)
    is_covered[owners] = (rows["start"][inner] <= patch["start"][owners]) & (
        rows["end"][inner] >= patch["end"][owners]
    )
    plain = taken(patch, ~is_covered)
    plain["label"], plain["origin"], plain["begins"] = 0, Origin.PREDICTED, False
    return Edit(name, (*_as_runs(plain, vocabulary), *_as_runs(old, vocabulary)), _as_runs(patch, vocabulary))


def _as_runs(rows: Rows, vocabulary: Vocabulary) -> tuple[Runs, ...]:
    runs = []
    for layer in sorted(set(rows["layer"].tolist())):
        own = taken(rows, rows["layer"] == layer)
        used, labels = np.unique(own["label"], return_inverse=True)
        names = [vocabulary.labels.values[number] for number in used.tolist()]
        columns = {column: own[column] for column in ("origin", "confidence", "begins")}
        runs.append(Runs.from_columns(LAYERS[layer], names, own["start"], own["end"], labels, **columns))
    return tuple(runs)


def _is_exact(patch: Rows, table: SpanTable, vocabulary: Vocabulary) -> bool:
    """Not if a span is cut or may run on into the next, or if the label is the matrix of only some parts."""
    rows = table.rows
    firsts, lasts = overlapped(rows, patch)
    inner, owners = spread(firsts, lasts)
    cuts = (rows["start"][inner] < patch["start"][owners]) | (rows["end"][inner] > patch["end"][owners])
    before, following = taken(patch, lasts < len(rows)), taken(rows, lasts[lasts < len(rows)])
    runs_on = ~following["begins"] & (following["label"] == before["label"]) & (before["label"] != 0)
    runs_on &= following["start"] - before["end"] <= _NEIGHBOURLY
    names = {vocabulary.labels.values[number] for number in set(patch["label"].tolist())}
    return not (cuts.any() or runs_on.any() or (names - {NO_LABEL}) & set(table.matrices))
