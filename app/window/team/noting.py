"""Flag a place with a note for the editor, and go from note to note."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QInputDialog

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from app.window.text.painting import BlockPainter
from corpus_io.errors import UserError
from corpus_io.team.notes import NOTE, add_note, labelled_in, note_at, remove_note


def _paint_flags(block: BlockPainter) -> None:
    document, painter, size = block.editor.document, block.painter, block.typography.size
    if NOTE not in document.layers:
        return
    painter.setPen(QColor(block.theme.accent))
    painter.setBrush(QColor(block.theme.accent))
    for note in labelled_in(document, NOTE, *document.token_range(block.start, block.end)):
        for box in block.boxes(note.start, note.end)[-1:]:
            foot = block.rectangle(box).topRight() + QPointF(0, size * 0.25)
            corners = (0, 0), (0, -0.7), (0.45, -0.5), (0, -0.3)
            painter.drawPolygon([foot + QPointF(x, y) * size for x, y in corners])
    painter.setBrush(Qt.BrushStyle.NoBrush)


class Noting(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._notice = ""

    def commands(self) -> Iterable[Command]:
        yield self.command("flag", "Flag with a note…", "Team", self._flag, group=True)
        yield self.command("next-note", "Next note", "Team", self._next)
        yield self.command(
            "remove-note", "Remove this note", "Team", self._remove, lambda: bool(self._note())
        )

    def opened(self, editor: Editor) -> None:
        self._notice = ""
        self.view.underlays.append(_paint_flags)
        editor.moved.connect(self._show_note)
        editor.edited.connect(self._show_note)

    def _note(self) -> str:
        return note_at(self.document, self.editor.selection[0]) if self.has_document() else ""

    def _show_note(self) -> None:
        """For as long as the selection is at its flag."""
        if (note := self._note()) != self._notice:
            self.window.notices.remove(self._notice)
            self._notice = note
            if note:
                self.window.notices.show_notice(note, ("Re&ply…", self._flag), ("Rem&ove", self._remove))

    def _flag(self) -> None:
        text, is_given = QInputDialog.getText(
            self.window, "Flag with a note", "What should the editor know about this place?"
        )
        if is_given and text.strip():
            self.editor.apply(
                add_note(self.document, self.editor.selection[0], self.editor.session.author, text)
            )

    def _remove(self) -> None:
        self.editor.apply(remove_note(self.document, self.editor.selection[0]))

    def _next(self) -> None:
        notes = labelled_in(self.document, NOTE)
        if not notes:
            raise UserError(f"There are no notes. {self.window.key_of('flag')} flags a place with one.")
        place = sum(note.start <= self.editor.caret for note in notes) % len(notes)
        self._notice = self._notice if self._notice in self.window.notices.shown else ""
        self.editor.move_to(self.document.token_at(notes[place].start))
        self.window.status.say(f"Note {place + 1:,} of {len(notes):,}")
