"""Tell a dictionary from a book by how its lines or records open."""

import math
import re

import numpy as np

from corpus_io.document import Document, Kind
from models.entries.order import longest_rise, sort_keys

# Several samples, so that neither a book's index nor a dictionary's preface decides.
_SAMPLES = 7
_SAMPLE_CHARACTERS = 40_000
_SAMPLE_OPENINGS = 300
_OPENING_CHARACTERS = 50
_FEWEST_ENTRIES = 8
_FEWEST_UNSORTED = 20

_AFTER_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")
_AFTER_STOP = re.compile(r"[.!?†*)\]][^\S\n]*\n\s*")
_AFTER_ANY_LINE = re.compile(r"\n\s*")
# A first word with a comma or bracket after it, or an abbreviation close by.
_HEADWORD = re.compile(r"[\W\d]*[^\s,(]+(?:,| [(\[])|.*?\s[^\W\d]{1,4}\.,?\s", re.DOTALL)


def guess_kind(document: Document) -> Kind:
    """A book, unless most samples of the text look like a dictionary."""
    text, records = document.text, document.source.records
    if records:
        openings = [text[start : min(end, start + _OPENING_CHARACTERS)] for start, end, _ in records]
        firsts = _sample_starts(len(records), _SAMPLE_OPENINGS)
        votes = [_are_entries(openings[first : first + _SAMPLE_OPENINGS]) for first in firsts]
    else:
        starts = _sample_starts(len(text), _SAMPLE_CHARACTERS)
        votes = [_holds_entries(text[start : start + _SAMPLE_CHARACTERS]) for start in starts]
    return Kind.DICTIONARY if 2 * sum(votes) > len(votes) else Kind.BOOK


def _sample_starts(size: int, sample: int) -> list[int]:
    count = min(_SAMPLES, size // sample)
    return [size * number // count for number in range(count)] or [0]


def _holds_entries(text: str) -> bool:
    for separator in (_AFTER_BLANK_LINE, _AFTER_STOP, _AFTER_ANY_LINE):
        parts = separator.split(text, _SAMPLE_OPENINGS)
        if _are_entries([part[:_OPENING_CHARACTERS] for part in parts]):
            return True
    return False


def _are_entries(openings: list[str]) -> bool:
    """Whether many are in alphabetical order, or else nearly all are different and shaped like headwords."""
    count = len(openings)
    if count < _FEWEST_ENTRIES:
        return False
    keys, ranks = np.unique(sort_keys(openings), return_inverse=True)
    # Chance stays below twice the square root.
    if len(longest_rise(ranks.tolist())) >= 2.2 * math.sqrt(count) + 1:
        return True
    shaped = sum(bool(_HEADWORD.match(opening)) for opening in openings)
    return count >= _FEWEST_UNSORTED and len(keys) > 0.9 * count and shaped > 0.8 * count
