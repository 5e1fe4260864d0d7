"""Who works on which part of a text, and where she sees no predictions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.layer import BLANK_CELL
from corpus_io.runs import Origin

ASSIGNMENT = "assignment"


class Assignment(NamedTuple):
    """Ranges are of characters. Everyone on the team does the overlap, besides her own part."""

    name: str
    part: tuple[int, int]
    overlap: tuple[int, int]
    is_blind: bool

    @property
    def ranges(self) -> list[tuple[int, int]]:
        return [(start, end) for start, end in (self.overlap, self.part) if start < end]


def assignment_of(document: Document) -> Assignment | None:
    data = document.settings.get(ASSIGNMENT)
    return Assignment(data[0], tuple(data[1]), tuple(data[2]), data[3]) if data else None


def share_out(
    document: Document, names: Sequence[str], tokens: tuple[int, int], overlap: float, *, blind: bool
) -> list[Assignment]:
    """The overlap, a share of the tokens, comes first. The rest is cut into even parts of whole passages."""
    if not names or len({name.casefold() for name in names}) < len(names):
        raise UserError("Give each annotator a name of her own, with commas between the names.")
    first, last = document.passage_at(tokens[0])[0], document.passage_at(tokens[1] - 1)[1]
    bounds = document.passage_bounds[slice(*np.searchsorted(document.passage_bounds, (first, last + 1)))]
    shared = int(np.searchsorted(bounds, first + overlap * (last - first)))
    wishes = np.linspace(bounds[shared], last, len(names) + 1)
    edges = [bounds[0], *(bounds[np.abs(bounds - wish).argmin()] for wish in wishes)]
    if not shared and len(set(edges)) <= len(names):
        raise UserError(f"This text has too few passages or entries for {len(names)} annotators.")
    offsets = np.append(document.starts, len(document.text))[edges].tolist()
    return [
        Assignment(name, (offsets[number], offsets[number + 1]), (offsets[0], offsets[1]), blind)
        for number, name in enumerate(names, 1)
    ]


def _blind_tokens(document: Document, assignment: Assignment | None) -> slice:
    return (
        slice(*document.token_range(*assignment.overlap)) if assignment and assignment.is_blind else slice(0)
    )


def assign(document: Document, assignment: Assignment) -> Edit:
    """In a blind overlap, labels that were accepted unread go too: they are predictions as well."""
    tokens, runs = np.arange(len(document))[_blind_tokens(document, assignment)], []
    for layer in layers_of(document):
        is_guess = np.isin(document.layer(layer).origin[tokens], (Origin.PREDICTED, Origin.BULK))
        blank = document.copy()
        blank.layer(layer).cells[tokens] = BLANK_CELL
        runs.append(blank.snapshot(layer, tokens[is_guess]))
    return Edit.planned(f"Hand out to {assignment.name}", document, runs, settings={ASSIGNMENT: assignment})


def hide_blind_predictions(document: Document) -> None:
    """Entry starts stay, since there would be no entries to work on without them."""
    if assignment := assignment_of(document):
        for layer in layers_of(document):
            cells = document.layer(layer).cells[_blind_tokens(document, assignment)]
            cells[cells["origin"] == Origin.PREDICTED] = BLANK_CELL
