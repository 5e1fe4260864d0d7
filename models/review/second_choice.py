"""Give words the label that the model ranked second."""

from dataclasses import replace

import numpy as np

from corpus_io import corrections
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.runs import NO_LABEL


def _weakest(document: Document, layer: str, first: int, last: int) -> int | None:
    labels = document.layer(layer)
    tokens = first + np.flatnonzero(labels.runner_up[first:last] >= 0)
    return (
        int(tokens[np.argmin(labels.confidence[tokens] + ~document.is_word[tokens])]) if len(tokens) else None
    )


def second_choice(document: Document, layer: str, first: int, last: int) -> str | None:
    """The least certain word decides."""
    if (weakest := _weakest(document, layer, first, last)) is None:
        return None
    labels = document.layer(layer)
    name: str = labels.names[labels.runner_up[weakest]]
    is_matrix = document.kind == Kind.BOOK and name == document.matrix_at(document.starts[weakest])
    return NO_LABEL if is_matrix else name


def flip(document: Document, layer: str, first: int, last: int) -> Edit:
    """The old label becomes the second choice, so that it is one key away later too."""
    weakest, name = _weakest(document, layer, first, last), second_choice(document, layer, first, last)
    if weakest is None or name is None:
        raise UserError("The model has no second choice here.")
    edit = corrections.label(document, layer, first, last, name)
    flipped = replace(edit.after[0], names=(name, document.layer(layer).name_at(weakest))).changed(
        runner_up=1
    )
    return replace(edit, after=(flipped, *edit.after[1:]))
