"""Languages before anything is corrected: by script, the user's word lists and the bundled tagger.

A dictionary has few languages. A sample of it tells which, and how this book spells them.
"""

from collections.abc import Sequence

import numpy as np

from corpus_io.languages import UNDETERMINED
from corpus_io.markers import MEANINGS
from corpus_io.tokens import Flags
from models.dictionary.chain import Scores, marginals
from models.dictionary.context import Context, Stretches
from models.dictionary.lexicon import Lexicon
from models.dictionary.marginals import Marginals
from models.dictionary.punctuation import with_sign_languages
from models.language.lexicon import LANGUAGES
from models.language.model import shipped
from models.language.spelling import Spellings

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
_AS_LATIN = ("LATIN", "MODIFIER", "FEMININE", "MASCULINE", "?")
_TELLING_CYRILLIC = {"sr": "јљњћђџ", "uk": "їєґ", "ru": "ыэё"}
# These are log odds.
_CERTAIN = 60.0
_LISTED = 6.0
_UNKNOWN = -5.0  # a language that the user has named and the bundled tagger lacks
_STAY, _STAY_IN_CLAUSE = 0.7, 3.0

_WORD, _HEADWORD, _SHORT = range(3)  # each kind of word has a prior of its own
_USUAL_SHARE = 0.1
_LEAST_KNOWN = 0.25  # of the words given a language, the share that the bundled lexicon must have in it
_TRIGRAPH_SLOTS = 1 << 15
_TRIGRAPH_WEIGHT = 0.3


class StarterLanguages:
    """`allowed` are the scheme's languages; with none, any of the bundled tagger's may be given."""

    def __init__(self, sample: Context, lexicon: Lexicon, allowed: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._by_script = {**_BY_SCRIPT, "CYRILLIC": _cyrillic_language("".join(sample.strings).lower())}
        marked = [code for code in np.unique(sample.book.evidence).tolist() if code and code not in MEANINGS]
        named = list(dict.fromkeys([*(allowed or LANGUAGES), *lexicon.word_lists, *marked]))
        self._labels = tuple(dict.fromkeys([*named, *self._by_script.values(), UNDETERMINED]))
        # For each label, the bundled languages whose scores speak for it.
        self._stands_for = np.equal.outer(self._labels, LANGUAGES) & np.isin(self._labels, named)[:, None]
        unknown = [
            code for code in named if code not in (*LANGUAGES, *self._by_script.values(), UNDETERMINED)
        ]
        self._floor = np.where(np.isin(self._labels, unknown), _UNKNOWN, -_CERTAIN / 2)
        self._priors = np.zeros((3, len(self._labels)), np.float32)
        self._trigraphs = np.zeros((_TRIGRAPH_SLOTS, len(self._labels)), np.float32)
        if _in_latin(sample).any():
            self._learn_shares(sample, self(sample))
            if unknown or not allowed or UNDETERMINED in allowed:
                self._find_unknown(sample, unknown[0] if len(unknown) == 1 else UNDETERMINED)
            for _ in range(3):
                found = self(sample)
                self._learn_shares(sample, found)
                self._learn_spelling(sample, found)

    def _learn_shares(self, sample: Context, found: Marginals) -> None:
        words = _in_latin(sample) & ~_is_short(sample)
        headwords = words & (sample.index == sample.headword)
        for kind, chosen in ((_WORD, words), (_HEADWORD, headwords), (_SHORT, words)):
            if chosen.any():
                shares = found.values[chosen].mean(axis=0)
                usual, weight = (_USUAL_SHARE, 1) if kind == _WORD else (shares.max(), 2)
                self._priors[kind] = weight * np.log((shares / usual).clip(0.02, 1))

    def _find_unknown(self, sample: Context, code: str) -> None:
        """A language that the bundled tagger lacks is taken for others, whose lexicons lack its words."""
        words = np.flatnonzero(_in_latin(sample) & (sample.spelling["length"] > 4))
        keys = Spellings.of([sample.strings[token] for token in words.tolist()]).keys()
        is_known, given = shipped().lexicon.look_up(keys) > 0, self(sample).names[words]
        mistaken = [
            number
            for number, language in enumerate(LANGUAGES)
            if (given == language).sum() >= 30 and is_known[given == language, number].mean() < _LEAST_KNOWN
        ]
        self._stands_for[:, mistaken] = False
        self._stands_for[self._labels.index(code), mistaken] = True
        self._priors[:, self._labels.index(code)] = 0

    def _learn_spelling(self, sample: Context, found: Marginals) -> None:
        words = _in_latin(sample) & ~_is_short(sample)
        counts = np.zeros_like(self._trigraphs)
        np.add.at(counts, (sample.spelling["trigraphs"][words] % _TRIGRAPH_SLOTS, found.best[words, None]), 1)
        counts[0] = 0
        overall = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + _TRIGRAPH_SLOTS)
        smoothed = (counts + _TRIGRAPH_SLOTS / 4 * overall) / (counts.sum(axis=0) + _TRIGRAPH_SLOTS / 4)
        self._trigraphs = _TRIGRAPH_WEIGHT * np.log(smoothed / overall)
        self._trigraphs[0] = 0

    def __call__(self, batch: Context) -> Marginals:
        linked, in_latin = ~batch.is_sign, _in_latin(batch)
        scores = self._spelling_scores(batch)
        scores *= (in_latin / (1 + 3 * _is_short(batch)))[:, None]
        kinds = np.select([batch.index == batch.headword, _is_short(batch)], [_HEADWORD, _SHORT], _WORD)
        # The prior is paid once a clause, however long that is.
        clauses = Stretches(batch, batch.clauses.opens | batch.script_runs.opens)
        scores += self._priors[kinds] * (in_latin / np.sqrt(clauses.total(in_latin).clip(min=1)))[:, None]
        scores += _CERTAIN * self._certainties(batch)
        cohesion = _STAY_IN_CLAUSE * (np.diff(clauses.first[linked], prepend=-1) == 0)
        opens = np.diff(batch.entry[linked], prepend=-1) != 0
        stay = _STAY * np.eye(len(self._labels), dtype=np.float32)
        found = Marginals(self._labels, marginals(scores[linked], stay, opens, cohesion=cohesion))
        return with_sign_languages(batch, found.spread(linked))

    def _spelling_scores(self, batch: Context) -> Scores:
        scores = np.tile(self._floor.astype(np.float32), (len(batch), 1))
        for number, bundled in enumerate(self._stands_for):
            if bundled.any():
                scores[:, number] = batch.language_scores[:, bundled].max(axis=1)
        for trigraph in batch.spelling["trigraphs"].T:
            scores += self._trigraphs.take(trigraph % _TRIGRAPH_SLOTS, axis=0)
        best = scores.max(axis=1)
        for code, listed in self._lexicon.listed(batch).items():
            scores[listed, self._labels.index(code)] = best[listed] + _LISTED
        return scores

    def _certainties(self, batch: Context) -> Scores:
        found = np.equal.outer(batch.evidence, self._labels).astype(np.float32) * 3
        others = batch.is_word & ~_in_latin(batch)
        for code, listed in self._lexicon.listed(batch).items():
            found[listed & others, self._labels.index(code)] += 2
        for script, code in self._by_script.items():
            has_script = others & batch.among("script", [script])
            found[has_script, self._labels.index(code)] += 1
            others &= ~has_script
        found[others, self._labels.index(UNDETERMINED)] += 1
        return found


def _in_latin(batch: Context) -> Flags:
    return batch.is_word & batch.among("script", _AS_LATIN)


def _is_short(batch: Context) -> Flags:
    """Abbreviations and single letters, which say little of their language."""
    is_shortened = batch.has_dot | batch.shifted(batch.is_number, 1, False)
    return np.asarray(batch.spelling["length"] < np.where(is_shortened, 5, 2))


def _cyrillic_language(text: str) -> str:
    counts = {code: sum(map(text.count, letters)) for code, letters in _TELLING_CYRILLIC.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else UNDETERMINED
