"""Pieces of one fold's text that can be set into another language."""

from collections import defaultdict
from enum import IntEnum
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES
from models.language.spelling import Shape
from models.language.stream import Gap
from models.training.language.corpus import GERMAN, Corpus, Genre

Range = tuple[int, int]

_FUNCTION_WORD = 4e-4  # share of a language's tokens
_RARE_WORD = 3e-5
_PAUSES = frozenset('.,;:!?…—–()"“”„«»/')
_STOPS = frozenset(".!?…:—–-(\"“‘'„«»¿¡")


class Role(IntEnum):
    OTHER = 0
    PAUSE = 1
    FUNCTION = 2
    CONTENT = 3
    RARE = 4
    NAME = 5


def roles_of(corpus: Corpus) -> NDArray[np.uint8]:
    """What each token does in its sentence, guessed from counts and capitals."""
    spellings = corpus.spellings
    pause, stop = (np.array([word in signs for word in corpus.words]) for signs in (_PAUSES, _STOPS))
    roles = np.where(pause, Role.PAUSE, Role.OTHER).astype(np.uint8)[corpus.types]
    for language in range(len(LANGUAGES)):
        tokens = np.concatenate([corpus.tokens(genre, language) for genre in Genre])
        tokens = tokens[spellings.is_word[corpus.types[tokens]]]
        types = corpus.types[tokens]
        share = corpus.frequencies(tokens)[types] / len(tokens)
        lower = spellings.shapes[types] == Shape.LOWER
        midway = ~stop[corpus.types[tokens - 1]] & (corpus.gaps[tokens] != Gap.LINE)
        name = corpus.frequencies(tokens[~lower & midway]) > 5 * corpus.frequencies(tokens[lower])
        short = spellings.lengths[types] < 3
        roles[tokens] = np.select(
            [
                name[types] & ~lower & ~short & (language != GERMAN),
                short | (share > _FUNCTION_WORD),
                share < _RARE_WORD,
            ],
            [Role.NAME, Role.FUNCTION, Role.RARE],
            Role.CONTENT,
        )
    return roles


class Fragments:
    def __init__(self, corpus: Corpus, roles: NDArray[np.uint8], fold: int) -> None:
        self._roles = roles
        self._words, self._clauses, self._short_clauses, self._names = ([], [], [], [])  # type: list[Any], list[Any], list[Any], list[Any]
        for language in range(len(LANGUAGES)):
            tokens = np.setdiff1d(
                corpus.tokens(Genre.MONOLINGUAL, language),
                corpus.tokens(Genre.MONOLINGUAL, language, fold),
                True,
            )
            self._index(corpus, tokens, language)
        self._attested = _attested(corpus, fold)

    def _index(self, corpus: Corpus, tokens: NDArray[Any], language: int) -> None:
        roles, types = self._roles[tokens], corpus.types[tokens]
        # Damped by frequency: writers borrow particular words, not the commonest.
        counts = corpus.frequencies(tokens)[types]
        kept = (tokens * 0.6180339887 % 1) < counts**-0.4
        plain = (corpus.spellings.shapes[types] == Shape.LOWER) | (language == GERMAN)
        self._words.append(tokens[np.isin(roles, (Role.CONTENT, Role.RARE)) & kept & plain])
        pause, line = roles == Role.PAUSE, corpus.gaps[tokens] == Gap.LINE
        line[1:] |= np.diff(tokens) > 1
        clauses = _runs(tokens, ~pause, line)
        clauses = clauses[self._roles[clauses[:, 0]] >= Role.FUNCTION]
        self._clauses.append(clauses)
        self._short_clauses.append(clauses[clauses[:, 1] - clauses[:, 0] <= 4])
        name = roles == Role.NAME
        capital = (corpus.spellings.shapes[types] == Shape.CAPITALISED) & (roles > Role.FUNCTION)
        name |= capital & (np.roll(name, 1) | np.roll(name, -1)) & (language != GERMAN)
        particle = (roles == Role.FUNCTION) & (corpus.spellings.lengths[types] <= 5)
        after_name = particle & np.roll(name | capital & ~np.roll(pause, 1) & ~line, 1)
        joined = after_name & np.roll(name, -1)
        twice = after_name & np.roll(particle, -1) & np.roll(name, -2)
        joined |= twice | np.roll(twice, 1)
        joined &= LANGUAGES[language] not in ("de", "la")
        names = _runs(tokens, name | joined | np.roll(joined, -1), line)
        self._names.append(_distinct(corpus, names.tolist(), most=3))

    def word(self, language: int, random: Random) -> Range:
        first = int(random.choice(self._words[language]))
        return first, first + 1

    def phrase(self, language: int, random: Random) -> Range:
        """A few words that end in a content word, as noun and prepositional phrases do."""
        first, last = self.word(language, random)
        for _ in range(random.choice((1, 1, 1, 2, 2, 3, 4))):
            if self._roles[first - 1] == Role.PAUSE:
                break
            first -= 1
        return first + int(self._roles[first] == Role.OTHER), last

    def clauses(self, language: int, random: Random) -> Range:
        if random.random() < 0.45:
            first, last = random.choice(self._short_clauses[language]).tolist()
            return first, last
        clauses = self._clauses[language]
        opening = random.randrange(len(clauses))
        closing = min(opening + random.choice((0, 0, 0, 0, 0, 1, 1, 2, 5)), len(clauses) - 1)
        first = int(clauses[opening, 0])
        return first, min(int(clauses[closing, 1]), first + 100)

    def name(self, language: int, random: Random) -> Range | None:
        return random.choice(self._names[language]) if self._names[language] else None

    def attested(self, language: int, random: Random) -> Range | None:
        """Something that a writer really set into another language."""
        pools = [pool for pool in self._attested[language] if len(pool) > 10]
        return random.choice(random.choice(pools)) if pools else None


def _runs(tokens: NDArray[Any], inside: NDArray[np.bool_], cut_before: NDArray[np.bool_]) -> NDArray[Any]:
    continues = inside & np.roll(inside, 1) & ~cut_before
    continues[:1] = False
    return np.stack([tokens[inside & ~continues], tokens[inside & ~np.roll(continues, -1)] + 1], axis=1)


def _distinct(corpus: Corpus, ranges: list[list[int]], most: int) -> list[Range]:
    seen: dict[bytes, list[Range]] = defaultdict(list)
    for first, last in ranges:
        seen[corpus.types[first:last].tobytes()].append((first, last))
    return [found for same in seen.values() for found in same[:most]]


def _attested(corpus: Corpus, fold: int) -> list[list[list[Range]]]:
    """For each language, the spans of the prints and those of the tagged paragraphs."""
    found: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for first, last, genre, matrix, own_fold in corpus.sections:
        if own_fold == fold and genre != Genre.MONOLINGUAL:
            tokens = first + np.flatnonzero(corpus.spellings.is_word[corpus.types[first:last]])
            labels = corpus.labels[tokens]
            for start, end in _runs(tokens, labels != matrix, labels != np.roll(labels, 1)).tolist():
                # German capitalises the nouns that it borrows; elsewhere they would pass for names.
                shapes = corpus.spellings.shapes[corpus.types[start:end]]
                if end - start <= 40 and (genre == Genre.TAGGED or Shape.LOWER in shapes):
                    found[int(corpus.labels[start]), genre].append([start, end])
    return [
        [_distinct(corpus, found[language, genre], most=2) for genre in (Genre.PRINT, Genre.TAGGED)]
        for language in range(len(LANGUAGES))
    ]
