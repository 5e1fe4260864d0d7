"""Kill a process that is editing, and see what its project holds. The test and the benchmark share this."""

import subprocess
import sys
import time
from pathlib import Path

from app.operations.session import Session
from corpus_io import corrections
from corpus_io.runs import Origin

WORDS = 5_000


def edit_until_killed(path):
    """Confirm word after word, and report each once it is finished."""
    session = Session.open(path)
    print(confirmed_words(session), flush=True)
    for token in range(confirmed_words(session), WORDS):
        session.apply(
            corrections.label(session.document, "language", token, token + 1, ("la", "fr")[token % 2])
        )
        session.save()
        if token % 3 == 0:
            session.undo()
            session.redo()
        print(token + 1, flush=True)


def confirmed_words(session):
    return int((session.document.layer("language").origin == Origin.CONFIRMED).sum())


def kill_while_editing(path, delay):
    """How many edits had been reported as finished, and how many the project holds."""
    command = [sys.executable, "-m", "tests.killing", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as child:
        reports = [child.stdout.readline()]
        time.sleep(delay)
        child.kill()
        reports += child.stdout.readlines()
    session = Session.open(path)
    found = confirmed_words(session)
    session.close()
    return int(reports[-1]), found


if __name__ == "__main__":
    edit_until_killed(Path(sys.argv[1]))
