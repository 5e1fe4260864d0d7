"""The system libraries that Qt needs on Linux. Without this check, a missing one is a plugin crash.

The set-up script reads this file before anything is installed, so it imports only the standard library.
"""

import ctypes
import sys

# Each library, with the package that holds it on Debian and Ubuntu.
FOR_QT = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(*, with_x11: bool) -> dict[str, str]:
    needed = FOR_QT | (FOR_X11 if with_x11 else {}) if sys.platform == "linux" else {}
    return {library: package for library, package in needed.items() if not _loads(library)}


def advice(libraries: dict[str, str]) -> str:
    return (
        f"The window needs these system libraries: {', '.join(libraries)}.\n"
        f"On Debian and Ubuntu: sudo apt-get install {' '.join(libraries.values())}"
    )
