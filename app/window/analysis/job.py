"""Figures that are worked out in the background, and may then go out of date."""

from collections.abc import Callable
from typing import Any

from app.window.tasks import Tasks


class Job:
    """`begin` starts one task, which hands its results to the callback that it is given."""

    def __init__(self, tasks: Tasks, begin: Callable[[], object]) -> None:
        self._tasks, self._begin = tasks, begin
        self._started: list[Any] = []
        self.is_stale = False

    @property
    def is_running(self) -> bool:
        return any(task in self._tasks.running for task in self._started)

    def start(self) -> None:
        self.cancel()
        earlier = list(self._tasks.running)
        self._begin()
        self._started = [task for task in self._tasks.running if task not in earlier]
        self.is_stale = False

    def cancel(self) -> None:
        for task in self._started:
            if task in self._tasks.running:
                self._tasks.end(task)
