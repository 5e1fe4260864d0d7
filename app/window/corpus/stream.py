"""Work in a thread that gives many results, and that can be stopped half way."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.operations import log
from corpus_io.errors import UserError

Work = Callable[[threading.Event], Iterator[Any]]


class Stream(QObject):
    """One piece of work at a time. Nothing is heard of work that has been stopped or replaced."""

    result = Signal(object)
    ended = Signal(str)  # the error, if there was one
    _delivered = Signal(object, bool, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stop: threading.Event | None = None
        self._thread: threading.Thread | None = None
        self._delivered.connect(self._on_delivery)

    @property
    def is_running(self) -> bool:
        return self._stop is not None

    def start(self, work: Work) -> None:
        self.stop()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(work, self._stop), daemon=True)
        self._thread.start()

    def stop(self, *, wait: bool = False) -> None:
        """`wait` lets the work clear up before the program ends."""
        if self._stop:
            self._stop.set()
        self._stop = None
        if wait and self._thread:
            self._thread.join()

    def _run(self, work: Work, stop: threading.Event) -> None:
        error = ""
        try:
            for result in work(stop):
                self._send(stop, False, result)
        except UserError as refusal:
            error = str(refusal)
        except Exception as fault:
            error = log.unexpected(fault)
        self._send(stop, True, error)

    def _send(self, *delivery: object) -> None:
        with suppress(RuntimeError):  # the window has been closed
            self._delivered.emit(*delivery)

    def _on_delivery(self, stop: threading.Event, is_end: bool, value: Any) -> None:
        if stop is self._stop and is_end:
            self._stop = None
            self.ended.emit(value)
        elif stop is self._stop:
            self.result.emit(value)
