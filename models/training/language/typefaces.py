"""Turn roman type in German prints into language labels.

Roman type also covers names, numerals, formulas and German loans. Those become German where the
counts are sure of it, and otherwise teach nothing.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.language.letter_model import LetterModel
from models.language.lexicon import LANGUAGES
from models.language.spelling import Shape
from models.training.language.corpus import FOREIGN, GERMAN, UNLABELLED, Corpus, Genre

_PRIORS = {"la": 0.0, "fr": -2.0, "de": -3.0, "it": -4.0, "en": -4.5}
_RARE_PRIOR = -8.0
_SURE = 2.0  # the lead over the next language, in nats
_GERMAN_ENDING = re.compile(r"...(ie?r(en|e?t|e?te[nrms]?)|ung(en)?|i[sſ]ch(e[nrms]?)?)$")
_NUMERAL_LETTERS = np.array([0, 0x1F, *map(ord, "ijvxlcdm")])


def label_prints(corpus: Corpus) -> None:
    spellings = corpus.spellings
    printed = corpus.tokens(Genre.PRINT, GERMAN)
    printed = printed[spellings.is_word[corpus.types[printed]]]
    types, roman = corpus.types[printed], corpus.roman[printed]
    # Runs of roman words; punctuation in either type does not end them.
    runs = np.cumsum(roman & ~np.roll(roman, 1))[roman] - 1
    telling, name = _word_kinds(corpus, printed[roman], printed[~roman])
    tokens, own = printed[roman], types[roman]
    corpus.labels[tokens] = _run_languages(corpus, own, runs, telling)[runs]

    before, after = _count_around(telling[own], runs)
    inside = (before > 0) & (after > 0)
    unsure = ~telling[own] & ~inside
    # Short words and capitalised ones next to a foreign word are mostly part of its phrase.
    attached = (before + after > 0) & ~name[own] & ~_is_numeral(corpus, own) & (spellings.lengths[own] > 1)
    corpus.labels[tokens[unsure & ~attached]] = UNLABELLED
    alone = before + after == 0
    sigla = (spellings.lengths[own] == 1) | _is_numeral(corpus, own)
    corpus.labels[tokens[unsure & alone & (name[own] | sigla)]] = GERMAN
    _label_greek(corpus, printed)


def _word_kinds(corpus: Corpus, roman: NDArray[Any], blackletter: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """For each type: whether it is a foreign word by itself, and whether it is a name."""
    spellings = corpus.spellings
    abroad = np.concatenate([corpus.tokens(Genre.MONOLINGUAL, code) for code in range(1, len(LANGUAGES))])
    abroad = np.concatenate([abroad, roman])
    is_lower = spellings.shapes[corpus.types[abroad]] == Shape.LOWER
    lower, capitalised = corpus.frequencies(abroad[is_lower]), corpus.frequencies(abroad[~is_lower])
    in_roman, in_blackletter = corpus.frequencies(roman), corpus.frequencies(blackletter)
    common = (spellings.shapes == Shape.LOWER) | (20 * lower > capitalised)
    naturalised = in_blackletter > np.where(spellings.shapes == Shape.LOWER, 2, 0.7) * in_roman
    numeral = _is_numeral(corpus, slice(None))
    hybrid = np.array([bool(_GERMAN_ENDING.search(word)) for word in corpus.words])
    telling = common & ~naturalised & ~numeral & ~hybrid & (spellings.lengths > 2)
    return telling, ~common & (capitalised > in_roman + 1)


def _is_numeral(corpus: Corpus, types: NDArray[Any] | slice) -> NDArray[np.bool_]:
    numeral = np.isin(corpus.spellings.letters[types], _NUMERAL_LETTERS).all(axis=1)
    return np.asarray(numeral & (corpus.spellings.shapes[types] != Shape.LOWER))


def _count_around(flags: NDArray[np.bool_], runs: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """How many words of the same run are flagged before each word, and after it."""
    totals = np.bincount(runs, flags)
    before = np.cumsum(flags) - flags - (np.cumsum(totals) - totals)[runs]
    return before, totals[runs] - before - flags


def _run_languages(
    corpus: Corpus, types: NDArray[Any], runs: NDArray[Any], telling: NDArray[Any]
) -> NDArray[Any]:
    used, places = np.unique(types, return_inverse=True)
    scores = np.zeros((runs[-1] + 1, len(LANGUAGES)))
    for language, code in enumerate(LANGUAGES):
        tokens = corpus.tokens(Genre.MONOLINGUAL, language)
        known, counts = np.unique(corpus.types[tokens], return_counts=True)
        spelt = LetterModel(corpus.spellings[known], counts).log_probabilities(corpus.spellings[used])
        listed = corpus.frequencies(tokens)[used] / len(tokens)
        words = np.log(listed + 0.3 * np.exp(spelt.astype(np.float64))) * np.where(telling[used], 1, 0.4)
        scores[:, language] = np.bincount(runs, words[places]) + _PRIORS.get(code, _RARE_PRIOR)
    second, best = np.sort(scores, axis=1)[:, -2:].T
    languages = scores.argmax(axis=1)
    return np.select([languages == GERMAN, best - second < _SURE], [UNLABELLED, FOREIGN], languages)


def _label_greek(corpus: Corpus, printed: NDArray[Any]) -> None:
    """Greek has no typeface markup. A letter or two by themselves belong to a formula."""
    types = corpus.types[printed]
    initials = corpus.spellings.letters[types, 1]
    greek = ((initials >= 0x370) & (initials < 0x400)) | ((initials >= 0x1F00) & (initials < 0x2000))
    word = greek & (corpus.spellings.lengths[types] > 2)
    near = word | np.roll(word, 1) | np.roll(word, -1)
    corpus.labels[printed[greek]] = np.where(near[greek], LANGUAGES.index("grc"), GERMAN)
