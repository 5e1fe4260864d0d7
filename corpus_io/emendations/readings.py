"""How new readings are stored, and what the text says with them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.tokens import Offsets

EMENDATION = "emendation"  # a label of this layer is a `Joint` and then the token's new reading


class Joint(StrEnum):
    """How a token meets the one before it."""

    PLAIN = "="
    CLOSED_UP = "<"  # the white space between them is dropped
    CUT_OFF = "+"  # they were one token, which was cut so that a new word can have labels of its own


class Reading(NamedTuple):
    token: int
    joint: Joint
    text: str

    @property
    def is_deleted(self) -> bool:
        return not self.text and self.joint != Joint.CUT_OFF


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Correction(NamedTuple):
    """Corrected tokens with no white space left between them: what a user sees as one change."""

    first: int
    last: int
    start: int  # before the first token, if the space there is dropped
    end: int
    text: str


def is_corrected(document: Document) -> bool:
    return EMENDATION in document.layers and bool(document.layers[EMENDATION].label.any())


def readings(document: Document, first: int = 0, last: int | None = None) -> list[Reading]:
    """Those of a range of tokens. A document that has no such layer is not given one."""
    if not (layer := document.layers.get(EMENDATION)):
        return []
    tokens = np.flatnonzero(layer.label[first:last]) + first
    if not len(tokens):
        return []
    labels = layer.label[tokens]
    # Cutting a token copies its label to the second half, but the reading must stand only once.
    is_half = ~layer.begins[tokens] & (labels == layer.label[tokens - 1])
    is_half &= document.starts[tokens] == document.ends[tokens - 1]
    names = (
        Joint.CUT_OFF if half else layer.names[label]
        for label, half in zip(labels.tolist(), is_half.tolist(), strict=True)
    )
    return [
        Reading(token, Joint(name[0]), name[1:]) for token, name in zip(tokens.tolist(), names, strict=True)
    ]


def deleted_tokens(document: Document, first: int = 0, last: int | None = None) -> Offsets:
    return np.array([each.token for each in readings(document, first, last) if each.is_deleted], np.int64)


def replacements(document: Document, chosen: Iterable[Reading]) -> list[Replacement]:
    found = []
    for token, joint, text in chosen:
        start, end = document.extent(token, token + 1)
        if joint == Joint.CLOSED_UP and token and document.ends[token - 1] < start:
            found.append(Replacement(int(document.ends[token - 1]), start, ""))
        found.append(Replacement(start, end, text))
    return found


def replaced(text: str, start: int, end: int, changes: Iterable[Replacement]) -> str:
    """A range of a text, with those of the sorted replacements that do not start before it."""
    parts = []
    for change in changes:
        if change.start >= start:
            parts += [text[start : change.start], change.text]
            start = change.end
    return "".join([*parts, text[start:end]])


def reading_of(document: Document, first: int, last: int) -> str:
    """As `Document.text_of`, but corrected."""
    changes = replacements(document, readings(document, first, last))
    return replaced(document.text, *document.extent(first, last), changes)


def _continues(document: Document, before: Reading, after: Reading) -> bool:
    touches = document.ends[before.token] == document.starts[after.token]
    return after.token == before.token + 1 and (after.joint == Joint.CLOSED_UP or bool(touches))


def corrections_in(document: Document, first: int = 0, last: int | None = None) -> list[Correction]:
    groups: list[list[Reading]] = []
    for reading in readings(document, first, last):
        if groups and _continues(document, groups[-1][-1], reading):
            groups[-1].append(reading)
        else:
            groups.append([reading])
    found = []
    for group in groups:
        changes = replacements(document, group)
        text = "".join(change.text for change in changes)
        found.append(Correction(group[0].token, group[-1].token + 1, changes[0].start, changes[-1].end, text))
    return found


def widened(document: Document, first: int, last: int) -> tuple[int, int]:
    """A range of tokens with the whole of each correction that it reaches into."""

    def is_inside(edge: int) -> bool:
        pair = readings(document, edge - 1, edge + 1) if edge else []
        return len(pair) == 2 and _continues(document, *pair)

    while is_inside(first):
        first -= 1
    while is_inside(last):
        last += 1
    return first, last
