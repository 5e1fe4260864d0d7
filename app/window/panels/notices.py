"""Messages above the text that stay until they are dismissed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from app.window.panels.plain import plain_label

Action = Callable[[], object]
_MOST_SHOWN = 3


class Notices(QWidget):
    def __init__(self, attempt: Callable[[Action], None]) -> None:
        super().__init__()
        self._attempt = attempt
        self.shown: dict[str, QFrame] = {}
        self._success = ""
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(1)

    def set_colours(self, warning: str, success: str) -> None:
        self.setStyleSheet(f"#notice {{ background: {warning}; }} #success {{ background: {success}; }}")

    def show_success(self, text: str) -> None:
        """Good news replaces the last good news."""
        self.remove(self._success)
        self._success = text
        self.show_notice(text)

    def show_notice(self, text: str, *actions: tuple[str, Action]) -> None:
        """Mark a letter of an action's title with &, and Alt with that letter chooses it."""
        if text in self.shown:
            return
        if len(self.shown) == _MOST_SHOWN:
            self.remove(next(iter(self.shown)))
        frame = self.shown[text] = QFrame()
        frame.setObjectName("success" if text == self._success else "notice")
        row = QHBoxLayout(frame)
        row.setContentsMargins(12, 6, 6, 6)
        label = plain_label(text)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        row.addWidget(label, 1)
        for title, action in actions:
            button = QPushButton(title)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(partial(self._choose, text, action))
            row.addWidget(button)
        close = QToolButton(autoRaise=True)
        close.setText("✕")
        close.setToolTip("Dismiss (Esc)")
        close.setAccessibleName("Dismiss")
        close.clicked.connect(partial(self._choose, text, lambda: None))
        row.addWidget(close)
        self._rows.addWidget(frame)

    def _choose(self, text: str, action: Action, _checked: bool = False) -> None:
        self.remove(text)
        self._attempt(action)

    def remove(self, text: str) -> None:
        if frame := self.shown.pop(text, None):
            frame.hide()
            frame.deleteLater()

    def dismiss(self) -> None:
        self.remove(next(reversed(self.shown), ""))

    def clear(self) -> None:
        while self.shown:
            self.dismiss()
