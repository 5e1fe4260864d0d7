"""The language taggers that ours is compared with. Each gives the spans of one text.

`python -m tests.benchmarks.language_peers NAME FILE` runs one over a text file, to be timed.
"""

import re
import sys
from functools import cache
from pathlib import Path

import numpy as np

from corpus_io.tokens import fold, tokenise

CODES = ("de", "la", "fr", "en", "it", "es", "nl", "pt", "hr", "sl", "el")
_SWITCH = 4.0  # Viterbi's cost of changing language, in nats
_MATRIX_BONUS = 0.5  # for each word
_PIECE = 2000  # characters that a detector gets at a time, unless a line is longer
_REFUSED_BY_CLD2 = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff]")


@cache
def _lingua():
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    return LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, CODES)).build()


def _code(language):
    return language.iso_code_639_1.name.lower()


def _pieces(text):
    """The peers get modern spelling, as our model does. Yields it with each character's old offset."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        piece = text[start:end]
        starts, ends, _ = tokenise(piece)
        words = [fold(piece[first:last]) for first, last in zip(starts.tolist(), ends.tolist(), strict=True)]
        spaced = np.append(starts[1:] > ends[:-1], False).tolist()
        words = [word + " " * space for word, space in zip(words, spaced[: len(words)], strict=True)]
        yield "".join(words), np.append(np.repeat(starts + start, [*map(len, words)]), end)
        start = end


def lingua_mixed(text, matrix):
    for piece, offsets in _pieces(text):
        for found in _lingua().detect_multiple_languages_of(piece):
            yield offsets[found.start_index], offsets[found.end_index], _code(found.language)


def cld2(text, matrix):
    import pycld2

    for piece, offsets in _pieces(text):
        data = _REFUSED_BY_CLD2.sub(" ", piece).encode()
        for first, size, _, code in pycld2.detect(data, returnVectors=True, hintLanguage=matrix)[3]:
            if code in CODES:
                yield *(offsets[len(data[:at].decode(errors="ignore"))] for at in (first, first + size)), code


@cache
def _word_scores(word):
    values = {
        _code(found.language): found.value for found in _lingua().compute_language_confidence_values(word)
    }
    return np.log([values[code] + 1e-3 for code in CODES])


def lingua_viterbi(text, matrix):
    starts, ends, is_word = tokenise(text)
    bounds = list(zip(starts[is_word].tolist(), ends[is_word].tolist(), strict=True))
    bonus = _MATRIX_BONUS * (np.array(CODES) == matrix)
    best, trail = bonus * _SWITCH, []
    for start, end in bounds:
        leader = best.argmax()
        trail.append((leader, best < best[leader] - _SWITCH))
        best = np.maximum(best, best[leader] - _SWITCH) + _word_scores(fold(text[start:end]).lower()) + bonus
    state = best.argmax()
    for (start, end), (leader, switched) in zip(reversed(bounds), reversed(trail), strict=True):
        yield start, end, CODES[state]
        state = leader if switched[state] else state


PEERS = {"lingua, mixed mode": lingua_mixed, "lingua word scores + Viterbi": lingua_viterbi, "CLD2": cld2}


def _run_alone(name, path):
    """Only the peer's own work: it gets the text as it is, and its spans are thrown away."""
    text = Path(path).read_text("utf-8")
    pieces = re.findall(rf"(?s).{{1,{_PIECE}}}[^\n]*", text)
    if PEERS[name] is lingua_mixed:
        for piece in pieces:
            _lingua().detect_multiple_languages_of(piece)
    elif PEERS[name] is cld2:
        import pycld2

        for piece in pieces:
            pycld2.detect(_REFUSED_BY_CLD2.sub(" ", piece), returnVectors=True)
    else:
        for _ in lingua_viterbi(text, "de"):
            pass


if __name__ == "__main__":
    _run_alone(*sys.argv[1:])
