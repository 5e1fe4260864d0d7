"""Validate TEI against a RELAX NG schema."""

import multiprocessing
from multiprocessing.connection import Connection
from pathlib import Path

from corpus_io.errors import UserError, file_error, naming_file
from corpus_io.validation.relax_ng import Problem, find_problems

__all__ = ["TIME_LIMIT", "Problem", "validate"]

TIME_LIMIT = 300.0  # seconds


def _work(xml: bytes, schema: Path, results: Connection) -> None:
    try:
        results.send(find_problems(xml, schema))
    except UserError as error:
        results.send(error)


def validate(xml: bytes, schema: Path, time_limit: float = TIME_LIMIT) -> list[Problem]:
    """The problems in order; none if the file is valid. It blocks, so a window calls it from a thread.

    libxml2 never finishes compiling some schemas and cannot be interrupted, hence the child process.
    """
    with naming_file(schema, "read"):
        schema.open("rb").close()
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(xml, schema, sender), daemon=True)
    child.start()
    sender.close()
    try:
        if not receiver.poll(time_limit):
            raise file_error(
                schema, f"validation was stopped after {time_limit:g} s. Use Jing or an XML editor."
            )
        result: list[Problem] | UserError = receiver.recv()
    except (EOFError, OSError) as error:
        raise file_error(
            schema, "the validator ended without a result. Use Jing or an XML editor."
        ) from error
    finally:
        child.kill()
        child.join()
        receiver.close()
    if isinstance(result, UserError):
        raise result
    return result
