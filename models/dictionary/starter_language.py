"""Languages before anything is corrected: by script, the user's word lists and the bundled tagger."""

from collections.abc import Sequence

import numpy as np

from corpus_io.languages import UNDETERMINED
from corpus_io.markers import MEANINGS
from models.dictionary.chain import Scores, marginals
from models.dictionary.context import Context, Stretches
from models.dictionary.lexicon import Lexicon
from models.dictionary.marginals import Marginals
from models.dictionary.punctuation import with_sign_languages
from models.language.tagger import LANGUAGES

_BY_SCRIPT = {
    "GREEK": "grc",
    "HEBREW": "he",
    "ARABIC": "ar",
    "SYRIAC": "syc",
    "ARMENIAN": "hy",
    "GEORGIAN": "ka",
    "COPTIC": "cop",
    "DEVANAGARI": "sa",
    "GLAGOLITIC": "cu",
}
_TELLING_CYRILLIC = {"sr": "јљњћђџ", "uk": "їєґ", "ru": "ыэё"}
_CERTAIN = 30.0
_LISTED = 6.0
_STAY = 2.0
_LEAST_SHARE = 0.02


class StarterLanguages:
    """`allowed` are the scheme's languages; with none, any of the bundled tagger's may be given."""

    def __init__(self, sample: Context, lexicon: Lexicon, allowed: Sequence[str]) -> None:
        self._lexicon = lexicon
        letters = "".join(sample.strings).lower()
        cyrillic = max(_TELLING_CYRILLIC, key=lambda code: sum(map(letters.count, _TELLING_CYRILLIC[code])))
        is_told = any(letter in letters for letter in _TELLING_CYRILLIC[cyrillic])
        self._by_script = {**_BY_SCRIPT, "CYRILLIC": cyrillic if is_told else UNDETERMINED}
        marked = [code for code in np.unique(sample.book.evidence).tolist() if code and code not in MEANINGS]
        self._latin = tuple(dict.fromkeys([*(allowed or LANGUAGES), *lexicon.word_lists, *marked]))
        self._labels = tuple(dict.fromkeys([*self._latin, *self._by_script.values(), UNDETERMINED]))
        # A dictionary has few languages. A sample tells which, and the others then need strong evidence.
        self._prior = np.zeros(len(self._labels), np.float32)
        in_latin = sample.among("script", ["LATIN"])
        for _ in range(3 if in_latin.any() else 0):
            shares = self(sample).values[in_latin].mean(axis=0)
            self._prior = np.log((shares / (2 * _LEAST_SHARE)).clip(0.02, 1))

    def __call__(self, batch: Context) -> Marginals:
        words = batch.is_word
        scores = self._spelling_scores(batch) + self._prior * words[:, None]
        # The words of a clause are nearly always in one language.
        clauses = Stretches(batch, batch.clauses.opens | batch.script_runs.opens)
        scores = (scores + clauses.total(scores) / np.sqrt(clauses.total(words).clip(min=1))[:, None]) / 2
        scores += _CERTAIN * self._certainties(batch)
        linked = ~batch.is_sign
        values = np.zeros((len(batch), len(self._labels)), np.float32)
        stay = _STAY * np.eye(len(self._labels), dtype=np.float32)
        values[linked] = marginals(scores[linked], stay, np.diff(batch.entry[linked], prepend=-1) != 0)
        return with_sign_languages(batch, Marginals(self._labels, values))

    def _spelling_scores(self, batch: Context) -> Scores:
        odds = Marginals(tuple(LANGUAGES), batch.language_scores)
        scores = odds.over(self._labels)
        for number, code in enumerate(self._labels):
            if code not in LANGUAGES or code not in self._latin:
                scores[:, number] = -(_LISTED / 2 if code in self._latin else _CERTAIN / 2)
        for code, listed in self._lexicon.listed(batch).items():
            scores[listed, self._labels.index(code)] = _LISTED
        # An abbreviation says little of its language.
        return np.asarray(
            scores * (batch.is_word / (1 + batch.has_dot * (batch.spelling["length"] < 5)))[:, None]
        )

    def _certainties(self, batch: Context) -> Scores:
        found = np.equal.outer(batch.evidence, self._labels).astype(np.float32) * 2
        other = batch.is_word & ~batch.among("script", ["LATIN", "MODIFIER", "FEMININE", "MASCULINE", "?"])
        for script, code in self._by_script.items():
            has_script = batch.among("script", [script])
            found[has_script, self._labels.index(code)] += 1
            other &= ~has_script
        found[other, self._labels.index(UNDETERMINED)] += 1
        for code, listed in self._lexicon.listed(batch).items():
            found[listed & ~batch.among("script", ["LATIN"]), self._labels.index(code)] += 1
        return found
