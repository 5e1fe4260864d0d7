"""Bring in the work that was done on an older OCR or edition of the open text."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from app.operations import locating
from app.operations.opening import is_project, open_document
from app.window.commands import Command
from app.window.editor import Editor
from app.window.emending.places import PlacePanel
from app.window.feature import Feature
from app.window.features.files import FILE_TYPES
from app.window.main_window import MainWindow
from corpus_io import readers
from corpus_io.document import Document
from corpus_io.edit import Edit

if TYPE_CHECKING:
    from corpus_io.carry_over import Carried


def _with_its_work(path: Path) -> Document:
    """A file's work is in its project, if it has one."""
    if is_project(path):
        return open_document(path)
    if in_corpus := locating.corpus_holding(path):
        return open_document(in_corpus[0], book=in_corpus[1])
    return open_document(locating.project_for(path, readers.load(path).digest) or path)


class Carrying(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.panel = PlacePanel(window, "Not carried over")

    def commands(self) -> Iterable[Command]:
        yield self.command("carry-over", "Carry over work from an older version…", "File", self._choose)
        yield self.command(
            "list-unplaced",
            "List what was not carried over",
            "Edit/Text",
            lambda: self.panel.show(self.editor.caret),
            lambda: self.has_document() and bool(self.panel.places),
        )

    def closing(self) -> None:
        self.panel.hide()
        self.panel.places = ()

    def _choose(self) -> None:
        folder = str(self.document.source.path.parent)
        if name := QFileDialog.getOpenFileName(self.window, "The older project or file", folder, FILE_TYPES)[
            0
        ]:
            self.carry_from(partial(_with_its_work, Path(name)))

    def carry_from(self, older: Callable[[], Document]) -> None:
        """Into the open document, as one edit. `older` is called in another thread."""
        from corpus_io.carry_over import carry_over

        new = self.document.copy()
        done = partial(self._apply, self.editor)
        self.window.tasks.in_thread("Carrying over", lambda: carry_over(older(), new), done)

    def _apply(self, editor: Editor, carried: "Carried") -> None:
        if not self.has_document() or self.editor is not editor:
            return
        edit, placed, unplaced = carried
        message = "Nothing was carried over: no label or correction of that file is new to this text."
        if edit.after:
            # Planned again, so that undo returns to what the model has predicted in the meantime.
            editor.apply(Edit.planned(edit.name, self.document, edit.after, settings=edit.settings_after))
            undo = self.window.key_of("undo")
            message = f"{placed:,} labels, entries and corrections were carried over. {undo} takes them back."
        self.panel.fill(unplaced)
        if unplaced:
            message += f" {len(unplaced):,} could not be placed, and are listed below."
            self.panel.show(0)
        else:
            self.panel.hide()
        self.window.notices.show_notice(message)
