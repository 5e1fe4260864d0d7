"""Labels for a dictionary of which nothing is corrected yet."""

from functools import cache

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.scheme import Scheme, bundled_scheme, scheme_of
from corpus_io.tokens import Flags
from models.dictionary.batch import Book, spaced_out
from models.dictionary.context import JOINERS, Context
from models.dictionary.hashing import feature_matrix
from models.dictionary.labeller import Labeller, Sequences
from models.dictionary.lexicon import Lexicon
from models.dictionary.marginals import Marginals
from models.dictionary.model_file import load_model
from models.dictionary.punctuation import AS_AFTER, AS_BEFORE, with_signs
from models.dictionary.quick_features import starter_features
from models.dictionary.rules import RULE_LABELS, rule_labels
from models.dictionary.starter_language import StarterLanguages
from resources import FOLDER

SHIPPED = FOLDER / "models" / "starter.npz"
_SAMPLE_TOKENS = 12_000
_RULE_SHARE = 0.8
# In log odds. The CRF has learnt other dictionaries' habits, which the plain reading holds in check.
_RULE_WEIGHT, _PLAIN_READING_WEIGHT = 5, 1.5
_BY_RULE_ONLY = ("pos", "xr", "num", "infl")
# What stands in for a label of the general scheme that another scheme lacks.
_NEAREST = {
    "def": ("hint", "cittrans"),
    "cittrans": ("def",),
    "etym": ("note", "hint"),
    "pron": ("note", "hint"),
    "note": ("hint", "def"),
    "hint": ("note", "def"),
    "infl": ("gensg", "formlem"),
    "num": ("abbr",),
    "pos": ("abbr",),
    "xr": ("abbr",),
}
_PROSE = ("def", "citex", "bibl", "etym", "note", "hint", "pron")  # spans that run on over punctuation
_SHORTENED = ("pos", "xr", "num", "abbr", "hint", "bibl")


@cache
def shipped_labeller() -> Labeller:
    return load_model(SHIPPED).labellers[STRUCTURE]


class Starter:
    def __init__(self, book: Book, lexicon: Lexicon, scheme: Scheme | None = None) -> None:
        """With no scheme of the user's, the general labels and any languages are given."""
        self._book, self._lexicon = book, lexicon
        self._allowed = [
            name
            for label in (scheme.of_layer(LANGUAGE) if scheme else ())
            for name in (label.name, *label.formerly)
        ]
        self._names = _names_in(
            scheme if scheme and scheme.of_layer(STRUCTURE) else bundled_scheme("general")
        )
        self._languages: StarterLanguages | None = None

    @classmethod
    def of(cls, document: Document, book: Book, lexicon: Lexicon) -> "Starter":
        return cls(book, lexicon, scheme_of(document) if document.settings.get("scheme") else None)

    def language(self, batch: Context) -> Marginals:
        if not self._languages:
            sample = Context(self._book, spaced_out(self._book.pieces(), _SAMPLE_TOKENS))
            self._languages = StarterLanguages(sample, self._lexicon, self._allowed)
        return self._languages(batch)

    def structure(self, batch: Context, language: Marginals) -> Marginals:
        labeller, words, rule = shipped_labeller(), ~batch.is_sign, rule_labels(batch)
        is_foreign = language.best != batch.at(language.best, batch.headword)
        plain_reading = np.select([batch.round_bracket >= 0, is_foreign], ["hint", "cittrans"], "def")
        leanings = np.where(
            rule[:, None] > 0,
            _RULE_WEIGHT * np.equal.outer(RULE_LABELS, labeller.labels)[rule],
            _PLAIN_READING_WEIGHT * np.equal.outer(plain_reading, labeller.labels)
            - 2 * _RULE_WEIGHT * np.isin(labeller.labels, _BY_RULE_ONLY)
            - _RULE_WEIGHT * np.outer(~is_foreign, np.isin(labeller.labels, ["cittrans"])),
        )
        features = feature_matrix(starter_features(batch, language.column), words)
        tokens = Sequences(features, batch.entry[words], np.full(words.sum(), NO_LABEL))
        guess = labeller.marginals(tokens, leanings=leanings[words]).spread(words)
        ruled = Marginals(RULE_LABELS[1:], np.eye(len(RULE_LABELS), dtype=np.float32)[rule, 1:])
        return guess.mixed(ruled, _RULE_SHARE * (rule > 0)).renamed(self._names)

    def signs(self, batch: Context, language: Marginals, structure: Marginals) -> Marginals:
        names, general = structure.names, self._names
        before = batch.at(names, batch.previous_word, NO_LABEL)
        after = batch.at(names, batch.next_word, NO_LABEL)
        touches_before = ~batch.spaced & batch.shifted(~batch.is_sign, -1, False)
        touches_after = batch.shifted(~batch.spaced & ~batch.is_sign, 1, False)
        is_prose = np.isin(before, [general[label] for label in _PROSE])
        inside = (before == after) & (is_prose | batch.signs(JOINERS))
        closes = batch.signs(JOINERS) | batch.signs(".") & np.isin(
            before, [general[label] for label in _SHORTENED]
        )
        closes |= batch.signs(")°") & (before == general["num"])
        states = [inside | touches_before & closes, touches_after & batch.signs(JOINERS)]
        values = np.eye(3, dtype=np.float32)[np.select(states, [0, 1], 2)[batch.is_sign]]
        return with_signs(batch, structure, Marginals((AS_BEFORE, AS_AFTER, general["pc"]), values))

    def begins(self, batch: Context, language: Marginals, structure: Marginals) -> Flags:
        """Translations in two languages are two translations."""
        switches = batch.is_word & (language.best != batch.at(language.best, batch.previous_word))
        return np.asarray(switches & (structure.names == self._names["cittrans"]))


def _names_in(scheme: Scheme) -> dict[str, str]:
    """For each general label, the scheme's label that stands for it or comes nearest."""
    labels = scheme.of_layer(STRUCTURE)
    own = {label.tei: label.name for label in reversed(labels)}
    own |= {label.name: label.name for label in labels if label.tei == label.name}
    return {
        label.name: next(
            (
                own[name]
                for name in (label.name, *_NEAREST.get(label.name, ()), "def", "cittrans")
                if name in own
            ),
            labels[0].name,
        )
        for label in bundled_scheme("general").of_layer(STRUCTURE)
    }
