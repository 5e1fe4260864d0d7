"""How often the audit's 95% interval holds the truth, when a simulated person checks it without fault.

Each text is audited as the model leaves it, and again after the head of the review queue has been corrected,
when errors are rare and the model is sure of them. A dictionary's model has learnt from 101 random entries.
"""

import argparse

import numpy as np

from app.operations.tagging import apply_prediction
from corpus_io.corrections import layers_of
from corpus_io.document import Kind
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin, spread
from models.review import audit
from models.review.queue import Queue
from models.review.words import totals
from tests.benchmarks.gold import Gold, predictions
from tests.benchmarks.support import print_table

TEXTS = ["vuk-1818", "littre-1873", "abbott-smith-1922", "dta-pages.dev", "gerdracor.dev"]
REVIEWED = {Kind.DICTIONARY: 0.25, Kind.BOOK: 0.005}  # shares of the tokens


def teach(document, truth, ranges):
    tokens = np.unique(spread(*np.array(ranges).T)[0])
    for layer in layers_of(truth):
        document.write(truth.snapshot(layer, tokens).changed(origin=Origin.CONFIRMED, confidence=1.0))


def states(gold):
    truth = gold.document
    document = truth.copy()
    for layer in layers_of(truth):
        document.layers.pop(layer, None)
    if truth.kind == Kind.DICTIONARY:
        teach(document, truth, np.random.default_rng(0).permutation(truth.entries())[:101])
    for prediction in predictions(document):
        apply_prediction(document, prediction)
    yield "predicted", document
    ranges = np.array([document.token_range(*item.extent) for item in Queue(document)])
    teach(document, truth, ranges[np.diff(ranges).cumsum() <= REVIEWED[truth.kind] * len(document)])
    yield "reviewed", document


def true_shares(gold, document):
    """Of wrong words, and of a book's spans in which no word is marked."""
    truth, layer = gold.document, layers_of(document)[0]
    shares = {"wrong": gold.wrong(document, layer)[document.is_word].mean()}
    if truth.kind == Kind.BOOK:
        firsts, lasts = truth.span_bounds(layer)
        counts = ~truth.layer(layer).has([UNKNOWN], firsts) & (totals(truth.is_word, firsts, lasts) > 0)
        marked = document.is_word & ~document.layer(layer).has([NO_LABEL])
        shares["missed"] = (totals(marked, firsts, lasts) == 0)[counts].mean()
    return shares


def rows(gold, size, runs):
    checked = gold.document.copy()
    checked.layer(layers_of(checked)[0]).origin[:] = Origin.CONFIRMED
    for state, document in states(gold):
        population, random = audit.Population(document), np.random.default_rng(0)
        samples = [population.sample(size, random) for _ in range(runs)]
        results = [audit.result_of(checked, sample) for sample in samples]
        places = [document.token_range(*stretch[:2]) for stretch in samples[0].stretches]
        read = totals(document.is_word, *np.array(places).T).sum()
        for measure, truth in true_shares(gold, document).items():
            values, lows, highs = np.array([getattr(result, measure) for result in results]).T
            held = np.mean((lows <= truth) & (truth <= highs))
            figures = [
                f"{100 * share:.3g}%" for share in (truth, values.mean(), *np.median([lows, highs], 1))
            ]
            yield gold.name, state, measure, f"{read:,}", *figures, f"{held:.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", nargs="*", default=TEXTS)
    parser.add_argument("--size", type=int, default=audit.SIZES["Usual"], help="stretches in a sample")
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    print_table(
        f"{arguments.runs} simulated audits of {arguments.size} stretches",
        [
            "Text",
            "State",
            "Share",
            "Words read",
            "True",
            "Mean estimate",
            "Median low",
            "Median high",
            "Held",
        ],
        [row for name in arguments.gold for row in rows(Gold(name), arguments.size, arguments.runs)],
    )


if __name__ == "__main__":
    main()
