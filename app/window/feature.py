"""The base of each subject that the window has commands for."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from app.window.commands import Command
from app.window.editor import Editor
from app.window.text.view import TextView
from corpus_io.document import Document
from corpus_io.errors import UserError

if TYPE_CHECKING:
    from app.window.main_window import MainWindow


class Feature(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window

    def commands(self) -> Iterable[Command]:
        """Asked again whenever the document or its scheme changes."""
        return ()

    def opened(self, editor: Editor) -> None:
        """A document is now shown. The editor's signals end with it."""

    def closing(self) -> None:
        """The document is about to be closed."""

    def may_close(self) -> bool:
        return True

    def shut_down(self) -> None:
        """The window is about to be closed."""

    @property
    def editor(self) -> Editor:
        return self.view.editor

    @property
    def view(self) -> TextView:
        if not self.window.view:
            raise UserError("Open a book or a dictionary first.")
        return self.window.view

    @property
    def document(self) -> Document:
        return self.editor.document

    def has_document(self) -> bool:
        return self.window.view is not None

    def has_book(self) -> bool:
        return self.has_document() and not self.editor.is_dictionary

    def has_dictionary(self) -> bool:
        return self.has_document() and self.editor.is_dictionary

    def command(
        self,
        name: str,
        title: str,
        menu: str,
        run: Callable[[], object],
        when: Callable[[], bool] | None = None,
        *,
        checked: Callable[[], bool] | None = None,
        group: bool = False,
    ) -> Command:
        """A command that, unless `when` says otherwise, needs an open document."""
        return Command(name, title, menu, run, when or self.has_document, checked, opens_group=group)


def always() -> bool:
    return True
