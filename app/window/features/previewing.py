"""The current entry as formatted text and as TEI, beside the text."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTabWidget, QTextEdit

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.features.viewing import Viewing
from app.window.main_window import MainWindow
from corpus_io.errors import UserError
from corpus_io.layer import LAYOUT, Layout

_DELAY_MILLISECONDS = 60  # the key is painted first
_MOST_TOKENS = 600
_TEXT_SIZE = 17  # pixels


class Previewing(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.formatted = QTextEdit(readOnly=True)
        self.tei = QPlainTextEdit(readOnly=True)
        self.tei.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.tabs = QTabWidget(documentMode=True)
        for title, widget in (("Formatted", self.formatted), ("TEI Lex-0", self.tei)):
            widget.setFrameShape(QFrame.Shape.NoFrame)
            widget.setAccessibleName(f"Entry, {title}")
            self.tabs.addTab(widget, title)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dock = window.add_panel("Entry", self.tabs, Qt.DockWidgetArea.RightDockWidgetArea)
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._delay.timeout.connect(self._refresh)
        self._shown = ("", "")
        self.dock.visibilityChanged.connect(self._schedule)

    def commands(self) -> Iterable[Command]:
        viewing = self.window.feature(Viewing)
        toggle = partial(viewing.toggle_panel, self.dock)
        yield self.command(
            "show-entry", "Show the entry", "View", toggle, self.has_dictionary, checked=self.dock.isVisible
        )
        yield self.command(
            "entry-as-tei", "Entry as TEI, or formatted", "View", self._flip, self.has_dictionary
        )

    def _flip(self) -> None:
        self.dock.show()
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())

    def opened(self, editor: Editor) -> None:
        editor.moved.connect(self._schedule)
        editor.changed.connect(self._schedule)
        editor.edited.connect(lambda edit: None if edit else self._show_if_dictionary())
        self._show_if_dictionary()

    def _show_if_dictionary(self) -> None:
        font = QFont(self.view.typography.font)  # its family suits the text's script
        font.setPixelSize(_TEXT_SIZE)
        self.formatted.setFont(font)
        self.dock.setVisible(self.editor.is_dictionary)
        docks = [self.window.feature(Viewing).docks["legend"], self.dock]
        self.window.resizeDocks(docks, [3, 2], Qt.Orientation.Vertical)

    def closing(self) -> None:
        self.dock.hide()
        self._delay.stop()

    def _schedule(self) -> None:
        if not self.dock.isHidden() and not self._delay.isActive():
            self._delay.start()

    def _refresh(self) -> None:
        from corpus_io.dictionary.preview import preview

        first, last = self.editor.passage
        shown = ("", "")
        if self.document.layer(LAYOUT).name_at(first) == Layout.ENTRY:
            try:
                shown = preview(self.document, first, min(last, first + _MOST_TOKENS))
            except UserError as error:
                shown = ("", str(error))
        if last - first > _MOST_TOKENS and shown[0]:
            shown = (f"{shown[0]}<p>…</p>", f"{shown[1]}\n<!-- The entry goes on. -->")
        if shown != self._shown:
            self._shown = shown
            self.formatted.setHtml(shown[0])
            self.tei.setPlainText(shown[1].strip())
