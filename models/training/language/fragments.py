"""Pieces of one language's text in one fold, to be set into another language."""

from collections import defaultdict
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES, MODERN, SOURCES
from models.language.spelling import Shape
from models.language.stream import Gap
from models.training.language.corpus import GERMAN, Corpus, Genre
from models.training.language.roles import Role

Range = tuple[int, int]


class Fragments:
    def __init__(
        self, corpus: Corpus, roles: NDArray[np.uint8], levels: NDArray[np.uint8], language: int, fold: int
    ) -> None:
        """`levels` is the lexicon's row for each type."""
        self._corpus, self._roles = corpus, roles
        tokens = corpus.tokens(Genre.MONOLINGUAL, language, [fold])
        roles, types = roles[tokens], corpus.types[tokens]
        # Thinned by frequency: writers borrow particular words, not the commonest.
        kept = np.random.default_rng(fold).random(len(tokens)) < corpus.frequencies(tokens)[types] ** -0.4
        plain = (corpus.spellings.shapes[types] == Shape.LOWER) | (language == GERMAN)
        self._words = tokens[np.isin(roles, (Role.CONTENT, Role.RARE)) & kept & plain]
        self._loans = _loans(self._words, levels[corpus.types[self._words]], language)
        line = (corpus.gaps[tokens] == Gap.LINE) | (np.diff(tokens, prepend=-1) > 1)
        clauses = _runs(tokens, roles != Role.PAUSE, line)
        self._clauses = clauses[self._roles[clauses[:, 0]] >= Role.FUNCTION]
        self._short_clauses = self._clauses[self._clauses[:, 1] - self._clauses[:, 0] <= 4]
        names = _runs(tokens, _in_names(corpus, roles, types, line, language), line)
        self._names = _distinct(corpus, names.tolist(), most=3)
        attested = (_attested(corpus, genre, language, fold) for genre in (Genre.PRINT, Genre.TAGGED))
        self._attested = [pool for pool in attested if len(pool) > 10]

    def word(self, random: Random) -> Range:
        """With the rest of its compound, if it has hyphens."""
        first = int(random.choice(self._words))
        last = first + 1
        while self._is_hyphen(first - 1):
            first -= 2
        while self._is_hyphen(last):
            last += 2
        return first, last

    def _is_hyphen(self, token: int) -> bool:
        corpus = self._corpus
        if corpus.words[corpus.types[token]] != "-" or corpus.gaps[token : token + 2].any():
            return False
        return bool(min(self._roles[token - 1], self._roles[token + 1]) >= Role.FUNCTION)

    def loan(self, matrix: int, random: Random) -> Range | None:
        if len(self._loans.get(matrix, ())) < 20:
            return None
        first = int(random.choice(self._loans[matrix]))
        return first, first + 1

    def phrase(self, random: Random) -> Range:
        """A few words that end in a content word, as noun and prepositional phrases do."""
        first, last = self.word(random)
        for _ in range(random.choice((1, 1, 1, 2, 2, 3, 4))):
            if first == 0 or self._roles[first - 1] == Role.PAUSE:
                break
            first -= 1
        return first + int(self._roles[first] == Role.OTHER), last

    def clauses(self, random: Random) -> Range:
        if random.random() < 0.45:
            first, last = random.choice(self._short_clauses).tolist()
            return first, last
        opening = random.randrange(len(self._clauses))
        closing = min(opening + random.choice((0, 0, 0, 0, 0, 1, 1, 2, 5)), len(self._clauses) - 1)
        first = int(self._clauses[opening, 0])
        return first, min(int(self._clauses[closing, 1]), first + 100)

    def name(self, random: Random) -> Range | None:
        return random.choice(self._names) if self._names else None

    def attested(self, random: Random) -> Range | None:
        """Something that a writer really set into another language."""
        return random.choice(random.choice(self._attested)) if self._attested else None


def _loans(words: NDArray[Any], levels: NDArray[Any], language: int) -> dict[int, NDArray[Any]]:
    """For each matrix, the words that it has borrowed by today but that its older literature lacks."""
    if LANGUAGES[language] not in MODERN:
        return {}
    at_home = levels[:, SOURCES.index(f"modern {LANGUAGES[language]}")].astype(int)
    loans = {}
    for code in MODERN:
        borrowed, matrix = levels[:, SOURCES.index(f"modern {code}")], LANGUAGES.index(code)
        loans[matrix] = words[(borrowed > 1) & np.isin(at_home - borrowed, (1, 2)) & (levels[:, matrix] == 0)]
    return loans


def _in_names(
    corpus: Corpus, roles: NDArray[Any], types: NDArray[Any], line: NDArray[Any], language: int
) -> NDArray[Any]:
    """Names with their titles and particles, such as `Piazza della Signoria`."""
    name = roles == Role.NAME
    capital = (corpus.spellings.shapes[types] == Shape.CAPITALISED) & (roles > Role.FUNCTION)
    name |= capital & (np.roll(name, 1) | np.roll(name, -1))
    if LANGUAGES[language] in ("de", "la"):  # there, what joins two names makes a phrase of them
        return np.asarray(name)
    particle = (roles == Role.FUNCTION) & (corpus.spellings.lengths[types] <= 5)
    after_name = particle & np.roll(name | capital & ~np.roll(roles == Role.PAUSE, 1) & ~line, 1)
    twice = after_name & np.roll(particle | (roles == Role.OTHER), -1) & np.roll(name, -2)
    joined = (after_name & np.roll(name, -1)) | twice | np.roll(twice, 1)
    return np.asarray(name | joined | np.roll(joined, -1))


def _attested(corpus: Corpus, genre: Genre, language: int, fold: int) -> list[Range]:
    found = []
    is_word = corpus.spellings.is_word
    for matrix in sorted(set(range(len(LANGUAGES))) - {language}):
        tokens = corpus.tokens(genre, matrix, [fold])
        tokens = tokens[is_word[corpus.types[tokens]]]
        for first, last in _runs(
            tokens, corpus.labels[tokens] == language, np.diff(tokens, prepend=0) > 4
        ).tolist():
            # German capitalises the nouns that it borrows; elsewhere they would pass for names.
            has_lower = Shape.LOWER in corpus.spellings.shapes[corpus.types[first:last]]
            if last - first <= 40 and (genre == Genre.TAGGED or has_lower):
                found.append([first, last])
    return _distinct(corpus, found, most=2)


def _runs(tokens: NDArray[Any], inside: NDArray[np.bool_], cut_before: NDArray[np.bool_]) -> NDArray[Any]:
    continues = inside & np.roll(inside, 1) & ~cut_before
    continues[:1] = False
    return np.stack([tokens[inside & ~continues], tokens[inside & ~np.roll(continues, -1)] + 1], axis=1)


def _distinct(corpus: Corpus, ranges: list[list[int]], most: int) -> list[Range]:
    seen: dict[bytes, list[Range]] = defaultdict(list)
    for first, last in ranges:
        seen[corpus.types[first:last].tobytes()].append((first, last))
    return [found for same in seen.values() for found in same[:most]]
