"""Model work in a process of its own, since python-crfsuite holds the GIL and torch must not meet Qt."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from app.operations.memory import return_freed_memory
from corpus_io.errors import UserError

# Called in the worker, as soon as it arrives, with a dict that lasts as long as the process.
# Its results are then drawn one by one until they end or another job arrives.
Job = Callable[..., Iterator[Any]]


class Finished(NamedTuple):
    error: str = ""
    details: str = ""  # a traceback, where the error is our own fault


class Crashed(NamedTuple):
    exit_code: int | None


def _guarded(job: Job, memory: dict[str, Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    try:
        results = job(memory, *arguments)
        yield None
        yield from results
        yield Finished()
    except UserError as error:
        yield Finished(str(error))
    except Exception as error:
        yield Finished(
            f"The model failed ({type(error).__name__}). Your work is safe.", traceback.format_exc()
        )


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # keys come first
    return_freed_memory()
    memory: dict[str, Any] = {}
    with suppress(EOFError, OSError):  # the window has gone
        while True:
            number, job, arguments = connection.recv()
            for result in _guarded(job, memory, arguments):
                if result is not None:
                    connection.send((number, result))
                if connection.poll():
                    break


def no_job(_memory: dict[str, Any]) -> Iterator[Any]:
    return iter(())


def call(_memory: dict[str, Any], function: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """A job made of a plain function. It must come from outside app.window, or the worker would load Qt."""
    result = function(*arguments)
    return result if isinstance(result, Iterator) else iter([True if result is None else result])


class Worker:
    """`deliver(job number, result)` is called from a thread. A job's last result is Finished or Crashed."""

    def __init__(self, deliver: Callable[[int, Any], None]) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.latest_job = 0
        self._closed = False
        # A busy worker does not read, and the window must never wait for it.
        self._sender = ThreadPoolExecutor(1)
        self._receiver = threading.Thread(target=self._receive, args=(deliver,), daemon=True)
        self._receiver.start()

    def submit(self, job: Job, *arguments: Any) -> None:
        self.latest_job += 1
        self._sender.submit(self._connection.send, (self.latest_job, job, arguments))

    def _receive(self, deliver: Callable[[int, Any], None]) -> None:
        with suppress(EOFError, OSError):
            while True:
                deliver(*self._connection.recv())
        if not self._closed:
            deliver(self.latest_job, Crashed(self.process.exitcode))

    def close(self) -> None:
        self._closed = True
        self.process.kill()
        self.process.join()
        self._receiver.join()
        self._sender.shutdown(cancel_futures=True)
        self._connection.close()
