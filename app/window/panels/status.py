"""The status bar: what is selected, what is running, and where the work is saved."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from app.window.panels.plain import OneLine
from models.progress import Progress

_MESSAGE_MILLISECONDS = 6_000


class Status(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.line = OneLine(300)
        self.place = OneLine(330, Qt.AlignmentFlag.AlignRight)
        self.encoding = OneLine(84, Qt.AlignmentFlag.AlignRight)
        self._description = ""
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MILLISECONDS)
        self._message_timer.timeout.connect(self._end_message)
        self._has_message = False
        self._running: dict[object, tuple[Progress, Callable[[], object]]] = {}
        self._activity = OneLine(190, Qt.AlignmentFlag.AlignRight)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(110, 10)
        self._cancel = QToolButton(autoRaise=True)
        self._cancel.setText("Cancel")
        self._cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cancel.clicked.connect(self.cancel_latest)
        self.addWidget(self.line, 1)
        for widget in (self._activity, self._bar, self._cancel, self.place, self.encoding):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.sizeHint().height())
        self._refresh_progress()

    def describe(self, text: str, *, moved: bool = True) -> None:
        """What is selected. It ends a message only when the user has moved."""
        self._description = text
        if moved:
            self._announce(text)
        if moved or not self._has_message:
            self._end_message()

    def say(self, message: str, *, lasting: bool = False) -> None:
        """A lasting message has no time limit."""
        self.line.set_text(message)
        self._has_message = True
        self._message_timer.stop() if lasting else self._message_timer.start()
        self._announce(message)

    def end_lasting_message(self) -> None:
        if not self._message_timer.isActive():
            self._end_message()

    def _end_message(self) -> None:
        self._message_timer.stop()
        self._has_message = False
        self.line.set_text(self._description)

    def _announce(self, text: str) -> None:
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def show_progress(self, owner: object, progress: Progress, cancel: Callable[[], object]) -> None:
        self._running[owner] = progress, cancel
        self._refresh_progress()

    def end_progress(self, owner: object) -> None:
        self._running.pop(owner, None)
        self._refresh_progress()

    def cancel_latest(self) -> None:
        for _, cancel in list(self._running.values())[-1:]:
            cancel()

    def _refresh_progress(self) -> None:
        for widget in (self._activity, self._bar, self._cancel):
            widget.setVisible(self.is_busy)
        for progress, _ in list(self._running.values())[-1:]:
            self._activity.set_text(f"{progress.text}…")
            self._bar.setRange(0, progress.total)
            self._bar.setValue(min(progress.done, progress.total))
