"""Time the window: launch, labelling, key to paint, relearning, export and memory.

Each case runs in a process of its own, on a copy of its file. Set QT_QPA_PLATFORM=xcb for a real screen.
"""

import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from itertools import cycle
from pathlib import Path

from tests.benchmarks.support import books, print_table
from tests.shared_data import DATA

BOOK_KEYS = [
    "Right",
    "Down",
    "Tab",
    "Right",
    "L",
    "Shift+Right",
    "F",
    "Return",
    "PgDown",
    "Del",
    "Ctrl+Z",
    "Down",
]
DICTIONARY_KEYS = ["Right", "Down", "Tab", "Right", "PgDown", "Shift+Right", "Down", "Tab", "T", "Ctrl+Z"]
BETWEEN_KEYS = 0.06  # seconds: a fast typist
CONFIRMED_ENTRIES = 100


def _largest_book():
    return next(book for book in books("dta-train") if book.name.startswith("buchholtz_herkules02"))


def _book(path, times):
    front, body, back = re.split("</?body>", _largest_book().read_text("utf-8"))
    path.with_suffix(".xml").write_text(f"{front}<body>{body * times}</body>{back}", "utf-8")
    return path.with_suffix(".xml")


def _dictionary(path, times):
    path.with_suffix(".txt").write_text(
        (DATA / "dictionaries/vuk-1818.txt").read_text("utf-8") * times, "utf-8"
    )
    return path.with_suffix(".txt")


def _paragraph(path):
    words = lzma.decompress((DATA / "training/de.txt.xz").read_bytes()).decode().split()
    path.with_suffix(".txt").write_text(" ".join(words[:820_000]), "utf-8")
    return path.with_suffix(".txt")


CASES = {
    "small-book": lambda path: shutil.copyfile(
        DATA / "books/weise_ertznarren_1672.TEI-P5.xml", path.with_suffix(".xml")
    ),
    "book": lambda path: _book(path, 1),
    "dictionary": lambda path: _dictionary(path, 4),
    "paragraph": _paragraph,
    "book-x10": lambda path: _book(path, 10),
    "dictionary-x10": lambda path: _dictionary(path, 40),
}


class _Session:
    """The measuring process's side."""

    def __init__(self, path, launched):
        from app.window.application import create_application
        from app.window.feature_list import new_window
        from app.window.features.predicting import Predicting
        from tests import driver

        driver.PATIENCE = 1_000
        self.application, self.wait_until = create_application(), driver.wait_until
        self.window = new_window()
        self.window.show()
        self.user, self.predicting = driver.Driver(self.window), self.window.feature(Predicting)
        self.paints, self.finishes, self.latencies, self.results = [], [], [], {}
        self.predicting.finished.connect(lambda: self.finishes.append(time.time()))
        self.user.open(path, settle=False)
        self.window.view.painted.connect(lambda: self.paints.append(time.time()))
        self.window.view.viewport().update()
        self.wait_until(lambda: self.paints)
        self.results |= {"tokens": len(self.user.document), "on screen": self.paints[0] - launched}
        self.launched = launched

    def type_until(self, keys, is_done):
        """A key is timed from when it was due, so whatever keeps the window busy counts."""
        due = time.time()
        for key in cycle(keys):
            due = max(due + BETWEEN_KEYS, time.time() + BETWEEN_KEYS / 2)
            self.wait_until(lambda due=due: time.time() >= due)
            if is_done():
                return
            # Keys are timed while the model is at work. A dictionary's own pause before it learns counts.
            if self.predicting.is_idle or not (self.window.status.is_busy or self.user.editor.is_dictionary):
                self.predicting.start()
            self.paints.clear()
            self.user.press(key)
            self.window.view.viewport().update()
            self.wait_until(lambda: self.paints)
            self.latencies.append(self.paints[0] - due)

    def label(self):
        keys = DICTIONARY_KEYS[:-2] if self.user.editor.is_dictionary else BOOK_KEYS
        self.type_until(keys, lambda: self.finishes and len(self.latencies) >= 100)
        self.results["all labelled"] = self.finishes[0] - self.launched
        self.user.settle()

    def relearn(self):
        self.user.press("Ctrl+Home", *["Return"] * (CONFIRMED_ENTRIES - 1))
        self.user.settle()
        self.finishes.clear()
        refreshes, confirmed = [], time.time()
        self.user.press("Return")
        self.user.editor.predicted.connect(
            lambda layer: layer == "structure" and refreshes.append(time.time())
        )
        self.type_until(DICTIONARY_KEYS[:-2], lambda: self.finishes)
        self.results |= {
            "visible relearnt": refreshes[0] - confirmed,
            "all relearnt": self.finishes[0] - confirmed,
        }
        count = len(self.latencies)
        self.type_until(DICTIONARY_KEYS, lambda: len(self.latencies) > count + 40)
        self.user.settle()

    def export(self, target):
        began = time.time()
        self.user.export(target)
        self.results["export"] = time.time() - began


def _measure(path, launched):
    session = _Session(path, launched)
    session.label()
    if session.user.editor.is_dictionary:
        session.relearn()
    session.export(path.with_name("export.xml"))
    latencies = sorted(session.latencies)
    for name, share in (("key, median (ms)", 0.5), ("key, 95% (ms)", 0.95)):
        session.results[name] = 1000 * latencies[int(share * len(latencies))]
    session.window.close()
    print(json.dumps(session.results))


def _watch_memory(process, peaks):
    import psutil

    parent = psutil.Process(process.pid)
    while process.poll() is None:
        try:
            peaks.append(sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))
        except psutil.Error:
            return
        time.sleep(0.1)


def _run(name):
    with tempfile.TemporaryDirectory() as folder:
        path = CASES[name](Path(folder, name))
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "ANTIQUA_HOME": folder}
        command = [sys.executable, "-m", "tests.benchmarks.window", "--measure", path, str(time.time())]
        process, peaks = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment), []
        threading.Thread(target=_watch_memory, args=(process, peaks), daemon=True).start()
        return json.loads(process.communicate()[0]) | {"memory (MB)": max(peaks) // 10**6}


def main(names=tuple(CASES)):
    results = {name: _run(name) for name in names}
    measures = dict.fromkeys(
        measure for result in sorted(results.values(), key=len)[::-1] for measure in result
    )
    rows = [
        [measure, *(round(r[measure], 1) if measure in r else "" for r in results.values())]
        for measure in measures
    ]
    print_table(
        "The window (seconds, unless stated)", ["", *results], [[str(cell) for cell in row] for row in rows]
    )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        _measure(Path(sys.argv[2]), float(sys.argv[3]))
    else:
        main(sys.argv[1:] or tuple(CASES))
