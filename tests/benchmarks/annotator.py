"""A simulated annotator corrects a text by key presses in a real window, in three orders.

She starts with no label, never errs, and reads every word of each entry that she visits. In a book she reads
what she is shown and five words on either side. The models learn again each time she has read another of the
shares in `Setting.lessons`; the real window learns far more often. The thorough recipe needs its encoder
in the Hugging Face cache or in the folder that ANTIQUA_ENCODER names.
"""

import argparse
import os
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication

from app.operations.navigation import next_span
from app.window.feature_list import FEATURES
from app.window.features.labelling import label_command
from app.window.features.predicting import Predicting
from app.window.main_window import MainWindow
from app.window.review.doubting import Doubting
from corpus_io.corrections import layers_of, span_at
from corpus_io.document import Kind
from corpus_io.runs import NO_LABEL, Origin
from models.dictionary.model import RECIPES
from models.review.words import totals
from tests.benchmarks.gold import Gold, predictions
from tests.benchmarks.support import print_table, scorer
from tests.driver import Driver

CONTEXT = 5


class Setting(NamedTuple):
    lessons: tuple[float, ...]  # shares of the words
    reported: tuple[float, ...]


SETTINGS = {
    Kind.DICTIONARY: Setting((0.002, 0.005, *(percent / 100 for percent in range(1, 26))), (0.05, 0.1, 0.25)),
    Kind.BOOK: Setting((0.001, 0.0025, 0.005, 0.01, 0.015, 0.02, 0.03), (0.005, 0.01, 0.03)),
}


class Annotator(Driver):
    """Goes through the text with Enter."""

    def __init__(self, window, gold):
        super().__init__(window)
        self.gold, self.keys, self.read = gold, 0, 0

    def press(self, *keys):
        self.keys += len(keys)
        super().press(*keys)

    def type(self, text):
        self.keys += len(text)
        super().type(text)

    def give(self, command):
        self.press(*self.window.keys.keys(self.window.commands[command])[0].split(", "))

    def begin(self):
        if not self.editor.is_dictionary:
            self.give("next-span")

    def go_on(self):
        self.give("confirm")

    def learn(self):
        for prediction in predictions(self.document):
            self.editor.receive(prediction)

    def shown(self):
        return self.editor.span or self.editor.selection

    def to_read(self):
        if self.editor.is_dictionary:
            return self.editor.passage
        words = np.flatnonzero(self.document.is_word)
        first, last = np.searchsorted(words, self.shown()) + np.array([-CONTEXT, CONTEXT - 1])
        return words[max(first, 0)], words[min(last, len(words) - 1)] + 1

    def correct(self, first, last):
        """Each run of one true label is selected from its first wrong token to its last, and labelled."""
        document, here = self.document, self.editor.selection
        for layer in layers_of(document):
            if layer not in self.gold.document.layers:
                continue
            truth = self.gold.labels(layer, document.starts[first:last])
            wrong = self.gold.wrong(document, layer, slice(first, last))
            if layer != "structure":  # a sign has no language of its own
                wrong &= document.is_word[first:last]
            if self.editor.is_dictionary:
                wrong &= truth != NO_LABEL
            for start, end in pairwise([0, *np.flatnonzero(truth[1:] != truth[:-1]) + 1, last - first]):
                if len(tokens := first + start + np.flatnonzero(wrong[start:end])):
                    self.select(tokens[0], tokens[-1] + 1)
                    self.label(layer, str(truth[start]))
        if not self.editor.is_dictionary and self.editor.selection[0] < here[0]:
            self.select(*here)

    def select(self, first, last):
        editor = self.editor
        if editor.is_dictionary and (span := span_at(self.document, editor.layer, first)):
            while editor.selection[1] <= span[0]:
                self.give("next-span")
            while editor.selection[0] >= span[1]:
                self.give("previous-span")
        if editor.selection == (first, last):
            return
        if editor.selection[1] - editor.selection[0] > 1:
            self.give("previous-word" if 2 * first < sum(editor.selection) else "next-word")
        while editor.token < first:
            self.give("next-word")
        while editor.token > first:
            self.give("previous-word")
        while editor.token < last - 1:
            span = next_span(self.document, editor.scheme, editor.layer, editor.token, 1)
            self.give("select-next-span" if span and span[1] <= last else "select-next-word")
        assert editor.selection == (first, last)

    def label(self, layer, name):
        command = self.window.commands.get(label_command(self.editor.label(layer, name)))
        if name == NO_LABEL:
            self.give("remove")
        elif command and self.window.keys.keys(command):
            self.give(command.name)
        else:
            self.through_dialogs(lambda: self.give("other-language"), self.picking(name))


class ByDoubt(Annotator):
    """Uses the window's review by doubt."""

    def begin(self):
        self.give("review-by-doubt")
        self.settle()

    def learn(self):
        super().learn()
        self.settle()
        self.window.feature(Doubting).sort()
        self.settle()

    def shown(self):
        return self.document.token_range(*self.window.feature(Doubting).item.extent)


class LeastConfident(Annotator):
    """Is put, at no cost in keys, on the entry or span with the lowest mean confidence."""

    def learn(self):
        super().learn()
        document, layer = self.document, self.document.layer(self.editor.layer)
        is_dictionary = self.editor.is_dictionary
        firsts, lasts = np.array(document.entries()).T if is_dictionary else document.span_bounds("language")
        words = totals(document.is_word, firsts, lasts).clip(min=1)
        order = np.argsort(-totals((1.0 - layer.confidence) * document.is_word, firsts, lasts) / words)
        self.waiting = zip(firsts[order].tolist(), lasts[order].tolist(), strict=True)

    def begin(self):
        origins = self.document.layer(self.editor.layer).origin
        first, last = next(place for place in self.waiting if origins[slice(*place)].min() < Origin.SOURCE)
        self.editor.select(first, first + 1 if self.editor.is_dictionary else last)

    def go_on(self):
        super().go_on()
        self.begin()


ORDERS = {"doubt": ByDoubt, "confidence": LeastConfident, "text": Annotator}


def simulate(gold, order, recipe, lessons):
    """Yields the share that she may read, the share read, the keys, and the words wrong and scored."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANTIQUA_HOME"] = folder
        window = MainWindow([feature for feature in FEATURES if feature is not Predicting])
        window.resize(600, 400)
        window.show()
        window.setUpdatesEnabled(False)  # nobody looks, and painting would double the time
        user = ORDERS[order](window, gold).open(gold.write_bare(Path(folder)))
        window.run(f"as-{gold.document.kind}")
        document, layer = user.document, user.editor.layer
        document.settings["recipe"] = recipe
        pattern = scorer().WORD_OR_NUMBER if user.editor.is_dictionary else scorer().WORD
        is_word = np.array([bool(pattern.match(string)) for string in document.strings()])
        words, seen = int(is_word.sum()), np.concatenate([[0], np.cumsum(is_word)])
        for limit in (0, *lessons):
            while limit:
                first, last = user.to_read()
                if user.read + seen[last] - seen[first] > limit * words:
                    break
                user.read += seen[last] - seen[first]
                user.correct(first, last)
                user.go_on()
            user.learn()
            if not limit:
                user.begin()
            yield (
                limit,
                user.read / words,
                user.keys,
                int((gold.wrong(document, layer) & is_word).sum()),
                words,
            )
        window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", nargs="*", default=["vuk-1818", "littre-1873", "gerdracor.dev"])
    parser.add_argument("--orders", nargs="+", choices=ORDERS, default=list(ORDERS))
    parser.add_argument("--recipe", choices=RECIPES, default=RECIPES[0])
    parser.add_argument(
        "--further", nargs="+", type=float, default=[], help="more shares to read, such as 0.3"
    )
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication.instance() or QApplication([])
    for gold in map(Gold, arguments.gold):
        lessons, reported = (shares + tuple(arguments.further) for shares in SETTINGS[gold.document.kind])
        rows = [
            [order, f"{read:.1%}", f"{keys:,}", f"{wrong:,}", f"{wrong / words:.2%}"]
            for order in arguments.orders
            for limit, read, keys, wrong, words in simulate(gold, order, arguments.recipe, lessons)
            if limit in reported or (not limit and order == arguments.orders[0])
        ]
        header = ["Order", "Words read", "Keys", "Words wrong", "Share wrong"]
        print_table(f"Simulated annotator: {gold.name}", header, rows)


if __name__ == "__main__":
    main()
