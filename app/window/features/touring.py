"""A short tour that teaches the keys on the samples. Each step waits for its key."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature, always
from app.window.main_window import MainWindow
from app.window.panels.plain import plain_label
from corpus_io.folders import data_folder


class _Step(NamedTuple):
    command: str
    text: str  # {key} is the command's key


_BOOK = (
    _Step("next-span", "Tinted words are in another language. Press {key} to go to the first of them."),
    _Step("confirm", "A dashed line is the model's guess. This one is right: {key} confirms it and goes on."),
    _Step("label-language-it", "A letter gives the selection a language. Try {key} for Italian."),
    _Step("undo", "That was wrong, of course. {key} takes back anything, however long ago."),
    _Step("shrink-end", "{key} makes the span a word shorter, and the opposite arrow makes it longer."),
    _Step("remove", "{key} removes a span. For one that the model missed, select with Shift and the arrows."),
    _Step("palette", "Everything is saved as you go. {key} finds any other command by name, such as Export."),
)
_DICTIONARY = (
    _Step("next-span", "Each part of an entry is named below it, and its language above. {key} goes on."),
    _Step("label-structure-def", "A letter labels the selection, as the list on the right shows. Try {key}."),
    _Step("label-language-fr", "Shift and a letter gives a language. Try {key} for French."),
    _Step("undo", "{key} takes a change back. Press it twice."),
    _Step("confirm", "When an entry is right, {key} confirms it and goes on. The model learns from each."),
    _Step("palette", "Everything is saved as you go. {key} finds any other command by name, such as Export."),
)


class Touring(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._steps: tuple[_Step, ...] = ()
        self._number = 0
        self.text = plain_label()
        end = QPushButton("End the tour")
        end.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        end.clicked.connect(self._end)
        self.banner = QFrame()
        self.banner.setFrameShape(QFrame.Shape.StyledPanel)
        row = QHBoxLayout(self.banner)
        row.addWidget(self.text, 1)
        row.addWidget(end)
        self.banner.hide()
        window.column.insertWidget(0, self.banner)
        window.command_chosen.connect(self._on_command)

    def commands(self) -> Iterable[Command]:
        yield self.command("tour-book", "Tour of a book", "Help", lambda: self._begin("book"), always)
        yield self.command(
            "tour-dictionary", "Tour of a dictionary", "Help", lambda: self._begin("dictionary"), always
        )
        yield self.command("end-tour", "End the tour", "Help", self._end, lambda: bool(self._steps))

    def _begin(self, kind: str) -> None:
        self.window.preferences.set(f"has_toured_{kind}", False)
        self.window.run(f"sample-{kind}")

    def opened(self, editor: Editor) -> None:
        is_sample = editor.document.source.path.parent == data_folder() / "samples"
        if is_sample and not self.window.preferences.get(f"has_toured_{editor.document.kind}"):
            self._steps, self._number = _DICTIONARY if editor.is_dictionary else _BOOK, 0
            self._show_step()

    def closing(self) -> None:
        self._steps = ()
        self.banner.hide()

    def _end(self) -> None:
        self.window.preferences.set(f"has_toured_{self.document.kind}", True)
        self.closing()

    def _on_command(self, name: str) -> None:
        if self._steps and name == self._steps[self._number].command:
            self._number += 1
            self._show_step()

    def _show_step(self) -> None:
        # A scheme of the user's own may lack a step's label.
        while (
            self._number < len(self._steps) and self._steps[self._number].command not in self.window.commands
        ):
            self._number += 1
        if self._number == len(self._steps):
            self._end()
            return
        command, text = self._steps[self._number]
        self.text.setText(
            f"{self._number + 1} of {len(self._steps)}.  {text.format(key=self.window.key_of(command))}"
        )
        self.banner.show()
