"""The measures of Liu and Smith for the selection, the book and the corpus."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from app.window.analysis.figures import Subject
from app.window.commands import Command
from app.window.editor import Editor
from app.window.main_window import MainWindow
from corpus_io.layer import LANGUAGE

if TYPE_CHECKING:
    from app.operations.corpus.counting import BookCounts
    from app.window.analysis.page import Page
    from app.window.analysis.survey import Survey


class Measures(Subject):
    title = "Measures of code-switching"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._surveying = self.job(self._survey_all)

    def commands(self) -> Iterable[Command]:
        yield self.command("measures", self.title, "Model", self.toggle, checked=self.is_shown)

    def opened(self, editor: Editor) -> None:
        super().opened(editor)
        editor.changed.connect(self.go_stale)

    def forget(self) -> None:
        self._survey: Survey | None = None
        self._books: list[BookCounts] = []

    def prepare(self) -> None:
        self._surveying.start()

    def _survey_all(self) -> None:
        from app.window.analysis.survey import survey

        work = partial(survey, self.document.copy(), self.editor.selection)
        self.window.tasks.in_thread("Measuring", work, self._keep_survey)
        self.repeat_when_labelled(self._surveying)
        session = self.editor.session
        if session.corpus:
            from app.operations.corpus.counting import count_books

            session.store_state()
            self.window.tasks.in_process("Counting", count_books, (session.corpus.path,), self._keep_books)

    def _keep_survey(self, survey: "Survey") -> None:
        self._survey = survey
        self.redraw()

    def _keep_books(self, books: "list[BookCounts]") -> None:
        self._books = books
        self.redraw()

    def pages(self) -> "list[Page]":
        from app.window.analysis.measure_pages import MeasurePages

        corpus = self.editor.session.corpus
        pages = MeasurePages(self._surveying, lambda code: self.editor.label(LANGUAGE, code).colour)
        return pages.all(self._survey, self._books, len(corpus.books) if corpus else 0)
