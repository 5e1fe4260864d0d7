"""Set foreign words and names into a text, where and how a writer would."""

from enum import IntEnum
from random import Random

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES, Lexicon
from models.language.spelling import Shape
from models.language.stream import Gap
from models.training.language.corpus import GERMAN, UNLABELLED, Corpus
from models.training.language.fragments import Fragments
from models.training.language.roles import Role

WINDOW = 96
# In the order of `LANGUAGES`.
_AS_GUEST = (10, 26, 27, 11, 12, 6, 2, 2, 1.3, 1.3, 1.5)
_AS_NAME = (2.5, 2, 4, 4, 4, 3, 1.5, 1, 1, 1, 0)
_ATTESTED, _LOANS = 0.3, 0.1  # shares of the guests

TYPE, GAP, LABEL, ROLE, CASE = range(5)  # the columns of a piece of text
Piece = NDArray[np.int32]


class Case(IntEnum):
    KEPT = 0
    LOWER = 1
    CAPITAL = 2
    UPPER = 3


class Splicer:
    def __init__(self, corpus: Corpus, roles: NDArray[np.uint8], lexicon: Lexicon, fold: int) -> None:
        self._corpus, self._roles = corpus, roles
        levels = lexicon.look_up(corpus.spellings.keys())
        self._fragments = [Fragments(corpus, roles, levels, code, fold) for code in range(len(LANGUAGES))]
        self._signs = {sign: corpus.words.index(sign) for sign in "\"'(),.!?:—"}

    def piece(self, first: int, last: int) -> Piece:
        corpus, piece = self._corpus, np.zeros((last - first, 5), np.int32)
        piece[:, TYPE], piece[:, GAP] = corpus.types[first:last], corpus.gaps[first:last]
        piece[:, LABEL], piece[:, ROLE] = corpus.labels[first:last], self._roles[first:last]
        return piece

    def _sign(self, sign: str, gap: int = Gap.NONE) -> Piece:
        return np.array([[self._signs[sign], gap, UNLABELLED, Role.PAUSE, Case.KEPT]], np.int32)

    def with_name(self, text: Piece, matrix: int, random: Random) -> Piece:
        """A name belongs to the matrix, wherever it comes from."""
        found = random.choices(self._fragments, _AS_NAME)[0].name(random)
        if not found:
            return text
        name = self.piece(*found)
        name[:, LABEL] = matrix
        if random.random() < 0.06:
            name[:, CASE] = Case.UPPER
        if random.random() < 0.2:
            return self._set_apart(text, name, matrix, random)
        return self._set_within(text, name, matrix, Role.NAME if random.random() < 0.7 else Role.RARE, random)

    def with_guest(self, text: Piece, matrix: int, random: Random) -> Piece:
        # The matrix is its own guest at times, so that a seam alone gives nothing away.
        language = matrix if random.random() < 0.15 else random.choices(range(len(LANGUAGES)), _AS_GUEST)[0]
        fragments, kind = self._fragments[language], random.random()
        if kind < _ATTESTED and (found := fragments.attested(random)):
            guest, apart = self.piece(*found), random.random() < (0.5 if found[1] - found[0] > 2 else 0.2)
        elif kind > 1 - _LOANS and (found := fragments.loan(matrix, random)):
            guest, apart = self.piece(*found), False
        else:
            draw = random.choices((fragments.word, fragments.phrase, fragments.clauses), (38, 25, 37))[0]
            guest = self.piece(*draw(random))
            apart = random.random() < (0.85 if draw == fragments.clauses else 0.1)
            plain = np.flatnonzero((guest[:, ROLE] >= Role.FUNCTION) & (guest[:, ROLE] != Role.NAME))
            if not len(plain):
                return text
            guest[: plain[0], LABEL] = UNLABELLED
            if not apart and language != GERMAN and plain[0] == 0:
                guest[0, CASE] = Case.LOWER
        # Nouns may take capitals, in German above all.
        if len(guest) < 8 and random.random() < (0.3 if matrix == GERMAN else 0.03):
            guest[guest[:, ROLE] > Role.FUNCTION, CASE] = Case.CAPITAL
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
        gap, capital = text[place, GAP], self._corpus.spellings.shapes[text[place, TYPE]] != Shape.LOWER
        if capital and random.random() < 0.9:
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
