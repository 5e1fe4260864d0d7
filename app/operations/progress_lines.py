"""Progress on stderr, in lines that suit both a terminal and a log."""

import sys

from models.progress import Progress, Report

_STEP = 10  # percent


def progress_printer() -> Report:
    shown = ""

    def show(progress: Progress) -> None:
        nonlocal shown
        if progress.total:
            line = f"{progress.text}: {100 * progress.done // progress.total // _STEP * _STEP}%"
            if line != shown:
                print(shown := line, file=sys.stderr)

    return show
