"""The list of corrections."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QTimer

from app.window.commands import Command
from app.window.editor import Editor
from app.window.emending.correcting import described
from app.window.emending.places import PlacePanel
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.edit import Edit
from corpus_io.emendations.readings import EMENDATION, corrections_in, is_corrected
from corpus_io.errors import UserError
from corpus_io.source import Landmark

_DELAY_MILLISECONDS = 150  # the key is painted first


class Listing(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.panel = PlacePanel(window, "Corrections")
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._delay.timeout.connect(self._fill)

    def commands(self) -> Iterable[Command]:
        yield self.command("list-corrections", "List the corrections", "Edit/Text", self._toggle, group=True)

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(self._on_edit)

    def closing(self) -> None:
        self._delay.stop()
        self.panel.hide()

    def _on_edit(self, edit: Edit | None) -> None:
        if self.panel.is_shown and (not edit or any(runs.layer == EMENDATION for runs in edit.after)):
            self._delay.start()

    def _toggle(self) -> None:
        """Pressed in the list, it closes the list."""
        if self.panel.has_focus:
            self.panel.hide()
            return
        if not is_corrected(self.document):
            self.panel.hide()
            key = self.window.key_of("correct-text")
            raise UserError(f"The text has no corrections yet. {key} corrects the selection.")
        self._fill()
        self.panel.show(self.editor.caret)

    def _fill(self) -> None:
        document = self.document
        found = corrections_in(document)
        starts = document.starts[[each.first for each in found]].tolist()
        pages = np.searchsorted([page.offset for page in document.pages], starts, "right").tolist()
        prefixes = ["", *(f"Page {page.title}:  " for page in document.pages)]
        self.panel.fill(
            [
                Landmark(start, prefixes[page] + described(document.text, correction))
                for correction, start, page in zip(found, starts, pages, strict=True)
            ]
        )
