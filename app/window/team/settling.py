"""The queue of conflicts: each shows its versions with their authors, and a key takes one."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QDockWidget, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from app.window.panels.plain import tooltip
from app.window.team import wording
from app.window.text.painting import BlockPainter
from app.window.theme import label_ink
from corpus_io.errors import UserError
from corpus_io.team.conflicts import CONFLICT, Conflict, conflicts_in_text, open_conflicts, settle

_KEYED_VERSIONS = 9
_DELAY_MILLISECONDS = 150  # the key is painted first
_COLOUR = "#d62728"


def _paint_conflicts(block: BlockPainter) -> None:
    document = block.editor.document
    if CONFLICT in document.layers:
        block.painter.setPen(QPen(label_ink(block.theme, _COLOUR), 1.5, Qt.PenStyle.DashLine))
        block.painter.setBrush(QColor(block.theme.warning))
        for conflict in conflicts_in_text(document, *document.token_range(block.start, block.end)):
            for box in block.boxes(conflict.start, conflict.end):
                block.painter.drawRect(block.rectangle(box).adjusted(-1, -1, 1, -1))
        block.painter.setBrush(Qt.BrushStyle.NoBrush)


class Settling(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._queue: list[Conflict] | None = None  # None when it has to be read again
        self._built: tuple[QDockWidget, QTreeWidget] | None = None
        self.shown: Conflict | None = None
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._delay.timeout.connect(self._follow)

    def commands(self) -> Iterable[Command]:
        yield self.command("next-conflict", "Next conflict", "Team", self._next)
        for number in range(1, _KEYED_VERSIONS + 1):
            take = partial(self._take, number - 1)
            yield self.command(
                f"take-version-{number}",
                f"Take version {number}",
                "Team/Settle",
                take,
                partial(self._has, number),
            )

    def opened(self, editor: Editor) -> None:
        self.view.underlays.append(_paint_conflicts)
        editor.edited.connect(self._on_edit)
        editor.moved.connect(self._on_move)
        if self.queue:
            key = self.window.key_of("next-conflict")
            self.window.notices.show_notice(
                f"{len(self.queue):,} conflict(s) are open. {key} goes to the next."
            )

    def closing(self) -> None:
        self._delay.stop()
        self._queue = None
        self._show(None)

    @property
    def queue(self) -> list[Conflict]:
        if self._queue is None:
            self._queue = open_conflicts(self.document)
        return self._queue

    def _is_shown(self) -> bool:
        return bool(self._built and not self._built[0].isHidden())

    def _has(self, number: int) -> bool:
        """The number after the last version keeps what stands there."""
        return self._is_shown() and bool(self.shown and number <= len(self.shown.versions) + 1)

    def _on_edit(self) -> None:
        self._queue = None
        self._on_move()

    def _on_move(self) -> None:
        if self._is_shown():
            self._delay.start()

    def _follow(self) -> None:
        """To the conflict under the selection. One that was settled by hand gives way to the next."""
        start, end = self.document.extent(*self.editor.selection)
        here = (each for each in self.queue if each.start < end and start < each.end)
        if not (self.shown and self.shown.setting and self.shown in self.queue):
            self._show(next(here, self.shown if self.shown in self.queue else self._after(start)))

    def _after(self, offset: int) -> Conflict | None:
        place = bisect_right(self.queue, offset, key=lambda each: each.start)
        return self.queue[place % len(self.queue)] if self.queue else None

    def _next(self) -> None:
        if not self.queue:
            raise UserError("There is no open conflict.")
        start = self.document.extent(*self.editor.selection)[0]
        if (
            self._is_shown()
            and self.shown in self.queue
            and (self.shown.setting or self.shown.start == start)
        ):
            self._go_to(self.queue[(self.queue.index(self.shown) + 1) % len(self.queue)])
        else:
            self._go_to(self.queue[0] if not self._is_shown() else self._after(start - 1))

    def _go_to(self, conflict: Conflict | None) -> None:
        self._show(conflict)
        if conflict and not conflict.setting:
            self.editor.select_characters(conflict.start, conflict.end)
        self._delay.stop()
        self.view.setFocus()

    def _take(self, number: int) -> None:
        if self._delay.isActive():
            self._follow()
        conflict, queue = self.shown, self.queue
        if not conflict or number > len(conflict.versions):
            raise UserError("There is no such version here.")
        self.editor.apply(settle(self.document, conflict, [*conflict.versions, None][number]))
        place = queue.index(conflict)
        self._queue = queue[:place] + queue[place + 1 :]
        self._go_to(self.queue[place % len(self.queue)] if self.queue else None)
        if not self.queue:
            self.window.status.say("That was the last conflict.")

    def _widgets(self) -> tuple[QDockWidget, QTreeWidget]:
        if not self._built:
            rows = QTreeWidget()
            rows.setRootIsDecorated(False)
            rows.setHeaderLabels(["Key", "Who", "Version"])
            rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            rows.setFrameShape(QFrame.Shape.NoFrame)
            rows.setAccessibleName("Versions")
            rows.itemActivated.connect(
                lambda item: self.window.attempt(partial(self._take, rows.indexOfTopLevelItem(item)))
            )
            self._built = (
                self.window.add_panel("Conflicts", rows, Qt.DockWidgetArea.BottomDockWidgetArea),
                rows,
            )
        return self._built

    def _show(self, conflict: Conflict | None) -> None:
        self.shown = conflict
        if not conflict:
            if self._built:
                self._built[0].hide()
            return
        dock, rows = self._widgets()
        lines = [
            (", ".join(each.authors), wording.described_version(self.editor, conflict, each))
            for each in conflict.versions
        ]
        rows.clear()
        for number, line in enumerate(
            [*lines, ("You", "Keep what stands there now, after any correction of yours")], 1
        ):
            key = self.window.key_of(f"take-version-{number}") if number <= _KEYED_VERSIONS else ""
            item = QTreeWidgetItem(rows, [f"{key}   ", f"{line[0]}   ", line[1]])
            item.setToolTip(2, tooltip(line[1]))
        place = f"Conflict {self.queue.index(conflict) + 1:,} of {len(self.queue):,}"
        dock.setWindowTitle(
            f"{place}: {wording.subject(conflict)}. {self.window.key_of('next-conflict')} skips it"
        )
        self.window.show_below(dock, 0.2)
