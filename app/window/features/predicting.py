"""Keep the predictions fresh: label a document when it opens, and learn again after corrections."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QTimer, Signal

from app.operations.replica import predict_on_replica
from app.operations.tagging import Request
from app.operations.worker import Crashed, Finished, Worker, no_job
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature, always
from app.window.main_window import MainWindow
from app.window.tasks import report_ending
from corpus_io.corrections import layers_of
from corpus_io.edit import Edit
from corpus_io.layer import LAYOUT
from corpus_io.runs import Runs
from models.progress import Progress

_PAUSE_IN_BOOK = 1_000  # milliseconds without an edit before the model learns again
_PAUSE_IN_DICTIONARY = 250
_MOST_RESTARTS = 4  # in a row; the job after them runs to its end
_NO_JOB = -1


class Predicting(Feature):
    finished = Signal()
    _delivered = Signal(int, object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._delivered.connect(self._enqueue)
        self._inbox: deque[tuple[int, Any]] = deque()
        self._taking = QTimer(self, interval=1)
        self._taking.timeout.connect(self._take_one)
        self.worker: Worker | None = self._new_worker()  # now, so that it starts while the file is read
        self._job = _NO_JOB
        self._edits: list[Edit] | None = None  # since the last job; None when the worker needs the document
        self._layout_is_stale = self._is_first_pass = True
        self._restarts = 0
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._after_pause)

    def _new_worker(self) -> Worker:
        return Worker(self._delivered.emit)

    @property
    def is_idle(self) -> bool:
        return self._job == _NO_JOB and not self._pause.isActive()

    def commands(self) -> Iterable[Command]:
        status = self.window.status
        yield self.command("predict", "Predict again", "Model", self._start_afresh)
        yield self.command("cancel", "Cancel what is running", "Model", status.cancel_latest, always)

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(self._on_edit)
        self._start_afresh()

    def closing(self) -> None:
        self._cancel()

    def shut_down(self) -> None:
        if self.worker:
            self.worker.close()

    def _start_afresh(self) -> None:
        self._edits = None
        self._layout_is_stale = self._is_first_pass = True
        self.start()

    def _on_edit(self, edit: Edit | None) -> None:
        if edit is None:
            self._start_afresh()
            return
        if self._edits is not None:
            self._edits.append(edit)
        self._layout_is_stale |= bool(edit.after) and edit.after[0].layer == LAYOUT
        self._pause.start(_PAUSE_IN_DICTIONARY if self.editor.is_dictionary else _PAUSE_IN_BOOK)

    def _after_pause(self) -> None:
        """Steady corrections must not keep the model from ever learning, or from labelling the far end."""
        must_finish = self._is_first_pass or self._restarts >= _MOST_RESTARTS
        if self._job != _NO_JOB and must_finish and not self._progress.is_resumable:
            self._pause.start()
        else:
            self.start()

    def start(self) -> None:
        self._pause.stop()
        self._restarts = 0 if self._job == _NO_JOB else self._restarts + 1
        self.worker = self.worker or self._new_worker()
        # A copy, since it is sent from another thread while the user goes on.
        document = self.document.for_models().copy() if self._edits is None else None
        request = Request(self.editor.caret, find_entries=self._layout_is_stale)
        self.worker.submit(predict_on_replica, document, self._edits or [], request)
        self._job, self._edits, self._labelled = self.worker.latest_job, [], 0
        self.editor.is_being_labelled = True
        self._show_progress(
            Progress("Labelling" if self._is_first_pass else "Learning", 0, len(self.document.text))
        )

    def _show_progress(self, progress: Progress) -> None:
        self._progress = progress
        self.window.status.show_progress(self, progress, self._cancel)

    def _cancel(self) -> None:
        if self.worker and self._job != _NO_JOB:
            self.worker.submit(no_job)
        self._pause.stop()
        self._end()

    def _end(self) -> None:
        if self._job != _NO_JOB:
            self.editor.is_being_labelled = False
        self._job = _NO_JOB
        self.window.status.end_progress(self)

    def _enqueue(self, job: int, result: Any) -> None:
        """Results come in bursts. Taking one at a time lets keys and paints in between."""
        self._inbox.append((job, result))
        if not self._taking.isActive():
            self._taking.start()

    def _take_one(self) -> None:
        delivery = self._inbox.popleft()
        if not self._inbox:
            self._taking.stop()
        self._on_delivery(*delivery)

    def _on_delivery(self, job: int, result: Any) -> None:
        if isinstance(result, Crashed) and self.worker:
            self.worker.close()
            self.worker, self._edits, job = None, None, self._job
        if job != self._job or job == _NO_JOB:
            return
        if isinstance(result, Finished | Crashed):
            self._is_first_pass = False
            self._end()
            report_ending(self.window.notices, result, ("Try aga&in", self._start_afresh))
            self.finished.emit()
        elif isinstance(result, Progress):
            self._is_first_pass = False  # the quick labels come before any such work
            self._show_progress(result)
        else:
            self.editor.receive(result)
            if isinstance(result, Runs) and result.layer == layers_of(self.document)[0] and len(result):
                self._layout_is_stale &= bool(self._edits)
                self._labelled += int(result.rows["end"][-1] - result.rows["start"][0])
                self._show_progress(Progress(self._progress.text, self._labelled, len(self.document.text)))
