"""One label for each token, held in numpy columns."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import CELL, NO_LABEL

LANGUAGE = "language"  # no label means the passage's matrix language
STRUCTURE = "structure"
LAYOUT = "layout"  # holds `Layout` values

BLANK_CELL = np.array((0, -1, False, 0, 0.0), CELL)


class Layout(StrEnum):
    """Passages, entries and exclusions are labels too, so they share undo, saving and merging."""

    # On the first token of a passage.
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    VERSE = "verse"
    NOTE = "note"
    ENTRY = "entry"
    # On every token that is knowingly left out: running heads, page numbers, front matter.
    EXCLUDED = "excluded"
    # On the signs of a transcription's own markup, which are evidence and not text.
    MARKER = "marker"


PASSAGE_KINDS = (Layout.PARAGRAPH, Layout.HEADING, Layout.VERSE, Layout.NOTE, Layout.ENTRY)


class Layer:
    def __init__(self, size: int) -> None:
        self.names = [NO_LABEL]
        self._numbers = {NO_LABEL: 0}
        self.cells: NDArray[Any] = np.tile(np.frombuffer(BLANK_CELL.tobytes(), np.uint8), size).view(CELL)

    def number(self, name: str) -> int:
        """The value that stands for a name in the `label` column. A new name is added."""
        if name not in self._numbers:
            self._numbers[name] = len(self.names)
            self.names.append(str(name))
        return self._numbers[name]

    def name_at(self, token: int) -> str:
        return self.names[int(self.label[token])]

    def has(self, names: Iterable[str], tokens: slice | NDArray[Any] = slice(None)) -> NDArray[np.bool_]:
        """Which tokens carry one of these labels."""
        wanted = np.zeros(len(self.names), np.bool_)
        wanted[[self._numbers[name] for name in names if name in self._numbers]] = True
        return wanted[self.label[tokens]]

    @property
    def label(self) -> NDArray[np.int32]:
        return self.cells["label"]

    @property
    def runner_up(self) -> NDArray[np.int16]:
        return self.cells["runner_up"]

    @property
    def begins(self) -> NDArray[np.bool_]:
        return self.cells["begins"]

    @property
    def origin(self) -> NDArray[np.uint8]:
        return self.cells["origin"]

    @property
    def confidence(self) -> NDArray[np.float32]:
        return self.cells["confidence"]
