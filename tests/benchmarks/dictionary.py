"""The dictionary taggers: errors beside the paper's features, the first corrections, and speed.

python -m tests.benchmarks.dictionary [errors] [corrections] [speed]
"""

import copy
import json
import sys
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from app.operations.tagging import apply_prediction
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.readers import read_source
from corpus_io.source import Source
from corpus_io.writers.jsonl import write_jsonl
from models.dictionary import paper_features, starter, tagger
from models.training.starter import examples_of, read_sources, train_starter
from tests.benchmarks.support import print_table, scorer
from tests.shared_data import DATA

NAMES = ("vuk-1818", "littre-1873", "abbott-smith-1922")
TITLES = ("Vuk", "Littré", "Abbott-Smith")
FIXED_BASELINE = (10.8, 23.6, 7.5)
DRAWS = (11, 12, 13)


def records(name):
    return scorer().read(DATA / "gold" / f"{name}.jsonl.xz")


def document_of(entries):
    return read_source(Source(Path("entries.jsonl"), "\n".join(map(json.dumps, entries)).encode()))


def bare(entries):
    return [{**entry, "spans": []} for entry in entries]


def errors(tested, model=None, corrected=()):
    """Percentages of words with a wrong structure label and a wrong language, by score.py."""
    document = document_of([*corrected, *bare(tested)])
    document.settings["kind"] = "dictionary"
    for runs in tagger.predict(document, model=model):
        apply_prediction(document, runs)
    predicted = [json.loads(line) for line in write_jsonl(document).splitlines()][len(corrected) :]
    has_languages = any(span["layer"] == LANGUAGE for span in tested[0]["spans"])
    language = scorer().entry_language(tested, predicted)["error_percent"] if has_languages else np.nan
    return scorer().structure(tested, predicted)["error_percent"], language


def recipe_errors(taught, tested, book):
    gold = [document_of(taught)]
    with patch.dict(paper_features.FINAL, {STRUCTURE: paper_features.BASELINE}):
        baseline = errors(tested, tagger.train(gold, "paper"))
    return {
        "baseline, run here": baseline,
        "quick": errors(tested, tagger.train(gold)),
        "quick, with the book's text": errors(tested, tagger.train(gold, unlabelled=[book])),
    }


def percent(values):
    return ["" if np.isnan(value) else f"{value:.1f}" for value in values]


def print_errors(title, results, baseline):
    rows = []
    for recipe in results[0]:
        structure, language = np.array([result[recipe] for result in results]).T
        ratio = float(np.exp(np.log(structure / baseline).mean()))
        rows.append([recipe, *percent(structure), f"{ratio:.2f}", f"{language[0]:.2f}"])
    print_table(title, ["recipe", *TITLES, "ratio to baseline", "Vuk, language"], rows)


def accuracy():
    fixed, drawn = [], []
    for name in NAMES:
        entries = records(name)
        book = document_of(bare(entries))
        taught, tested = records(f"{name}.train"), records(f"{name}.test")
        paper = errors(tested, tagger.train([document_of(taught)], "paper"))
        fixed.append({"paper": paper, **recipe_errors(taught, tested, book)})
        draws = []
        for seed in DRAWS:
            shuffled = [entries[i] for i in np.random.default_rng(seed).permutation(len(entries))]
            draws.append(recipe_errors(shuffled[:101], shuffled[101:401], book))
        drawn.append({recipe: np.mean([draw[recipe] for draw in draws], axis=0) for recipe in draws[0]})
    print_errors("% of words wrong, .train to .test", fixed, FIXED_BASELINE)
    baseline = [result["baseline, run here"][0] for result in drawn]
    print_errors(f"% of words wrong, mean of {len(DRAWS)} other random draws", drawn, baseline)


def corrections():
    counts = (0, 1, 2, 5, 10, 20, 40, 101)
    examples = {name: examples_of(name, document) for name, document in read_sources(DATA).items()}
    rows = []
    for name, title in zip(NAMES, TITLES, strict=True):
        left_out = train_starter(found for source, found in examples.items() if source != name)
        taught, tested = records(f"{name}.train"), records(f"{name}.test")
        with patch.object(starter, "shipped_labeller", return_value=left_out):
            structure, language = np.array([errors(tested, corrected=taught[:count]) for count in counts]).T
        rows.append([f"{title}, structure", *percent(structure)])
        if not np.isnan(language[0]):
            rows.append([f"{title}, language", *percent(language)])
    print_table("% of words wrong, by corrected entries", ["", *map(str, counts)], rows)


def refresh_times(document):
    """CPU seconds until the first labels of both layers, and until the last."""
    document = copy.deepcopy(document)
    start = time.process_time()
    times = [time.process_time() - start for _ in tagger.predict(document, focus=len(document.text) // 2)]
    return times[1], times[-1]


def speed():
    rows = []
    for name, title in zip(NAMES, TITLES, strict=True):
        taught, rest = records(f"{name}.train")[:100], bare(records(name))
        share = 400_000 / len(document_of(rest))
        document = document_of([*taught, *(rest * int(share + 1))[: int(share * len(rest))]])
        first, later = refresh_times(document), refresh_times(document)
        rows.append(
            [title, len(document), document.entries()[99][1], *(f"{s:.1f}" for s in (*later, *first))]
        )
    header = [
        "text",
        "tokens",
        "confirmed tokens",
        "visible",
        "whole book",
        "visible, first time",
        "whole, first time",
    ]
    print_table("CPU seconds to retrain on 100 entries and relabel", header, rows)


def main():
    parts = {"errors": accuracy, "corrections": corrections, "speed": speed}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
