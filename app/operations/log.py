"""The log file, which takes the details that would mean nothing to the user."""

import traceback
from datetime import datetime

from corpus_io.folders import data_folder

_MOST_BYTES = 1_000_000


def noted(message: str, details: str) -> str:
    """The message, with where its details now are."""
    path = data_folder() / "antiqua.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _MOST_BYTES
        with path.open("w" if is_full else "a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {message}\n{details}\n")
    except OSError:
        return message
    return f"{message} The details are in {path}."


def unexpected(error: BaseException) -> str:
    message = f"Something went wrong inside Antiqua ({type(error).__name__}). Your saved work is intact."
    return noted(message, "".join(traceback.format_exception(error)))
