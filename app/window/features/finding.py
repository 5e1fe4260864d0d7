"""The find bar."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from app.operations.searching import Search
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from app.window.panels.plain import plain_label
from app.window.tasks import UNSEEN

_TYPING_MILLISECONDS = 200
_MOST_COUNTED = 1000
_ADVICE = "Enter: next   Shift+Enter: previous   Esc: back to the text"


class _FindBar(QWidget):
    def __init__(self, finding: "Finding") -> None:
        super().__init__()
        self._finding = finding
        self.field = QLineEdit(
            placeholderText="Find (long s, uͤ and hyphenation do not matter)", maxLength=200
        )
        self.field.setAccessibleName("Find")
        self.result = plain_label(_ADVICE, wrap=False, faint=True)
        row = QHBoxLayout(self)
        row.addWidget(self.field, 1)
        row.addWidget(self.result)
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finding.go_on(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            return
        if event.key() == Qt.Key.Key_Escape:
            self._finding.leave()
        event.ignore()


class Finding(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.bar = _FindBar(self)
        window.column.addWidget(self.bar)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(lambda: self._find(min(self.editor.anchor, self.editor.caret), 1))
        self.bar.field.textEdited.connect(lambda: self._typing.start())
        self._counted, self._starts = "", list[int]()

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(self._forget_count)

    def _forget_count(self) -> None:
        if self._counted:
            self._counted = ""
            self.bar.result.setText(_ADVICE)

    def commands(self) -> Iterable[Command]:
        yield self.command("find", "Find…", "Go", self._show)
        yield self.command("find-next", "Find next", "Go", partial(self.go_on, 1))
        yield self.command("find-previous", "Find previous", "Go", partial(self.go_on, -1))

    def _show(self) -> None:
        self.bar.show()
        self.bar.field.selectAll()
        self.bar.field.setFocus()
        if query := self.bar.field.text().strip():
            self._count(query, Search(self.document, query))

    def go_on(self, step: int) -> None:
        start, end = self.document.extent(*self.editor.selection)
        is_new = self._typing.isActive()
        self._find(end if step > 0 and not is_new else start, step)

    def leave(self) -> None:
        if self._typing.isActive():
            self.go_on(1)
        self.bar.hide()

    def _find(self, offset: int, step: int) -> None:
        self._typing.stop()
        query = self.bar.field.text().strip()
        search = Search(self.document, query)
        found = search.nearest(offset, step) if query else None
        self.bar.result.setText("Not found" if query and not found else _ADVICE)
        if not found:
            if not self.bar.isVisible():
                self._show()
            return
        self.editor.select(*found)
        self._count(query, search)

    def _count(self, query: str, search: Search) -> None:
        if query != self._counted and self.bar.isVisible():
            self._counted, self._starts = query, []
            count = partial(search.starts, _MOST_COUNTED + 1)
            self.window.tasks.in_thread(UNSEEN, count, partial(self._keep_count, query))
        self._show_count()

    def _keep_count(self, query: str, starts: list[int]) -> None:
        if query == self._counted:
            self._starts = starts
            self._show_count()

    def _show_count(self) -> None:
        if self._counted == self.bar.field.text().strip() and (total := len(self._starts)):
            extent = self.document.extent(*self.editor.selection)
            before, through = (bisect_left(self._starts, edge) for edge in extent)
            count = f"{before + 1} of {total}" if before < through else f"{total} found"
            if total > _MOST_COUNTED:
                count = f"Over {_MOST_COUNTED:,}"
            self.bar.result.setText(f"{count}   {_ADVICE}")

    def closing(self) -> None:
        self._typing.stop()
        self._counted = ""
        self.bar.result.setText(_ADVICE)
        self.bar.hide()
