"""A session as the window works on it: the selection, the active layer and the scheme."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from app.operations.session import Session
from app.operations.tagging import Prediction, apply_prediction
from corpus_io.corrections import Range, layers_of, span_at
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.layer import LAYOUT, Layout
from corpus_io.runs import Origin, Runs
from corpus_io.scheme import Label, scheme_of

_NEAR = 15  # tokens: from further away the user may not see the marked stretch


class Editor(QObject):
    edited = Signal(object)  # the Edit, also for undo; None when the document has been replaced
    changed = Signal()  # after any edit or prediction
    predicted = Signal(str)  # the layer
    scheme_changed = Signal()
    moved = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        # Character offsets, which stay true when tokens are cut. Each stands for the token that holds it.
        self.anchor = self.caret = session.position
        self.marked: tuple[int, int] | None = None  # the characters that a review asks about
        self.is_being_labelled = False
        self._held_back: dict[str, Runs] = {}
        self._held_range = (0, 0)
        self._scheme_state: object = None
        self.layer = layers_of(self.document)[0]
        self._refresh_scheme()
        session.listeners.append(self._on_edit)

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def is_dictionary(self) -> bool:
        return self.document.kind == Kind.DICTIONARY

    # The selection

    @property
    def token(self) -> int:
        return self.document.token_at(self.caret)

    @property
    def selection(self) -> Range:
        ends = self.token, self.document.token_at(self.anchor)
        return min(ends), max(ends) + 1

    @property
    def span(self) -> Range | None:
        return span_at(self.document, self.layer, self.selection[0])

    @property
    def passage(self) -> Range:
        return self.document.passage_at(self.selection[0])

    @property
    def marked_nearby(self) -> Range | None:
        if not self.marked:
            return None
        (first, last), marked = self.selection, self.document.token_range(*self.marked)
        return marked if first < marked[1] + _NEAR and marked[0] - _NEAR < last else None

    def move_to(self, token: int, *, extend: bool = False) -> None:
        self.caret = int(self.document.starts[token])
        if not extend:
            self.anchor = self.caret
        self.session.position = min(self.anchor, self.caret)
        if self._held_back and self._frozen_range() != self._held_range:
            self._release_held_back()
        self.moved.emit()

    def select(self, first: int, last: int) -> None:
        self.anchor = int(self.document.starts[first])
        self.move_to(last - 1, extend=True)

    def select_characters(self, start: int, end: int) -> None:
        self.select(self.document.token_at(start), self.document.token_at(max(start, end - 1)) + 1)

    # Changes

    def apply(self, edit: Edit) -> None:
        """The window saves it as soon as it has been painted."""
        self.session.apply(edit)

    def change_settings(self, name: str, **settings: object) -> None:
        self.apply(Edit.planned(name, self.document, settings=settings))

    def _on_edit(self, edit: Edit | None) -> None:
        if edit is None:
            self._held_back.clear()
            self.layer = layers_of(self.document)[0]
        self._refresh_scheme()
        self.edited.emit(edit)
        self.changed.emit()

    def label(self, layer: str, name: str) -> Label:
        return self._labels.get((layer, name)) or Label(layer, name, name, colour="#888888")

    def _refresh_scheme(self) -> None:
        document = self.document
        names = [len(document.layer(layer).names) for layer in layers_of(document)]
        state = (names, document.kind, document.matrix, document.settings.get("scheme"))
        if state != self._scheme_state:
            self._scheme_state = state
            self.scheme = scheme_of(document)
            self._labels = {(label.layer, label.name): label for label in self.scheme.labels}
            self.scheme_changed.emit()

    # Predictions

    def receive(self, prediction: Prediction) -> None:
        """Labels that the user is looking at stay as they are until she moves on."""
        frozen = self._frozen_range()
        if isinstance(prediction, Runs) and (seen := self._seen_state(prediction, frozen)):
            if frozen != self._held_range:
                self._release_held_back()
            self._held_range = frozen
            if waiting := self._held_back.get(prediction.layer):
                apply_prediction(self.document, waiting)
            apply_prediction(self.document, prediction)
            self._held_back[prediction.layer] = self._predicted(prediction.layer, frozen)
            self.document.write(seen)
        else:
            apply_prediction(self.document, prediction)
        self._refresh_scheme()
        if isinstance(prediction, Runs):
            self.predicted.emit(prediction.layer)
        self.changed.emit()

    def _frozen_range(self) -> tuple[int, int]:
        in_entry = self.is_dictionary and self.document.layer(LAYOUT).name_at(self.passage[0]) == Layout.ENTRY
        seen = (*(self.passage if in_entry else self.span or self.selection), *(self.marked_nearby or ()))
        return self.document.extent(min(seen), max(seen))

    def _seen_state(self, prediction: Runs, frozen: tuple[int, int]) -> Runs | None:
        rows = prediction.rows
        overlaps = len(rows) and rows["start"][0] < frozen[1] and frozen[0] < rows["end"][-1]
        is_labelled = self.document.layer(layers_of(self.document)[0]).origin[self.token] != Origin.NONE
        return self._predicted(prediction.layer, frozen) if overlaps and is_labelled else None

    def _predicted(self, layer: str, characters: tuple[int, int]) -> Runs:
        first, last = self.document.token_range(*characters)
        origins = self.document.layer(layer).origin[first:last]
        return self.document.snapshot(layer, first + np.flatnonzero(origins == Origin.PREDICTED))

    def _release_held_back(self) -> None:
        while self._held_back:
            apply_prediction(self.document, self._held_back.popitem()[1])
        self.changed.emit()
