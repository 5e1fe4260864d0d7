"""The thorough recipe: errors beside the baseline and quick, and its time and memory on a large book.

python -m tests.benchmarks.thorough [errors] [draws] [others] [speed] [--tokens N]
"""

import argparse
import json
import os
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np

from corpus_io.layer import STRUCTURE
from corpus_io.readers import read
from corpus_io.runs import NO_LABEL, Origin, Runs
from corpus_io.writers.jsonl import write_jsonl
from models.dictionary import paper_features, tagger
from models.dictionary.thorough.location import VARIABLE, encoder_folder
from tests.benchmarks.dictionary import FIXED_BASELINE, NAMES, TITLES, bare, document_of, errors, records
from tests.benchmarks.support import print_table, unpacked

TAUGHT, TESTED, DRAWS = 101, 300, 2
BASELINE = "baseline, run here"


def recipe_errors(taught, tested, book, without_text=False):
    gold, text = [document_of(taught)], [document_of(bare(book))]
    with patch.dict(paper_features.FINAL, {STRUCTURE: paper_features.BASELINE}):
        found = {BASELINE: errors(tested, tagger.train(gold, "paper"))[0]}
    runs = {"quick": ("quick", text), "thorough": ("thorough", text)}
    if without_text:
        runs["thorough, without the book's text"] = ("thorough", [])
    found |= {name: errors(tested, tagger.train(gold, *options))[0] for name, options in runs.items()}
    print(found, file=sys.stderr)
    return found


def mean_of(results):
    return {recipe: np.mean([result[recipe] for result in results]) for recipe in results[0]}


def print_errors(title, titles, results, baseline=None):
    baseline = baseline or [result[BASELINE] for result in results]
    rows = [[recipe, *(result[recipe] for result in results)] for recipe in results[0]]
    rows = [
        [name, *(f"{e:.1f}" for e in row), np.exp(np.log(np.divide(row, baseline)).mean())]
        for name, *row in rows
    ]
    print_table(title, ["recipe", *titles, "ratio to baseline"], rows)


def fixed_split():
    results = [
        recipe_errors(records(f"{name}.train"), records(f"{name}.test"), records(name), without_text=True)
        for name in NAMES
    ]
    print_errors("% of words wrong, .train to .test", TITLES, results, FIXED_BASELINE)


def draws():
    """No test entry is ever drawn. Where the rest run out, the last draw is filled up from `.train`."""
    results = []
    for name in NAMES:
        book, taught, tested = records(name), records(f"{name}.train"), records(f"{name}.test")
        used = {entry["id"] for entry in taught + tested}
        pool = [entry for entry in book if entry["id"] not in used]
        random.Random(0).shuffle(pool)
        chosen = [(pool + taught)[draw * TAUGHT :][:TAUGHT] for draw in range(DRAWS)]
        results.append(mean_of([recipe_errors(entries, tested, book) for entries in chosen]))
    print_errors(f"% of words wrong, mean of {DRAWS} other draws of {TAUGHT}", TITLES, results)


def others():
    """Larousse is halved and tested both ways. Ruland's words outside its markup count as definition."""
    larousse = records("larousse-1906")
    halves = larousse[::2], larousse[1::2]
    edition = read(next(unpacked("dictionaries/tei.tar.xz").rglob("Ruland.xml")))
    layer = edition.layer(STRUCTURE)
    unmarked = layer.has([NO_LABEL])
    layer.label[unmarked], layer.origin[unmarked] = layer.number("def"), Origin.SOURCE
    ruland = [entry for entry in map(json.loads, write_jsonl(edition).splitlines()) if entry.get("spans")]
    ruland = random.Random(0).sample(ruland, TAUGHT + TESTED)
    results = [
        mean_of([recipe_errors(*pair, larousse) for pair in (halves, halves[::-1])]),
        recipe_errors(ruland[:TAUGHT], ruland[TAUGHT:], ruland),
    ]
    print_errors("% of words wrong, other dictionaries", ["Larousse", "Ruland"], results)


def timeline(document):
    """Clock and CPU seconds until the last item of each stage, and until the first and last new labels."""
    start, times = np.array([time.perf_counter(), time.process_time()]), {}
    for item in tagger.predict(document):
        now = np.array([time.perf_counter(), time.process_time()]) - start
        if isinstance(item, Runs):
            document.write(item, keep_from=Origin.BULK)
        if not isinstance(item, Runs):
            times[item.text] = now
        elif "Learning" in times:
            times.setdefault("visible", now)
    return times | {"whole": now}


def measure(name, tokens):
    """In a process of its own, with an empty cache. Entries are numbered, so that no two are alike."""
    taught, rest = records(f"{name}.train"), bare(records(name))
    count = round(tokens / (len(document_of(rest)) / len(rest) + 1))
    filling = [{"text": f"{rest[i % len(rest)]['text']} {i}"} for i in range(count)]
    document = document_of([*taught, *filling])
    document.settings["recipe"] = "thorough"
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {VARIABLE: str(encoder_folder()), "ANTIQUA_HOME": home}
        first = timeline(document)
        document.layer(STRUCTURE).origin[: document.entries()[0][1]] = Origin.BULK  # new lessons
        again = timeline(document)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    seconds = (first["Encoding"], again["visible"], again["whole"])
    return [len(document), *("{:.0f} ({:.0f})".format(*pair) for pair in seconds), f"{peak:.2f}"]


def speed(tokens):
    rows = []
    # Vuk has the most subwords to a token, and Abbott-Smith the most tokens to learn from.
    for name, title in list(zip(NAMES, TITLES, strict=True))[::2]:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rows.append([title, *process.submit(measure, name, tokens).result()])
    header = [
        "text",
        "tokens",
        "until encoded",
        "retrain, until the visible labels",
        "until all labels",
        "peak GB",
    ]
    print_table("Seconds on the clock (CPU seconds)", header, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--tokens", type=int, default=400_000, help="the size of the book for `speed`")
    arguments = parser.parse_args()
    parts = {
        "errors": fixed_split,
        "draws": draws,
        "others": others,
        "speed": lambda: speed(arguments.tokens),
    }
    for name in arguments.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
