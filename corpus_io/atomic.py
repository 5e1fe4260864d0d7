"""Write a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from corpus_io.errors import file_error, naming_file


def write_atomically(path: Path, data: bytes) -> None:
    with naming_file(path, "written"):
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise file_error(path, "is a folder or a device, not a file")
        # A rename would replace even a file that its owner has protected.
        if target.exists() and not target.stat().st_mode & 0o222:
            raise file_error(path, "is read-only")
        partial = target.with_name(f".{secrets.token_hex(6)}.partial")
        try:
            with partial.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
