"""Carry labels and corrections over to a simulated newer OCR of a real book, beside difflib."""

import random
import time
from difflib import SequenceMatcher

import numpy as np

from corpus_io import readers
from corpus_io.alignment import spelling_key
from corpus_io.carry_over import carry_over
from corpus_io.document import Document
from corpus_io.emendations.copies import Rewording
from corpus_io.emendations.readings import EMENDATION, Replacement
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin, Runs, Span
from tests.benchmarks.support import books, print_table

BOOK = "buchholtz_herkules02_1660"
SIZES = (50_000, 500_000)  # words
MOST_FOR_DIFFLIB = 50_000
CHANGED_SHARE = 0.05


def worked_on(book, words):
    """The book's opening, with three words in every twenty labelled and one in two hundred corrected."""
    old = Document(book.source, book.text[: book.ends[book.is_word][words]])
    firsts = np.flatnonzero(old.is_word)[:-3]
    spans = [Span(*old.extent(first, first + 3), "la", Origin.CONFIRMED) for first in firsts[::20]]
    old.write(Runs.from_spans(LANGUAGE, spans))
    readings = [
        Span(*old.extent(first, first + 1), f"={old.text_of(first, first + 1)}e", Origin.CONFIRMED)
        for first in firsts[10::200]
    ]
    old.write(Runs.from_spans(EMENDATION, readings))
    return old


def read_again(old):
    """Some words are misread, split, dropped or run together with the next."""
    chance, changes = random.Random(1), []
    for start, end in zip(old.starts[old.is_word].tolist(), old.ends[old.is_word].tolist(), strict=True):
        if chance.random() < CHANGED_SHARE:
            place = chance.randrange(start, end)
            misread = Replacement(place, place + 1, chance.choice("celnrt"))
            others = [
                (place, place, " "),
                (start, end, ""),
                (end, end + (old.text[end : end + 1] == " "), ""),
            ]
            changes.append(misread if chance.random() < 0.7 else Replacement(*chance.choice(others)))
    return Rewording(old.text, changes)


def by_difflib(old, new):
    keys = (list(map(spelling_key, each.strings())) for each in (old, new))
    labelled = np.zeros(len(new), bool)
    for first, new_first, size in SequenceMatcher(None, *keys).get_matching_blocks():
        labelled[new_first : new_first + size] = old.layer(LANGUAGE).label[first : first + size] != 0
    return labelled


def ours(old, new):
    twin = new.copy()
    carry_over(old, new).edit.apply(twin)
    return twin.layer(LANGUAGE).label[np.searchsorted(twin.starts, new.starts)] != 0


def main():
    book = readers.read(next(path for path in books("dta-train") if path.name.startswith(BOOK)))
    rows = []
    for words in SIZES:
        old = worked_on(book, words)
        rewording = read_again(old)
        new = Document(book.source, rewording.text)
        sources = np.searchsorted(old.ends, rewording.back(new.starts), "right")
        due = (old.layer(LANGUAGE).label[sources] != 0)[new.is_word]
        for name, method in (("Antiqua", ours), ("difflib", by_difflib))[: 1 + (words <= MOST_FOR_DIFFLIB)]:
            began = time.process_time()
            labelled = method(old, new)[new.is_word]
            right = (labelled & due).sum()
            rows.append(
                (f"{words:,}", name, right / due.sum(), right / labelled.sum(), time.process_time() - began)
            )
    print_table("Carrying work over", ("Words", "Method", "Recall", "Precision", "CPU seconds"), rows)


if __name__ == "__main__":
    main()
