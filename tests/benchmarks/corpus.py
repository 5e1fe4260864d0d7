"""The shared books as one corpus, in a real window: tagging, reopening, searching and bulk changes."""

import argparse
import os
import random
import shutil
import statistics
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QApplication

from app.window.application import create_application
from app.window.corpus.concordance import Concordance
from app.window.corpus.library import Library
from app.window.feature_list import new_window
from tests import driver
from tests.benchmarks.support import books, print_table
from tests.driver import Driver, wait_until

SEARCHES = [("", False, False), ("de", False, False), ("^ad |ibus$", True, False)]
SEARCHES += [
    ("und", False, True),
    ("en passant", False, True),
    ("Bxlos", False, True),
    (r"\w+iren\b", True, True),
]
BULK = 10_000


def megabytes(*, with_workers):
    """Resident memory, so shared libraries count once for each process."""
    total, own = 0, psutil.Process()
    for process in (own, *(own.children(recursive=True) if with_workers else ())):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total // 10**6


def seconds(*actions):
    began = time.perf_counter()
    for action in actions:
        action()
        QApplication.processEvents()
    return time.perf_counter() - began


def open_window(folder):
    window = new_window()
    window.show()
    window.activateWindow()
    return Driver(window).open(folder, settle=False)


def tag(folder):
    began, peak = time.perf_counter(), 0
    user = open_window(folder)
    library = user.window.feature(Library)
    while not library.is_idle:
        peak = max(peak, megabytes(with_workers=True))
        for _ in range(10):
            QApplication.processEvents()
            time.sleep(0.01)
    taken, corpus = time.perf_counter() - began, library.corpus
    user.window.close()
    used = psutil.Process().cpu_times()
    return [
        ("Books", f"{len(corpus.tables)} of {len(corpus.books)}"),
        ("Words", f"{sum(facts.words for facts in corpus.facts.values()):,}"),
        ("Opened and tagged", f"{taken:.0f} s"),
        ("Processor time", f"{used.user + used.system + used.children_user + used.children_system:.0f} s"),
        ("Peak memory, window and workers", f"{peak:,} MB"),
        ("Project file", f"{corpus.path.stat().st_size // 10**6} MB"),
    ]


def search(user, text, is_pattern, untagged):
    """Times run from the last key, so they include the pause that the field allows for typing."""
    concordance = user.window.feature(Concordance)
    form = concordance.panel.form
    form.is_pattern.setChecked(is_pattern)
    form.in_all_text.setChecked(untagged)
    form.field.setText(text + " ")

    def has_rows():
        shown = concordance.shown
        return shown and shown.asked == concordance.asked and (len(shown.groups.rows) or shown.is_whole)

    concordance.shown = None
    first = seconds(lambda: form.field.setText(text), lambda: wait_until(has_rows))
    rest = seconds(lambda: wait_until(lambda: concordance.is_idle))
    asked = f"`{text}`".replace("|", r"\|") if text else "everything"
    found = f"{len(concordance.shown.groups.rows):,}"
    return (
        asked,
        "all text" if untagged else "spans",
        found,
        f"{first * 1000:.0f} ms",
        f"{first + rest:.1f} s",
    )


def change_in_bulk(user):
    """The commonest groups, which lie in nearly every book."""
    concordance = user.window.feature(Concordance)
    for key in ("Del", "F", "Shift+Return"):
        search(user, "", False, False)
        grid, sizes = concordance.panel.group_list, concordance.panel.groups.sizes
        last = min(int(np.searchsorted(sizes.cumsum(), BULK * 1.1)), len(sizes) - 1)
        rows = QItemSelection(grid.model().index(0, 0), grid.model().index(last, 0))
        flags = QItemSelectionModel.SelectionFlag
        grid.setFocus()
        grid.selectionModel().select(rows, flags.ClearAndSelect | flags.Rows)
        change = seconds(partial(user.press, key))
        message = user.message.partition(".")[0]
        undo = seconds(partial(user.press, "Ctrl+Z"), lambda: wait_until(lambda: concordance.is_idle))
        yield message, f"{change:.2f} s", f"{undo:.2f} s"


def edit_for_long(user, edits, most_books):
    """Corrections in the text, book after book, with a bulk change in each. Each is painted and saved."""
    library, concordance = user.window.feature(Library), user.window.feature(Concordance)
    chance, chosen = random.Random(0), list(library.corpus.books)[:most_books]
    in_text, in_bulk = [], []
    for number, book in enumerate(chosen, 1):
        library.open_book(book)
        wait_until(lambda: not user.window.tasks.running)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as a running event loop does
        user.window.run("concordance")
        wait_until(lambda: concordance.is_idle)
        concordance.panel.group_list.setFocus()
        concordance.panel.group_list.selectRow(chance.randrange(200))
        in_bulk.append(seconds(partial(user.press, chance.choice("FIE"))))
        concordance.dock.hide()
        user.window.view.setFocus()
        for _ in range(edits // len(chosen) - 1):
            user.editor.move_to(chance.randrange(len(user.document)))
            QApplication.processEvents()
            in_text.append(seconds(partial(user.press, chance.choice("LFI"))))
        if number % max(len(chosen) // 5, 1) == 0:
            medians = (f"{statistics.median(times) * 1000:.0f} ms" for times in (in_text, in_bulk))
            yield number, number * (edits // len(chosen)), *medians, f"{megabytes(with_workers=False)} MB"
            in_text, in_bulk = [], []


def review(folder, edits):
    began = time.perf_counter()
    user = open_window(folder)
    QApplication.processEvents()
    print_table(
        "Reopening", ("Step", "Time"), [("Library and book shown", f"{time.perf_counter() - began:.2f} s")]
    )
    user.settle()
    user.window.run("concordance")
    header = ("Search", "In", "Places", "First rows", "All rows")
    print_table("Concordance", header, [search(user, *asked) for asked in SEARCHES])
    print_table("Bulk changes", ("Change", "Saved and shown", "Undone"), list(change_in_bulk(user)))
    header = ("Books", "Edits", "Edit in the text", "Bulk change", "Window's memory")
    print_table("A long sitting (medians)", header, list(edit_for_long(user, edits, 200)))
    user.window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, help="a seeded sample of this size; default: all")
    parser.add_argument("--edits", type=int, default=5_000, help="of the long sitting")
    arguments = parser.parse_args()
    paths = books("dta-train") + books("dta-dev")
    driver.PATIENCE = 600
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(ANTIQUA_HOME=scratch, QT_QPA_PLATFORM="offscreen")
        (folder := Path(scratch, "books")).mkdir()
        for path in random.Random(0).sample(paths, arguments.books or len(paths)):
            shutil.copy(path, folder)
        create_application()
        print_table("Tagging a folder", ("Figure", "Value"), tag(folder))
        review(folder, arguments.edits)


if __name__ == "__main__":
    main()
