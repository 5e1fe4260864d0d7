"""Make training batches: real text with foreign words, names and misreadings set into it."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.language.spelling import Spellings
from models.language.stream import Gap
from models.training.language.corpus import FOLDS, UNLABELLED, Corpus, Genre, Section
from models.training.language.ocr_noise import misread
from models.training.language.roles import roles_of
from models.training.language.splicing import CASE, GAP, LABEL, TYPE, WINDOW, Case, Piece, Splicer

_AS_MATRIX = (2.0, 1.0, 1.5, 2.2, 1.2, 2.0, 0.7, 0.7, 0.6, 0.6, 0.15)  # in the order of `LANGUAGES`
_GENRE_SHARES = {Genre.MONOLINGUAL: 0.68, Genre.PRINT: 0.3, Genre.TAGGED: 0.02}
_GUESTS = {Genre.MONOLINGUAL: 0.72, Genre.PRINT: 0.1, Genre.TAGGED: 0.0}  # in a window; names too
_RECASE = (str, str.lower, str.capitalize, str.upper)


class Batch(NamedTuple):
    grams: NDArray[Any]  # these four for each distinct word
    shapes: NDArray[Any]
    lengths: NDArray[Any]
    levels: NDArray[Any]
    types: NDArray[Any]  # these three [window, token]
    gaps: NDArray[Any]
    labels: NDArray[Any]
    matrices: NDArray[Any]


class Mixer:
    """A batch comes from one fold, and is looked up in a lexicon of the others, as a new book would be."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._is_word = corpus.spellings.is_word
        roles = roles_of(corpus)
        self._lexicons = [corpus.lexicon(set(range(FOLDS)) - {fold}) for fold in range(FOLDS)]
        self._splicers = [Splicer(corpus, roles, self._lexicons[fold], fold) for fold in range(FOLDS)]
        self._hosts = [section for section in corpus.sections if section.last - section.first > WINDOW]
        weights = np.array([_weight(section) for section in self._hosts])
        genres = np.array([section.genre for section in self._hosts])
        for genre, share in _GENRE_SHARES.items():
            weights[genres == genre] *= share / weights[genres == genre].sum()
        folds = np.array([section.fold for section in self._hosts])
        self._weights = [(weights * (folds == fold)).tolist() for fold in range(FOLDS)]

    def batch(self, size: int, seed: int) -> Batch:
        random, fold = Random(seed), seed % FOLDS
        hosts = random.choices(self._hosts, self._weights[fold], k=size)
        text = np.stack([self._window(host, random) for host in hosts])
        numbers = np.random.default_rng(seed)
        words, types = self._spell(text, random, numbers)
        spellings = Spellings.of(words)
        gaps = _reflowed(text[..., GAP], numbers)
        labels = np.where(spellings.is_word[types] & (gaps != Gap.WALL), text[..., LABEL], UNLABELLED)
        levels = self._lexicons[fold].look_up(spellings.keys())
        matrices = np.array([host.matrix for host in hosts])
        return Batch(
            spellings.grams(), spellings.shapes, spellings.lengths, levels, types, gaps, labels, matrices
        )

    def _window(self, host: Section, random: Random) -> Piece:
        first, splicer = random.randrange(host.first, host.last - WINDOW), self._splicers[host.fold]
        text, rate = splicer.piece(first, first + WINDOW), _GUESTS[Genre(host.genre)] / 2
        for _ in range(2):
            if random.random() < rate:
                text = splicer.with_name(text, host.matrix, random)
            if random.random() < rate:
                text = splicer.with_guest(text, host.matrix, random)
        if random.random() < 0.02:
            start = random.randrange(WINDOW)
            text[start : start + random.randint(1, 12), CASE] = random.choice((Case.UPPER, Case.CAPITAL))
        return text[:WINDOW]

    def _spell(
        self, text: Piece, random: Random, numbers: np.random.Generator
    ) -> tuple[list[str], NDArray[Any]]:
        """The batch's words, with changes of case and misreadings, and each token's place among them."""
        types, cases = text[..., TYPE], text[..., CASE]
        rates = numbers.uniform(0, 0.06, (len(text), 1)) * (numbers.random((len(text), 1)) < 0.25)
        misreads = numbers.binomial(self.corpus.spellings.lengths[types] * self._is_word[types], rates)
        changed = (misreads > 0) | (cases != Case.KEPT)
        places = np.empty(types.shape, np.int64)
        used, places[~changed] = np.unique(types[~changed], return_inverse=True)
        places[changed] = len(used) + np.arange(changed.sum())
        words = [self.corpus.words[word] for word in used.tolist()]
        for number, case, errors in np.stack([types, cases, misreads])[:, changed].T.tolist():
            word = _RECASE[case](self.corpus.words[number])
            for _ in range(errors):
                word = misread(word, random)
            words.append(word)
        return words, places


def _weight(section: Section) -> float:
    return _AS_MATRIX[section.matrix] if section.genre == Genre.MONOLINGUAL else section.last - section.first


def _reflowed(gaps: NDArray[Any], numbers: np.random.Generator) -> NDArray[Any]:
    """Some windows get printed line breaks, some lose theirs, and some are cut short by a wall."""
    layout, cut = numbers.random((2, len(gaps), 1))
    gaps = np.where((layout > 0.9) & (gaps == Gap.LINE), Gap.SPACE, gaps)
    gaps = np.where(
        (layout < 0.15) & (gaps == Gap.SPACE) & (numbers.random(gaps.shape) < 0.1), Gap.LINE, gaps
    )
    distance = np.arange(WINDOW) - numbers.integers(0, WINDOW, (len(gaps), 1))
    return np.where((cut < 0.3) & (distance >= 0) & (distance < 4), Gap.WALL, gaps)
