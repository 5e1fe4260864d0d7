"""The measures on LinCE, and both forecasts beside Liu and Smith's on the blackletter books of dta-dev.

The paper's models are trained here, on dta-train. Their LSTMs learn from `--sample` characters a book.
"""

import argparse
import csv
import lzma
import sys
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from app.operations.opening import open_document
from app.operations.tagging import tag_document
from corpus_io.readers import read_source
from corpus_io.source import Source
from corpus_io.tokens import code_points
from models.forecast.book import HOSTING_A_LANGUAGE, bundled_book_model, forecast_book
from models.forecast.embedded import set_apart, tokens_touching
from models.forecast.expected import expected_switches
from models.forecast.sequence import bundled_sequence_model
from models.switching.counts import count
from models.switching.measures import measure
from models.training.forecast import tables
from models.training.forecast.book import PaperBookModel, train_book
from models.training.forecast.books import digest
from models.training.forecast.scores import score
from models.training.forecast.splits import folds, split
from models.training.forecast.variants import with_greek_misread
from tests.benchmarks.support import books, print_table
from tests.shared_data import DATA

SCORES = ["Precision", "Recall", "F1"]


def plain(text):
    document = read_source(Source(Path("book.txt"), text.encode("utf-8-sig")))
    document.settings["matrix"] = "de"
    tag_document(document)
    return document


def lince():
    with lzma.open(DATA / "gold/lince-spa-eng.labels.txt.xz", "rt") as lines:
        posts = [line.split() for line in lines]
    content = "\n".join("".join(f"w\t{label}\n" for label in post) for post in posts)
    counts = count(read_source(Source(Path("lince.conll"), content.encode())))
    adjacent = sum({a, b} == {"lang1", "lang2"} for post in posts for a, b in pairwise(post))
    rows = [
        ["Antiqua", *measure(counts).values()],
        ["Counting only directly adjacent switches", "", f"{adjacent / (counts.words - 1):.4f}", "", ""],
        ["The paper's Table 2", "0.9633", "", "0.0489", "-0.0709"],
    ]
    print_table("LinCE Spanish-English", ["", "M-index", "I-index", "Normalised I-index", "Burstiness"], rows)


def blackletter(name):
    with (DATA / "books/index.tsv").open(encoding="utf-8") as index:
        chosen = {
            row["file"] for row in csv.DictReader(index, delimiter="\t") if row["typeface"] == "Fraktur"
        }
    return (open_document(path) for path in books(name) if path.name in chosen)


def without_embedded_words(document, embedded):
    kept = ~embedded
    touching = tokens_touching(document, embedded)
    for start, end in zip(document.starts[touching], document.ends[touching], strict=True):
        kept[start:end] = False
    return code_points(document.text)[kept].tobytes().decode("utf-32-le")


def read_test_books():
    """The books, and for each the forecast from plain text that has lost all its embedded words."""
    found, chances = [], []
    for document in blackletter("dta-dev"):
        embedded = set_apart(document)
        chances.append(forecast_book(plain(without_embedded_words(document, embedded))).hosts_switching)
        tag_document(document)
        found.append(digest(document, embedded))
    return found, np.array(chances)


def by_book(paper, training, test, plain_chances):
    model = bundled_book_model()
    answers = tables.book_answers(model, paper, test) | {"Antiqua, on plain text": plain_chances >= 0.5}
    crossed, corpus = defaultdict(list), []
    fold_of = list(zip(training + test, folds([book.author for book in training + test], 5), strict=True))
    for fold in range(5):
        seen, unseen = ([book for book, own in fold_of if (own == fold) == side] for side in (False, True))
        corpus += unseen
        for name, guess in tables.book_answers(train_book(seen), PaperBookModel(seen), unseen).items():
            crossed[name] += guess.tolist()
    by_author = tables.table_3({name: np.array(guess) for name, guess in crossed.items()}, corpus)
    rows = [
        [name, *row, *by_author.get(name, [""])[-1:]] for name, row in tables.table_3(answers, test).items()
    ]
    print_table(
        f"Book forecast, {len(test)} books", ["", *SCORES, f"F1 by author, {len(corpus)} books"], rows
    )

    rows, chances = [], np.array([model.probabilities(book.profile, book.words) for book in test])
    for column, code in enumerate(model.languages.tolist(), 1):
        truth = np.array([book.language_shares.get(code, 0) * HOSTING_A_LANGUAGE >= 1 for book in test])
        always = score(truth, np.ones_like(truth)).f1
        rows.append([code, int(truth.sum()), *score(truth, chances[:, column] >= 0.5), always])
    print_table(
        "Book forecast by language (model-labelled)", ["", "Books", *SCORES, "F1 of always yes"], rows
    )


def misread_greek(test):
    """Simulated OCR turns the Greek into look-alike letters. Is it then tagged or listed?"""
    model, random = bundled_sequence_model(), np.random.default_rng(0)
    greek = tagged = noticed = words = listed = 0
    for text in (book.text for book in test):
        for start, end in pairwise(text.pages.tolist()):
            page = text.characters[start:end]
            misread = with_greek_misread(page, random)
            changed = code_points(page) != code_points(misread)
            # Greek words, as against the single letters of formulas.
            openings = np.flatnonzero(np.convolve(changed, np.ones(4), "valid") == 4) if len(page) > 4 else []
            if not len(openings):
                continue
            document = plain(misread)
            found = np.zeros((2, len(page)), np.bool_)
            places = expected_switches(document, model.probabilities(misread), model.threshold)
            for row, ranges in enumerate((document.spans("language"), places)):
                for first, last, *_ in ranges:
                    found[row, first:last] = True
            middles = openings[np.diff(openings, prepend=-2) > 1] + 2
            greek, tagged = greek + len(middles), tagged + int(found[0, middles].sum())
            noticed += int(found[:, middles].any(axis=0).sum())
            words, listed = words + int(document.is_word.sum()), listed + len(places)
    header = ["Greek words", "Tagged as some language", "Tagged or listed", "Places in 1,000 words"]
    print_table(
        "Simulated OCR without Greek",
        header,
        [[greek, tagged / max(greek, 1), noticed / max(greek, 1), 1000 * listed / words]],
    )


def speed(text):
    model, rows = bundled_sequence_model(), []
    for title, size in (("A page", 2000), ("A book", 500_000)):
        started = time.process_time()
        model.probabilities(text, 10_000, 10_000 + size)
        rows.append([title, f"{size:,}", time.process_time() - started])
    print_table("Speed of the sequential forecast", ["", "Characters", "CPU seconds"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=100_000, metavar="N")
    sample = parser.parse_args().sample
    lince()
    training = [
        digest(document, set_apart(document)).sampled(sample) for document in blackletter("dta-train")
    ]
    test, plain_chances = read_test_books()
    paper = PaperBookModel(training)
    by_book(paper, training, test, plain_chances)
    misread_greek(test)
    speed(max((book.text.characters for book in test), key=len))
    parts = split(training, [book.author for book in training], test, "authors")
    rows = tables.table_4(bundled_sequence_model(), paper, parts, lambda step: print(step, file=sys.stderr))
    header = ["", *SCORES, "Average precision, first character"]
    print_table(
        "Sequential forecast", header, [[name, *row[:3], f"{row[3]:.4f}"] for name, row in rows.items()]
    )


if __name__ == "__main__":
    main()
