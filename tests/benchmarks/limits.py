"""How quickly input past each limit is refused, by a whole process that may use 1 GB."""

import lzma
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpus_io import limits
from tests.benchmarks.support import print_table
from tests.corpus_io.test_ocr import zipped
from tests.corpus_io.test_readers import nested_entities
from tests.invented import tei

CASES = {
    "large.txt": lambda: b"a" * (limits.FILE_BYTES + 1),
    "packed.txt.xz": lambda: lzma.compress(b"a" * (2 * limits.FILE_BYTES), preset=0),
    "packed.zip": lambda: zipped({"a.xml": b"a" * (limits.FILE_BYTES + 1)}),
    "tags.xml": lambda: tei("<a/>" * limits.XML_TAGS).encode(),
    "deep.xml": lambda: tei("<hi>" * 1_000_000).encode(),
    "entities.xml": lambda: nested_entities(9, 10).encode(),
    "deep.jsonl": lambda: b'{"text": "a", "b": ' + b"[" * 1_000_000,
}


def _cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, content in CASES.items():
            Path(folder, name).write_bytes(content())
            command = [sys.executable, "-m", "app", "tag", Path(folder, name), "-o", Path(folder, "out.xml")]
            began = time.monotonic()
            result = subprocess.run(command, capture_output=True, text=True, preexec_fn=_cap_memory)
            rows.append(
                [time.monotonic() - began, result.returncode, result.stderr.strip().rpartition(folder)[2][1:]]
            )
    print_table("Refusals", ["seconds", "exit status", "message"], rows)


if __name__ == "__main__":
    main()
