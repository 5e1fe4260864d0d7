"""Tag and index the books of a corpus in the background."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QTimer

from app.operations.corpus.corpus import Done
from app.window.commands import Command
from app.window.corpus.library import Library
from app.window.corpus.stream import Stream
from app.window.corpus.wording import counted
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from models.progress import Progress

_PAUSE_MILLISECONDS = 300
_MOST_NAMED = 3


class CorpusTagging(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._stream = Stream(self)
        self._stream.result.connect(self._on_done)
        self._stream.ended.connect(self._on_end)
        self._looking = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._looking.timeout.connect(lambda: window.attempt(self._look))
        self._is_paused = False
        self._report = self._pause_notice = ""
        self._done = self._total = 0
        [self._library] = window.findChildren(Library)
        self._library.switched.connect(self._on_switch)

    @property
    def is_busy(self) -> bool:
        return self._stream.is_running or self._looking.isActive()

    def commands(self) -> Iterable[Command]:
        yield self.command(
            "stop-tagging", "Stop tagging the corpus", "Corpus", self._pause, lambda: self._stream.is_running
        )
        yield self.command(
            "resume-tagging", "Go on tagging the corpus", "Corpus", self._resume, lambda: self._is_paused
        )

    def opened(self, editor: Editor) -> None:
        if editor.session.corpus:
            editor.edited.connect(lambda _: self._looking.start())  # an undo may leave other books due
            self._looking.start()

    def shut_down(self) -> None:
        self._stream.stop(wait=True)

    def _on_switch(self) -> None:
        self._stop()
        self._is_paused, self._report = False, ""
        self._report_problems()

    def _look(self) -> None:
        session = self.editor.session if self.has_document() else None
        if (
            session
            and session.corpus
            and session.project
            and not (self._is_paused or self._stream.is_running)
        ):
            session.corpus.sync(session.project)
            if books := session.corpus.due():
                self._done, self._total = 0, len(books)
                self._stream.start(partial(session.corpus.index, books))
                self._show_progress()

    def _show_progress(self) -> None:
        progress = Progress(f"Tagging book {self._done + 1} of {self._total}", self._done, self._total)
        self.window.status.show_progress(self, progress, self._pause)

    def _on_done(self, done: Done) -> None:
        self._done = min(self._done + 1, self._total - 1)
        self._show_progress()
        if done.problem and self._library.corpus:
            self._library.corpus.problems[done.book] = done.problem
            self._report_problems()
        self._library.index_changed.emit()

    def _report_problems(self) -> None:
        if problems := list(self._library.corpus.problems.values()) if self._library.corpus else []:
            self.window.notices.remove(self._report)
            more = " The library marks the others." * (len(problems) > _MOST_NAMED)
            named = " ".join(problem.rstrip(".") + "." for problem in problems[:_MOST_NAMED])
            self._report = f"Skipped {counted(len(problems), 'file')} that cannot be read. {named}{more}"
            self.window.notices.show_notice(self._report)

    def _on_end(self, error: str) -> None:
        self.window.status.end_progress(self)
        if error:
            self._pause(f"Tagging has stopped. {error}")
        else:
            self._looking.start()  # books that were edited meanwhile are still due

    def _stop(self) -> None:
        self._stream.stop()
        self.window.status.end_progress(self)

    def _pause(self, notice: str = "Tagging is stopped. The books that are done are saved.") -> None:
        self._stop()
        self._is_paused, self._pause_notice = True, notice
        self.window.notices.show_notice(notice, ("Go o&n", self._resume))
        self._library.index_changed.emit()

    def _resume(self) -> None:
        self.window.notices.remove(self._pause_notice)
        self._is_paused = False
        self._look()
