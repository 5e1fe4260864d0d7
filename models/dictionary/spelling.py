"""What the spelling of a token says, whatever its context."""

import unicodedata
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import fold
from models.dictionary.hashing import ABSENT, hashed

AFFIXES = 4
TRIGRAPHS = 14
_SINGLES = ("token", "lower", "bare", "shape", "script", "accents", "length", "is_lower", "sign")
SPELLING = np.dtype(
    [
        *((name, "=u4") for name in _SINGLES),
        ("prefixes", "=u4", AFFIXES),
        ("suffixes", "=u4", AFFIXES),
        ("trigraphs", "=u4", TRIGRAPHS),
    ]
)


def spellings(strings: Sequence[str]) -> NDArray[Any]:
    """A row of hashes for each token. `sign` is the code point of a punctuation mark, and 0 for the rest."""
    return np.frombuffer(b"".join(map(_spelling, strings)), SPELLING)


def bare(word: str) -> str:
    """Without case or accents, which headwords often have and the same words elsewhere lack."""
    lower = (fold(word) or word).lower()
    if lower.isascii():
        return lower
    return "".join(c for c in unicodedata.normalize("NFD", lower) if not unicodedata.combining(c)) or lower


@lru_cache(maxsize=2**12)
def _script_of(character: str) -> str:
    """Such as LATIN, GREEK or CYRILLIC; empty for what is no letter."""
    return unicodedata.name(character, "?").split()[0] if character.isalpha() else ""


def _shape(token: str) -> str:
    if token.isdecimal():
        return "9" * min(len(token), 4)
    if not token[0].isalnum():
        return token
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "9" for c in token if c.isalnum())
    return "".join(kind * min(len(list(run)), 1 + (kind == "X")) for kind, run in groupby(kinds))[:4]


@lru_cache(maxsize=2**18)
def _spelling(string: str) -> bytes:
    token = fold(string) or string
    lower, plain = token.lower(), bare(token)
    accents = len(unicodedata.normalize("NFD", lower)) > len(plain)
    padded = f"_{lower}_"
    trigraphs = [hashed(padded[i : i + 3]) for i in range(min(len(lower), TRIGRAPHS))]
    # By the middle letter: OCR now and then opens a Latin word with a Cyrillic one.
    script = _script_of(plain[len(plain) // 2] if plain.isalpha() else plain[0])
    row = [
        *map(hashed, (token, lower, plain, _shape(token), script)),
        1 + accents,
        len(plain),
        1 + (token == lower),
        0 if token[0].isalnum() else ord(token[0]),
        *(hashed(plain[:size]) for size in range(1, AFFIXES + 1)),
        *(hashed(token[-size:]) for size in range(1, AFFIXES + 1)),
        *trigraphs,
        *[ABSENT] * (TRIGRAPHS - len(trigraphs)),
    ]
    return array("I", row).tobytes()
