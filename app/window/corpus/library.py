"""The books of a corpus: listing them, and going from one to another."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from app.operations.corpus.changing import tables_of
from app.operations.corpus.corpus import Corpus
from app.operations.corpus.span_table import SpanTable
from app.operations.session import Session
from app.window.commands import Command
from app.window.corpus.open_book import OpenBook
from app.window.corpus.stream import Stream
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.errors import UserError

if TYPE_CHECKING:
    from app.window.corpus.library_panel import LibraryPanel

_REFRESH_MILLISECONDS = 700
PANEL_SHARE = 0.47  # of the window's height


class Library(Feature):
    switched = Signal()  # to another corpus or a single file, or to nothing
    index_changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.corpus: Corpus | None = None
        self.own: OpenBook
        self.panel: LibraryPanel | None = None
        self.dock = window.add_panel("Library", QWidget(), Qt.DockWidgetArea.BottomDockWidgetArea)
        self._wanted = 0
        self._refreshing = QTimer(self, singleShot=True, interval=_REFRESH_MILLISECONDS)
        self._refreshing.timeout.connect(self._refresh)
        self._counting = Stream(self)
        self._counting.result.connect(lambda own: window.attempt(lambda: self._show_tables(own)))
        self.index_changed.connect(self._on_change)
        window.command_finished.connect(self._notice_leaving)

    @property
    def is_idle(self) -> bool:
        from app.window.corpus.tagging import CorpusTagging

        is_busy = self._refreshing.isActive() or self._counting.is_running
        return not (is_busy or self.window.feature(CorpusTagging).is_busy)

    def has_corpus(self) -> bool:
        return self.has_document() and self.editor.session.corpus is not None

    def commands(self) -> Iterable[Command]:
        when = self.has_corpus
        yield self.command("library", "Library", "Corpus", self._toggle, when, checked=self.dock.isVisible)
        yield self.command("next-book", "Next book", "Corpus", partial(self._step, 1), when)
        yield self.command("previous-book", "Previous book", "Corpus", partial(self._step, -1), when)

    def opened(self, editor: Editor) -> None:
        session = editor.session
        self.own, self._wanted = OpenBook(editor), session.book
        editor.changed.connect(self._on_change)
        if session.corpus:
            session.corpus.set_open(session.book)
        if not session.corpus or session.corpus is not self.corpus:
            self._switch(session.corpus)
        self._refresh()

    def closing(self) -> None:
        self._refreshing.stop()
        self._counting.stop()
        QTimer.singleShot(0, self, lambda: None if self.has_document() else self._switch(None))

    def _notice_leaving(self) -> None:
        """A book can be taken out of its corpus, into a project of its own."""
        if self.corpus and self.has_document() and not self.has_corpus():
            self.own = OpenBook(self.editor)
            self._switch(None)

    def _switch(self, corpus: Corpus | None) -> None:
        self.corpus = corpus
        self.dock.hide()
        if self.panel:
            self.panel.deleteLater()
        self.panel = None
        if corpus:
            from app.window.corpus.library_panel import LibraryPanel

            self.panel = LibraryPanel(corpus)
            self.panel.chosen.connect(lambda book: self.window.attempt(lambda: self.open_book(book)))
            self.dock.setWidget(self.panel)
            self.panel.show_tables(corpus.tables, self._wanted)
            self.window.show_below(self.dock, PANEL_SHARE)
        self.switched.emit()

    def _toggle(self) -> None:
        if self.dock.isAncestorOf(self.window.focusWidget()):
            self.dock.hide()
            self.view.setFocus()
        elif self.panel:
            self.window.show_below(self.dock, PANEL_SHARE)
            self.panel.setFocus()
            self._refresh()

    def _on_change(self) -> None:
        if not self.dock.isHidden() and not self._refreshing.isActive():
            self._refreshing.start()

    def _refresh(self) -> None:
        if self.has_corpus() and not self.dock.isHidden():
            table = self.own.table
            self._counting.start(lambda _: iter([table()]))

    def _show_tables(self, own: SpanTable) -> None:
        if self.panel and self.has_corpus():
            session = self.editor.session
            self.panel.show_tables(tables_of(session, own, whole_corpus=True), session.book)

    # Going to a book

    def _step(self, step: int) -> None:
        """In the order of the library, as it is sorted and narrowed."""
        if not (self.corpus and self.panel):
            return
        order = self.panel.order if self._wanted in self.panel.order else list(self.corpus.books)
        books = [book for book in order if book not in self.corpus.problems or book == self._wanted]
        place = books.index(self._wanted) + step
        if not 0 <= place < len(books):
            raise UserError(f"This is the {'last' if step > 0 else 'first'} book of the library.")
        self.open_book(books[place])

    def open_book(self, book: int, place: tuple[int, int] | None = None) -> None:
        """`place` is a range of characters to select."""
        self._wanted, corpus = book, self.editor.session.corpus
        if book == self.editor.session.book:
            self._go_to(place)
        elif corpus:
            corpus.set_open(self.editor.session.book, book)
            load = partial(Session.in_corpus, corpus, book)
            self.window.tasks.in_thread("Opening the book", load, partial(self._show, place))

    def _show(self, place: tuple[int, int] | None, session: Session) -> None:
        is_wanted = self.has_corpus() and (session.corpus, session.book) == (self.corpus, self._wanted)
        if session.project and (not is_wanted or session.project.is_changed_elsewhere):
            session.project.close()
            if is_wanted:  # it was edited while it was being read
                self.open_book(session.book, place)
            return
        self.window.show_session(session)
        if self.editor.session is session:
            self._go_to(place)

    def _go_to(self, place: tuple[int, int] | None) -> None:
        if place:
            self.editor.select_characters(*place)
        self.view.setFocus()
