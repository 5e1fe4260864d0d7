"""One function over many inputs, on all cores. A failure or a crash costs only its own input."""

import os
import queue
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from app.operations import log
from app.operations.worker import Crashed, Finished, Worker

T = TypeVar("T")
R = TypeVar("R")
_TRIES = 2
_PATIENCE = 0.1  # seconds between looks at `stop`
_CRASH = "The process that worked on it stopped twice, perhaps for lack of memory."


class Failure(NamedTuple):
    message: str

    def about(self, path: Path) -> str:
        return self.message if path.name in self.message else f"{path}: {self.message}"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _call(_memory: dict[str, Any], function: Callable[[Any], Any], item: Any) -> Iterator[Any]:
    yield function(item)


def on_all_cores(
    function: Callable[[T], R],
    items: Sequence[T],
    jobs: int | None = None,
    stop: threading.Event | None = None,
) -> Iterator[tuple[T, R | Failure]]:
    """Each item with its result, as they finish. `stop`, or closing the iterator, ends the workers."""
    inbox: queue.SimpleQueue[tuple[int, Any]] = queue.SimpleQueue()
    waiting, tries = deque(range(len(items))), Counter[int]()
    workers: dict[int, Worker] = {}
    busy: dict[int, int] = {}

    def feed(seat: int) -> None:
        if waiting:
            if seat not in workers:
                workers[seat] = Worker(lambda _, result: inbox.put((seat, result)))
            busy[seat] = waiting.popleft()
            workers[seat].submit(_call, function, items[busy[seat]])

    try:
        for seat in range(max(jobs or cores(), 1)):
            feed(seat)
        while busy and not (stop and stop.is_set()):
            try:
                seat, result = inbox.get(timeout=_PATIENCE)
            except queue.Empty:
                continue
            if isinstance(result, Crashed):
                workers.pop(seat).close()
            if seat not in busy or (isinstance(result, Finished) and not result.error):
                continue
            number = busy.pop(seat)
            tries[number] += 1
            if tries_again := isinstance(result, Crashed) and tries[number] < _TRIES:
                waiting.append(number)
            feed(seat)
            if not tries_again:
                yield items[number], _outcome(result)
    finally:
        for worker in workers.values():
            worker.close()


def _outcome(result: Any) -> Any:
    if isinstance(result, Finished):
        return Failure(log.noted(result.error, result.details) if result.details else result.error)
    return Failure(_CRASH) if isinstance(result, Crashed) else result
