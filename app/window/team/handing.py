"""The user's name, handing out work, and what an annotator sees of her assignment."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QInputDialog

from app.operations.session import login_name
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature, always
from app.window.main_window import MainWindow
from app.window.team.wording import described_assignment
from app.window.text.painting import BlockPainter
from corpus_io.team.assignments import assignment_of


def _paint_ranges(block: BlockPainter) -> None:
    """A bar beside the lines that are hers: broken along the overlap."""
    if not (assignment := assignment_of(block.editor.document)):
        return
    for (start, end), style in (
        (assignment.overlap, Qt.PenStyle.DotLine),
        (assignment.part, Qt.PenStyle.SolidLine),
    ):
        start, end = max(start, block.start), min(end, block.end)
        if start < end:
            top, bottom = (block.block.line_top(block.block.line_of(edge)) for edge in (start, end - 1))
            x = -block.typography.size * 0.4
            block.painter.setPen(QPen(QColor(block.theme.accent), 3, style, Qt.PenCapStyle.FlatCap))
            block.painter.drawLine(QLineF(x, top, x, bottom + block.typography.line_height))


class Handing(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._undoes_in_assignment = False
        window.command_chosen.connect(self._before_command)
        window.command_finished.connect(self._keep_assignment)

    def commands(self) -> Iterable[Command]:
        yield self.command("hand-out", "Hand out work…", "Team", self._hand_out)
        yield self.command("my-part", "Go to my part", "Team", self._go_to_part, self._is_assigned)
        yield self.command("my-name", "Your name…", "Team", self._ask_name, always)

    def _is_assigned(self) -> bool:
        return self.has_document() and bool(assignment_of(self.document))

    def opened(self, editor: Editor) -> None:
        self._name_session()
        if assignment := assignment_of(editor.document):
            self.view.underlays.append(_paint_ranges)
            self.window.notices.show_notice(described_assignment(editor.document, assignment))

    def _before_command(self, name: str) -> None:
        self._undoes_in_assignment = name == "undo" and self._is_assigned()

    def _keep_assignment(self) -> None:
        """One undo too many must not begin to take back the editor's work."""
        was_undo, self._undoes_in_assignment = self._undoes_in_assignment, False
        if was_undo and not self._is_assigned():
            self.editor.session.redo()
            self.window.status.say("There is nothing more to undo: your own work starts here.")

    def _go_to_part(self) -> None:
        """To the start of the overlap and of her own part, in turn."""
        assignment = assignment_of(self.document)
        starts = [start for start, _ in assignment.ranges] if assignment else [0]
        self.editor.move_to(
            self.document.token_at(starts[-1] if self.editor.caret == starts[0] else starts[0])
        )

    def _own_name(self) -> str:
        return str(self.window.preferences.get("author") or login_name())

    def _name_session(self) -> None:
        assignment = assignment_of(self.document)
        self.editor.session.author = assignment.name if assignment else self._own_name()

    def _ask_name(self) -> None:
        question = "The name under which your decisions and notes are kept:"
        name, is_given = QInputDialog.getText(self.window, "Your name", question, text=self._own_name())
        if is_given:
            self.window.preferences.set("author", " ".join(name.split()))
            if self.has_document():
                self._name_session()
                self.window.status.say(f"In this project you work as {self.editor.session.author}.")

    def _hand_out(self) -> None:
        from app.operations.team_handing import hand_out
        from app.operations.team_merging import read_copy, saved_project
        from app.window.team.hand_out_dialog import HandOutDialog

        session = self.editor.session
        dialog = HandOutDialog(
            self.window,
            self.document,
            self.editor.selection,
            session.corpus.folder if session.corpus else None,
        )
        if dialog.exec():
            copy = read_copy(saved_project(session).path, session.book)
            arguments = copy, self.document.copy(), dialog.assignments(), dialog.folder(), session.author
            self.window.tasks.in_thread("Handing out", partial(hand_out, *arguments), self._report)
        dialog.deleteLater()

    def _report(self, paths: list[Path]) -> None:
        self.window.notices.show_notice(
            f"Written to {paths[0].parent}: {', '.join(path.name for path in paths)}. Give each annotator "
            "her file, which holds the text too. When they come back, choose Team > Merge."
        )
