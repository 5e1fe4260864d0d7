"""Work a real window by key events, as a user would. Tests and benchmarks share this."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.window.features.predicting import Predicting

PATIENCE = 120  # seconds


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        QApplication.processEvents()
        time.sleep(0.002)  # unlike QTest.qWait, this lets other threads run


class Driver:
    def __init__(self, window):
        self.window = window

    @property
    def editor(self):
        return self.window.view.editor

    @property
    def document(self):
        return self.editor.document

    @property
    def selected(self):
        return self.document.text_of(*self.editor.selection)

    @property
    def message(self):
        return self.window.status.line.text

    @property
    def notices(self):
        return " ".join(self.window.notices.shown)

    def spans(self, layer="language"):
        return [(self.document.text[s.start : s.end], s.label) for s in self.document.spans(layer)]

    def _target(self):
        top = QApplication.activeModalWidget() or self.window
        return top.focusWidget() or top

    def press(self, *keys):
        """Keys as the key map writes them, such as "Ctrl+Z"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for character in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click,
                self._target(),
                Qt.Key.Key_unknown,
                character,
                Qt.KeyboardModifier.NoModifier,
            )

    def through_dialogs(self, action, *steps):
        """Do something that opens modal dialogs. Each step is called with the next dialog, and answers it."""
        waiting, failures, seen = list(steps), [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog and dialog not in seen[-1:]:
                seen.append(dialog)
                QTimer.singleShot(0, lambda: answer(dialog))

        def answer(dialog):
            try:
                assert waiting, f"an unexpected dialog: {dialog.windowTitle()}"
                waiting.pop(0)(dialog)
            except Exception as failure:
                failures.append(failure)
                dialog.reject()

        timer = QTimer(interval=5, timeout=look)
        timer.start()
        action()
        timer.stop()
        if failures:
            raise failures[0]
        assert not waiting, "a dialog never opened"

    def picking(self, text):
        """A step that chooses from a picker."""

        def step(_dialog):
            self.type(text)
            self.press("Return")

        return step

    def command(self, title, *steps):
        """Run a command through the palette."""
        self.through_dialogs(lambda: self.press("Ctrl+K"), self.picking(title), *steps)

    def find(self, text):
        self.press("Ctrl+Home", "Ctrl+F")
        self.type(text)
        self.press("Escape")

    def export(self, target, *keys):
        def fill(dialog):
            self.press(*keys)
            dialog.file.setFocus()
            self.press("Ctrl+A")
            self.type(str(target))
            self.press("Return")

        self.through_dialogs(lambda: self.press("Ctrl+E"), fill)
        wait_until(lambda: not self.window.tasks.running)

    def open(self, path, *, settle=True):
        self.window.open_paths([path])
        wait_until(lambda: not self.window.tasks.running)
        if settle:
            self.settle()
        return self

    def settle(self):
        """Wait for all background work, the model's included."""
        predicting = [feature for feature in self.window.features if isinstance(feature, Predicting)]
        wait_until(lambda: not self.window.tasks.running and all(each.is_idle for each in predicting))
