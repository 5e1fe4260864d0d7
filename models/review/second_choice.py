"""Give words the label that the model ranked second."""

from dataclasses import replace

import numpy as np

from corpus_io import corrections
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.runs import NO_LABEL


def flip(document: Document, layer: str, first: int, last: int) -> Edit:
    """The least certain word decides. Its old label becomes the second choice, so a flip flips back."""
    labels = document.layer(layer)
    tokens = first + np.flatnonzero(labels.runner_up[first:last] >= 0)
    if not len(tokens):
        raise UserError("The model has no second choice here.")
    weakest = int(tokens[np.argmin(labels.confidence[tokens] + ~document.is_word[tokens])])
    name = labels.names[labels.runner_up[weakest]]
    if document.kind == Kind.BOOK and name == document.matrix_at(document.starts[weakest]):
        name = NO_LABEL
    edit = corrections.label(document, layer, first, last, name)
    flipped = replace(edit.after[0], names=(name, labels.name_at(weakest))).changed(runner_up=1)
    return replace(edit, after=(flipped, *edit.after[1:]))
