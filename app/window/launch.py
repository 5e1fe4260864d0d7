"""Start the window, having checked that it can start."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.operations import system_libraries
from corpus_io.errors import UserError


def check_system() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not platform and not has_screen:
        raise UserError(
            "there is no screen to show the window on. `antiqua --help` lists what works without one."
        )
    on_x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    if missing := system_libraries.missing(with_x11=on_x11):
        raise UserError(system_libraries.advice(missing))


def examine(folder: Path) -> Iterator[str]:
    if missing := system_libraries.missing(with_x11=True):
        raise UserError(system_libraries.advice(missing))
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # about what a screen would support
    from app.window.examination import findings

    return findings(folder)


def launch(paths: Sequence[Path]) -> int:
    check_system()
    from app.window.application import run

    return run(paths)
