"""Long work away from the window's thread, with progress and a way to cancel."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.operations import log
from app.operations.worker import Crashed, Finished, Worker, call
from app.window.panels.notices import Notices
from app.window.panels.status import Status
from corpus_io.errors import UserError
from models.progress import Progress

UNSEEN = ""  # the title of work that nothing waits for, so the window does not look busy
CRASH_MESSAGE = "The process that runs the models has stopped, perhaps for lack of memory. Your work is safe."


@dataclass(eq=False)
class _Task:
    title: str
    on_result: Callable[[Any], object]
    worker: Worker | None = None


class Tasks(QObject):
    """`on_result` runs in the window's thread, and never after a cancel."""

    refused = Signal(object)  # the UserError of work in a thread, for those who know a remedy
    _delivered = Signal(object, object)

    def __init__(
        self,
        parent: QObject,
        status: Status,
        notices: Notices,
        attempt: Callable[[Callable[[], object]], None],
    ) -> None:
        super().__init__(parent)
        self._status, self._notices, self._attempt = status, notices, attempt
        self.running: list[_Task] = []
        self._delivered.connect(self._on_delivery)

    def in_thread(self, title: str, work: Callable[[], Any], on_result: Callable[[Any], object]) -> None:
        """For reading and writing. A cancel drops the result, so `work` must change nothing."""
        task = self._begin(title, on_result)

        def run() -> None:
            results: list[Any]
            try:
                results = [work(), Finished()]
            except UserError as error:
                results = [error]
            except Exception as error:
                results = [Finished(log.unexpected(error))]
            with suppress(RuntimeError):  # the window has been closed
                for result in results:
                    self._delivered.emit(task, result)

        threading.Thread(target=run, daemon=True).start()

    def in_process(
        self,
        title: str,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        on_result: Callable[[Any], object],
    ) -> None:
        """For model work. `function` returns a result, or yields results and `Progress`."""
        task = self._begin(title, on_result)
        task.worker = Worker(lambda _, result: self._delivered.emit(task, result))
        task.worker.submit(call, function, *arguments)

    def _begin(self, title: str, on_result: Callable[[Any], object]) -> _Task:
        task = _Task(title, on_result)
        self.running.append(task)
        if title != UNSEEN:
            self._status.show_progress(task, Progress(title, 0, 0), lambda: self.end(task))
        return task

    def _on_delivery(self, task: _Task, result: Any) -> None:
        if task not in self.running:
            return
        if isinstance(result, Progress):
            self._status.show_progress(task, result, lambda: self.end(task))
        elif isinstance(result, UserError):
            self.end(task)
            self._notices.show_notice(str(result))
            self.refused.emit(result)
        elif isinstance(result, Finished | Crashed):
            self.end(task)
            report_ending(self._notices, result)
        else:
            self._attempt(lambda: task.on_result(result))

    def end(self, task: _Task) -> None:
        self.running.remove(task)
        self._status.end_progress(task)
        if task.worker:
            task.worker.close()

    def cancel_all(self) -> None:
        for task in list(self.running):
            self.end(task)


def report_ending(
    notices: Notices, ending: Finished | Crashed, *actions: tuple[str, Callable[[], object]]
) -> None:
    if isinstance(ending, Crashed):
        notices.show_notice(log.noted(CRASH_MESSAGE, f"exit code {ending.exit_code}"), *actions)
    elif ending.error:
        notices.show_notice(
            log.noted(ending.error, ending.details) if ending.details else ending.error, *actions
        )
