"""Make training batches: real text with foreign words, names and misreadings set into it."""

from enum import IntEnum
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES
from models.language.spelling import Shape, Spellings
from models.language.stream import Gap
from models.training.language.corpus import FOLDS, GERMAN, UNLABELLED, Corpus, Genre, Section
from models.training.language.fragments import Fragments, Range, Role, roles_of
from models.training.language.ocr_noise import misread

WINDOW = 96
# In the order of `LANGUAGES`.
_AS_MATRIX = (2.0, 1.0, 1.5, 2.2, 1.2, 2.0, 0.7, 0.7, 0.6, 0.6, 0.15)
_AS_GUEST = (10, 26, 27, 11, 12, 6, 2, 2, 1.3, 1.3, 1.5)
_AS_NAME = (0, 2, 4, 4, 4, 3, 1.5, 1, 1, 1, 0)
_GENRE_SHARES = {Genre.MONOLINGUAL: 0.68, Genre.PRINT: 0.3, Genre.TAGGED: 0.02}
_INSERTIONS = {Genre.MONOLINGUAL: 0.6, Genre.PRINT: 0.08, Genre.TAGGED: 0.0}  # a window

TYPE, GAP, LABEL, ROLE, CASE = range(5)  # the columns of a piece of text
Piece = NDArray[np.int32]


class Case(IntEnum):
    KEPT = 0
    LOWER = 1
    CAPITAL = 2
    UPPER = 3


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
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._roles = roles_of(corpus)
        self._is_word = corpus.spellings.is_word
        self._fragments = [Fragments(corpus, self._roles, fold) for fold in range(FOLDS)]
        self._lexicons = [corpus.lexicon(fold) for fold in range(FOLDS)]
        self._signs = {sign: corpus.words.index(sign) for sign in "\"'(),.!?:—-"}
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

    def _piece(self, first: int, last: int) -> Piece:
        piece = np.zeros((last - first, 5), np.int32)
        for column, values in enumerate(
            (self.corpus.types, self.corpus.gaps, self.corpus.labels, self._roles)
        ):
            piece[:, column] = values[first:last]
        return piece

    def _sign(self, sign: str, gap: int = Gap.NONE) -> Piece:
        return np.array([[self._signs[sign], gap, UNLABELLED, Role.PAUSE, Case.KEPT]], np.int32)

    def _window(self, host: Section, random: Random) -> Piece:
        first = random.randrange(host.first, host.last - WINDOW)
        text, rate = self._piece(first, first + WINDOW), _INSERTIONS[Genre(host.genre)]
        fragments = self._fragments[host.fold]
        for _ in range(2):
            if random.random() < rate * 0.6:
                text = self._with_name(text, host.matrix, fragments, random)
            if random.random() < rate * 0.6:
                text = self._with_guest(text, host.matrix, fragments, random)
        if random.random() < 0.02:
            start = random.randrange(WINDOW)
            text[start : start + random.randint(1, 12), CASE] = random.choice((Case.UPPER, Case.CAPITAL))
        return text[:WINDOW]

    def _with_name(self, text: Piece, matrix: int, fragments: Fragments, random: Random) -> Piece:
        found = fragments.name(random.choices(range(len(LANGUAGES)), _AS_NAME)[0], random)
        if not found:
            return text
        name = self._piece(*found)
        name[:, LABEL] = matrix
        if random.random() < 0.06:
            name[:, CASE] = Case.UPPER
        if random.random() < 0.2:
            return self._set_apart(text, name, matrix, random)
        return self._set_within(text, name, matrix, Role.NAME if random.random() < 0.7 else Role.RARE, random)

    def _with_guest(self, text: Piece, matrix: int, fragments: Fragments, random: Random) -> Piece:
        # The matrix is its own guest at times, so that a seam alone gives nothing away.
        language = matrix if random.random() < 0.15 else random.choices(range(len(LANGUAGES)), _AS_GUEST)[0]
        found: Range | None = fragments.attested(language, random) if random.random() < 0.3 else None
        if found:
            guest, apart = self._piece(*found), random.random() < (0.2, 0.5)[found[1] - found[0] > 2]
        else:
            draw = random.choices((fragments.word, fragments.phrase, fragments.clauses), (38, 25, 37))[0]
            guest = self._piece(*draw(language, random))
            apart = random.random() < (0.85 if draw == fragments.clauses else 0.1)
            plain = np.flatnonzero((guest[:, ROLE] >= Role.FUNCTION) & (guest[:, ROLE] != Role.NAME))
            if not len(plain):
                return text
            guest[: plain[0], LABEL] = guest[plain[-1] + 1 :, LABEL] = UNLABELLED
            if not apart and language != GERMAN and plain[0] == 0:
                guest[0, CASE] = (
                    Case.CAPITAL if random.random() < (0.03, 0.3)[matrix == GERMAN] else Case.LOWER
                )
        guest[guest[:, ROLE] == Role.PAUSE, GAP] = Gap.NONE
        if random.random() < 0.8:
            guest[guest[:, GAP] == Gap.LINE, GAP] = Gap.SPACE
        if apart:
            return self._set_apart(text, guest, matrix, random)
        return self._set_within(text, guest, matrix, Role.RARE, random)

    def _set_within(self, text: Piece, guest: Piece, matrix: int, role: Role, random: Random) -> Piece:
        """In the place of a word, best of one that ends a phrase as a noun does."""
        roles = text[:WINDOW, ROLE]
        free = (text[:WINDOW, LABEL] == matrix) & (text[:WINDOW, GAP] != Gap.NONE)
        fits = free & (roles == role)
        if role != Role.NAME and random.random() < 0.7:
            fits[1:-1] &= (roles[:-2] == Role.FUNCTION) & (roles[2:] <= Role.FUNCTION)
        places = np.flatnonzero(fits if fits.any() else free & (roles >= Role.CONTENT))
        if not len(places):
            return text
        place = int(random.choice(places.tolist()))
        signs = random.choices(("", '""', "()", "''", ",,"), (84, 8, 4, 2, 2))[0]
        pieces = self._enclosed(guest, signs, text[place, GAP])
        return np.concatenate([text[: place + (signs in ("()", ",,"))], *pieces, text[place + 1 :]])

    def _set_apart(self, text: Piece, guest: Piece, matrix: int, random: Random) -> Piece:
        """As a clause, a quotation or a line of its own."""
        gaps, after_pause = text[1:WINDOW, GAP], text[: WINDOW - 1, ROLE] == Role.PAUSE
        opens = (gaps == Gap.LINE) | (
            after_pause & ((gaps == Gap.SPACE) | (text[1:WINDOW, ROLE] > Role.PAUSE))
        )
        places = np.flatnonzero(opens & (text[1:WINDOW, LABEL] == matrix)) + 1
        if not len(places):
            return text
        place = int(random.choice(places.tolist()))
        gap, capital = text[place, GAP], self.corpus.spellings.shapes[text[place, TYPE]] != Shape.LOWER
        if guest[0, CASE] == Case.KEPT and capital and random.random() < 0.9:
            guest[0, CASE] = Case.CAPITAL
        ending = random.choice("..!!?,," if capital else ",,,:—")
        signs = random.choices(("", '""', "''", "()"), (72, 20, 4, 4))[0] if gap != Gap.NONE else ""
        if random.random() < 0.5:
            pieces = self._enclosed(np.concatenate([guest, self._sign(ending)]), signs, gap)
        else:
            pieces = [*self._enclosed(guest, signs, gap), self._sign(ending)]
        rest = text[place:].copy()
        rest[0, GAP] = Gap.LINE if gap == Gap.LINE and random.random() < 0.6 else Gap.SPACE
        if rest[0, GAP] == Gap.LINE and random.random() < 0.2:
            pieces = self._enclosed(guest, "", gap)
        return np.concatenate([text[:place], *pieces, rest])

    def _enclosed(self, guest: Piece, signs: str, gap: int) -> list[Piece]:
        if not signs:
            guest[0, GAP] = gap
            return [guest]
        commas = signs == ",,"
        guest[0, GAP] = Gap.SPACE if commas else Gap.NONE
        return [self._sign(signs[0], Gap.NONE if commas else gap), guest, self._sign(signs[1])]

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
