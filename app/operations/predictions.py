"""Predictions in the form that a project keeps them."""

from collections.abc import Iterable

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.layer import BLANK_CELL, LAYOUT
from corpus_io.runs import Origin, Runs


def is_tagged(document: Document) -> bool:
    is_blank = document.layer(layers_of(document)[0]).origin == Origin.NONE
    return not (is_blank & document.is_word & ~document.left_out()).any()


def predictions_of(document: Document, earlier: Iterable[Runs]) -> list[Runs]:
    """Under a correction the earlier prediction stays, so that it is there again after an undo."""
    guesses = document.copy()
    names = [name for name in guesses.layers if name != LAYOUT or document.kind == Kind.DICTIONARY]
    for name in names:
        layer = guesses.layer(name)
        layer.cells[layer.origin != Origin.PREDICTED] = BLANK_CELL
        # Rounding lets long stretches of plain text become one row.
        layer.confidence[:] = layer.confidence.round(2)
        layer.runner_up[(layer.confidence == 1) & (layer.label == 0)] = -1
    for runs in earlier:
        guesses.write(runs, keep_from=Origin.PREDICTED)
    return [
        guesses.snapshot(name, np.flatnonzero(guesses.layer(name).origin == Origin.PREDICTED))
        for name in names
    ]
