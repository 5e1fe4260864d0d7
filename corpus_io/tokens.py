"""Cut text into tokens: runs of letters and digits, and single other characters.

A combining mark stays with its base, and a word hyphenated over a line end is one token.
"""

import re
import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.int64]
Flags = NDArray[np.bool_]

SPACE, SIGN, MARK, DIGIT, LETTER = range(5)
HYPHENS = "-¬\u00ad\u2010⸗"
LINE_END_HYPHEN = re.compile(rf"[{HYPHENS}][ \t]*(?:\r\n?|\n)[ \t]*")
_INVISIBLE_JOINERS = "\u00ad\u200c\u200d\u2060"
_SLICE = 1 << 16  # characters; indexing a whole book at once would take twelve bytes for each
_CLASSES = np.zeros(sys.maxunicode + 1, np.uint8)  # each class plus one, filled in as characters are met
_FOLDED_LETTERS = {"ſ": "s", "ꝛ": "r", "\u0364": "\u0308", **dict.fromkeys(_INVISIBLE_JOINERS, "")}
_FOLDING = str.maketrans(_FOLDED_LETTERS)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _character_class(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "M" or character in _INVISIBLE_JOINERS:
        return MARK
    # Editions keep letters that Unicode lacks in the private use area.
    if category[0] == "L" or category == "Co":
        return LETTER
    if category[0] == "N":
        return DIGIT
    return SPACE if character.isspace() or character in "\u200b\ufeff" else SIGN


def character_classes(text: str) -> NDArray[np.uint8]:
    classes = np.empty(len(text), np.uint8)
    for start in range(0, len(text), _SLICE):
        points = code_points(text[start : start + _SLICE])
        found = _CLASSES.take(points)
        if not found.all():
            for point in np.unique(points[found == 0]).tolist():
                _CLASSES[point] = _character_class(chr(point)) + 1
            found = _CLASSES.take(points)
        classes[start : start + _SLICE] = found - 1
    return classes


def tokenise(text: str) -> tuple[Offsets, Offsets, Flags]:
    """Each token's start, its end, and whether it is a word (it opens with a letter)."""
    classes = character_classes(text)
    for hyphen in LINE_END_HYPHEN.finditer(text, 1):
        start, end = hyphen.span()
        if end < len(text) and classes[end] == LETTER and classes[start - 1] in (LETTER, MARK):
            classes[start:end] = MARK
    previous, current = classes[:-1], classes[1:]
    continues = np.zeros(len(text) + 1, np.bool_)
    continues[1:-1] = ((previous >= MARK) & (current >= MARK)) | ((previous == SIGN) & (current == MARK))
    visible = classes != SPACE
    starts = np.flatnonzero(visible & ~continues[:-1])
    ends = np.flatnonzero(visible & ~continues[1:]) + 1
    return starts, ends, classes[starts] == LETTER


def unhyphenate(text: str) -> str:
    return LINE_END_HYPHEN.sub("", text)


def fold(text: str) -> str:
    """Spelling as models and searches see it. The document's own text is never folded."""
    return text if text.isascii() and text.isalnum() else _fold_fully(text)


def _fold_fully(text: str) -> str:
    return unicodedata.normalize("NFC", unhyphenate(text).translate(_FOLDING))
