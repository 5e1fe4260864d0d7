"""The concordance: searching, and keeping what is shown true."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from app.operations.corpus.changing import tables_of
from app.operations.corpus.concordance import Groups, Query, find_spans
from app.operations.corpus.folded_text import FoldedText, context_in, stored_text
from app.operations.corpus.text_search import MOST_HITS, TextSearch
from app.window.commands import Command
from app.window.corpus.library import PANEL_SHARE, Library
from app.window.corpus.stream import Stream, Work
from app.window.corpus.wording import counted
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.corrections import layers_of
from corpus_io.errors import UserError
from corpus_io.languages import name_of
from corpus_io.scheme import Label

if TYPE_CHECKING:
    from app.window.corpus.concordance_panel import ConcordancePanel

_TYPING_MILLISECONDS = 60
_FOLLOWING_MILLISECONDS = 1_200


class Found(NamedTuple):
    asked: tuple[Query, bool]  # and whether of the whole corpus
    groups: Groups
    note: str
    is_whole: bool = True


class Concordance(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.dock = window.add_panel("Concordance", QWidget(), Qt.DockWidgetArea.BottomDockWidgetArea)
        self.panel: ConcordancePanel | None = None
        self.shown: Found | None = None
        self._text_search: TextSearch | None = None
        self._stored_text = lru_cache(16)(stored_text)
        self._stream = Stream(self)
        self._stream.result.connect(self._show)
        self._stream.ended.connect(self._on_end)
        self._waiting = QTimer(self, singleShot=True)
        self._waiting.timeout.connect(lambda: window.attempt(self._search))
        self._following = QTimer(self, singleShot=True, interval=_FOLLOWING_MILLISECONDS)
        self._following.timeout.connect(self._take_news)

    @property
    def library(self) -> Library:
        return self.window.feature(Library)

    @property
    def is_idle(self) -> bool:
        return not (self._stream.is_running or self._waiting.isActive())

    @property
    def asked(self) -> tuple[Query, bool] | None:
        form = self.panel and self.panel.form
        return (form.query, form.is_whole_corpus and self.library.has_corpus()) if form else None

    def commands(self) -> Iterable[Command]:
        yield self.command(
            "concordance", "Concordance", "Corpus", self._toggle, checked=self.dock.isVisible, group=True
        )

    def opened(self, editor: Editor) -> None:
        editor.changed.connect(self._follow)
        editor.edited.connect(lambda _: self._search_soon(_TYPING_MILLISECONDS))
        self._search_soon(0)

    def closing(self) -> None:
        self._waiting.stop()
        self._stream.stop()

    def _reset(self) -> None:
        self.dock.hide()
        self.shown = self._text_search = None
        self._stored_text.cache_clear()

    def _build(self) -> "ConcordancePanel":
        from app.window.corpus.concordance_panel import ConcordancePanel, Lookups
        from app.window.corpus.judging import Judging

        lookups = Lookups(self._label, self._title, self._context)
        panel = ConcordancePanel(lookups, self.window.feature(Judging).on_key)
        panel.form.changed.connect(lambda: self._search_soon(_TYPING_MILLISECONDS))
        panel.form.field.returnPressed.connect(panel.group_list.setFocus)
        panel.chosen.connect(
            lambda book, *place: self.window.attempt(lambda: self.library.open_book(book, place))
        )
        self.library.switched.connect(self._reset)
        self.library.index_changed.connect(self._follow)
        self.dock.setWidget(panel)
        return panel

    def _toggle(self) -> None:
        """From the text it leads back to the list, from there to the field, and from there it closes."""
        panel = self.panel = self.panel or self._build()
        if self.window.focusWidget() is panel.form.field and not self.dock.isHidden():
            self.dock.hide()
            self.view.setFocus()
            return
        comes_back = not self.dock.isHidden() and not panel.isAncestorOf(self.window.focusWidget())
        self.window.show_below(self.dock, PANEL_SHARE)
        if not self.shown:
            panel.clear()
        (panel.active_list if comes_back else panel.form.field).setFocus()
        panel.form.field.selectAll()
        key = self.window.key_of
        panel.hints.set_text(
            f"Enter: go there     {key('confirm-span')}: accept     a label's key: relabel     "
            f"{key('remove')}: reject     Left, Right: groups or single places     {key('undo')}: undo"
        )
        self._search()

    # Searching

    def _follow(self) -> None:
        if not self.dock.isHidden() and not self._following.isActive():
            self._following.start()

    def _take_news(self) -> None:
        """New predictions must not break off a search, or take a choice of many rows away."""
        if self.is_idle and self.panel and len(self.panel.active_list.selected()) <= 1:
            self._search_soon(0)
        else:
            self._follow()

    def _search_soon(self, milliseconds: int) -> None:
        if not self.dock.isHidden():
            self._waiting.start(milliseconds)

    def _search(self) -> None:
        if work := self._work():
            self._stream.start(work)

    def search_at_once(self) -> None:
        """So that the next key meets the lists as they now are."""
        self._stream.stop()
        if work := self._work():
            *_, found = work(threading.Event())
            self._show(found)

    def _work(self) -> Work | None:
        self._waiting.stop()
        self._following.stop()
        if not self.panel or not self.has_document():
            return None
        self.panel.form.offer(self._labels())
        self.panel.form.scope.setVisible(self.library.has_corpus())
        self.panel.place_list.setColumnHidden(0, not self.library.has_corpus())
        if not (asked := self.asked):
            return None
        (query, whole_corpus), session, own = asked, self.editor.session, self.library.own
        tables, own_table, vocabulary = (
            tables_of(session, None, whole_corpus=whole_corpus),
            own.table,
            own.vocabulary,
        )
        corpus, open_book = session.corpus, session.book
        missing = len(corpus.books) - len(corpus.problems) - len(tables) if corpus and whole_corpus else 0
        note = f"; {counted(missing, 'book')} not tagged yet" * (missing > 0)
        if query.in_all_text and (not self._text_search or self._text_search.needle != query.needle):
            self._text_search = TextSearch(query.needle, vocabulary, corpus.path if corpus else None)
        search, own_text = self._text_search, own.text if query.in_all_text else None

        def work(stop: threading.Event) -> Iterator[Found]:
            tables[open_book] = own_table()
            if not (search and own_text):
                yield Found(asked, find_spans(query, tables, vocabulary), note)
                return

            def text_of(book: int) -> FoldedText:
                return stored_text(corpus.path, book) if corpus and book != open_book else own_text()

            for groups, done in search.run(query, tables, text_of, stop):
                cut = f"; the search stops at {MOST_HITS:,} places" * search.is_cut_short
                is_whole = done == len(tables)
                yield Found(asked, groups, note + cut if is_whole else f"; searching book {done}…", is_whole)

        return work

    def _show(self, found: Found) -> None:
        if self.panel:
            is_same = self.shown is not None and self.shown.asked == found.asked
            is_watched = (
                self.panel.group_list.current > 0 or self.panel.form.field is not self.window.focusWidget()
            )
            self.panel.show_groups(
                found.groups, self.library.own.vocabulary, keep_place=is_same and is_watched
            )
            self.shown, places = found, len(found.groups.rows)
            total = (
                f"{counted(places, 'place')} in {counted(len(found.groups.sizes), 'group')}"
                if places
                else "Nothing found"
            )
            self.panel.form.found.set_text(total + found.note)

    def _on_end(self, error: str) -> None:
        if error and self.panel:
            self.shown = None
            self.panel.clear()
            self.panel.form.found.set_text(error)

    # What the lists ask

    def _labels(self) -> list[Label]:
        labels = [label for layer in layers_of(self.document) for label in self.editor.scheme.of_layer(layer)]
        known = {label.name for label in labels}
        elsewhere = self.library.own.vocabulary.labels.values[1:] if self.library.has_corpus() else []
        return labels + [self._label("", name) for name in elsewhere if name not in known]

    def _label(self, layer: str, name: str) -> Label:
        found = self.editor.scheme.find(layer, name) if self.has_document() else None
        return found or Label(layer, name, name_of(name), colour="#888888")

    def _title(self, book: int) -> str:
        if corpus := self.library.corpus:
            facts = corpus.facts[book]
            return f"{facts.year} {facts.author.partition(',')[0] or facts.title}".strip()
        return self.document.title if self.has_document() else ""

    def _context(self, book: int, start: int, end: int) -> tuple[str, str]:
        with suppress(UserError):
            if book == self.editor.session.book:
                return context_in(self.document, start, end)
            if corpus := self.library.corpus:
                return self._stored_text(corpus.path, book).around(start, end)
        return "", ""
