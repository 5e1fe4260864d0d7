"""What a line looks like, and how the line above it ends."""

import unicodedata
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import HYPHENS, Flags, Offsets, tokenise
from models.entries.lines import Lines
from models.entries.order import Numbers

_OPENING_TOKENS = 5
_BLOCK = 200  # lines that share a margin
_FILL_STEPS = [0.4, 0.6, 0.75, 0.85, 0.92, 0.97, 1.001, 1.03, 1.1]
_RARE = 4
_SPACED = 2.0
_FULL_LINES = 0.15
_STOPS = ".!?…†。"


class Features(NamedTuple):
    columns: list[Offsets]  # the value of one feature for each line
    prior: Numbers  # log odds of a start, by what holds in any dictionary
    kinds: Offsets  # the first token and the shape of the second; 0 where that is rare
    has_margin: bool  # otherwise each line is a paragraph


def _shape(token: str) -> str:
    """A word's script and case, 9 for a number, and any other sign as it is."""
    if token[0].isalpha():
        case = "AA" if token[1:].isupper() else "Aa" if token[0].istitle() else "a"
        return unicodedata.name(token[0], "")[:3] + case
    return "9" if token[0].isnumeric() else token[0]


def _numbered(values: list[str]) -> tuple[Offsets, list[str]]:
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return np.fromiter(map(numbers.__getitem__, values), np.int64), list(numbers)


def _joint(*columns: NDArray[Any]) -> Offsets:
    combined = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        combined = combined * (int(column.max()) + 1) + column
    _, values, counts = np.unique(combined, return_inverse=True, return_counts=True)
    # Rare values are pooled, or a correction would be learnt by heart and teach nothing.
    return np.asarray(np.where(counts[values] < _RARE, 0, values + 1))


def _edge_tokens(lines: Lines) -> tuple[Offsets, list[str]]:
    """The numbers of each line's first tokens and last two, a row a place, and the strings they stand for."""
    text = "\f".join(lines.texts)
    starts, ends, _ = tokenise(text)
    lasts = np.searchsorted(starts, np.cumsum([len(line) + 1 for line in lines.texts]))
    firsts = np.append(0, lasts[:-1])
    tokens = np.concatenate([firsts + np.arange(_OPENING_TOKENS)[:, None], [lasts - 2, lasts - 1]])
    present = (firsts <= tokens) & (tokens < lasts)
    bounds = zip(starts[tokens[present]].tolist(), ends[tokens[present]].tolist(), strict=True)
    numbers, strings = _numbered([" ", *(text[start:end] for start, end in bounds)])
    words = np.zeros(tokens.shape, np.int64)
    words[present] = numbers[1:]
    return words, strings


def _fill(lines: Lines) -> tuple[Numbers, Numbers]:
    """How full the line above is, and how full it would be with this line's first word."""
    lengths = lines.indents + [len(line) for line in lines.texts]
    blocks = np.array_split(lengths, max(1, len(lines) // _BLOCK))
    margin = np.concatenate([np.full(len(block), np.quantile(block, 0.9)) for block in blocks])
    above = np.roll(lengths, 1)
    return above / margin, (above + 1 + [len(line.partition(" ")[0]) for line in lines.texts]) / margin


def describe(lines: Lines, pairs: NDArray[np.str_]) -> Features:
    """`pairs` is the meaning of the markers that enclose each line's opening."""
    words, strings = _edge_tokens(lines)
    shape_numbers, _ = _numbered([_shape(string) for string in strings])
    shapes = shape_numbers[words]
    above_words, above_shapes = np.roll(words, 1, axis=1), np.roll(shapes, 1, axis=1)
    is_word = np.array([string[0].isalpha() for string in strings])
    is_accented = np.array([len(unicodedata.normalize("NFD", s)) > sum(map(str.isalnum, s)) for s in strings])
    lengths = np.array([min(len(string), 5) for string in strings])

    # The headword may follow a sign or a number.
    head = is_word[words[:3]].argmax(0), np.arange(len(lines))

    fill, with_word = _fill(lines)
    room = np.digitize(with_word, _FILL_STEPS)
    after_stop = np.array([string in _STOPS for string in strings])[above_words[-1]]
    runs_on = np.array([string in f"{HYPHENS},(" for string in strings])[above_words[-1]] | lines.in_word
    indent = np.sign(lines.indents - np.roll(lines.indents, 1)) + 1
    columns = [
        np.zeros(len(lines), np.int64),  # the intercept
        # Layout, and the end of the line above
        lines.blanks,
        _joint(lines.is_marked, lines.opens_page),
        lines.indents.clip(0, 12),
        _joint(indent, np.sign(np.roll(lines.indents, -1) - lines.indents) + 1),
        above_shapes[-1],
        _joint(after_stop, lines.blanks > 0),
        room,
        np.digitize(fill, _FILL_STEPS),
        _joint(*above_shapes[-2:]),
        _joint(*above_words[-2:]),
        _joint(above_shapes[-2], lengths[above_words[-2]], after_stop),
        _joint(after_stop, room),
        # The opening
        np.unique(pairs, return_inverse=True)[1],
        shapes[0],
        shapes[head],
        _joint(shapes[head], is_accented[words[head]]),
        lengths[words[head]],
        _joint(*shapes[:2]),
        _joint(*shapes[:3]),
        _joint(*shapes[:4]),
        *(_joint(words[head[0] + step, head[1]]) for step in (1, 2)),
    ]
    prior = -2.0 + 2.5 * after_stop + 2.5 * (with_word < 0.9) - 4.0 * runs_on
    kinds = _joint(words[0], shapes[1])
    has_margin = np.mean((with_word > 0.92) & (with_word < 1.2)) > _FULL_LINES
    return Features(columns, prior + _separators(lines, prior > 0), kinds, bool(has_margin))


def _separators(lines: Lines, is_likely: Flags) -> Numbers:
    """Log odds from blank lines or indents, if this book has them where entries are likely to start."""
    is_indented = lines.indents > lines.indents.min()
    is_spaced = lines.blanks > lines.blanks[1:].min(initial=lines.blanks.max())
    for cue in (is_spaced, is_indented, ~is_indented):
        both = (cue & is_likely).sum()
        if cue.mean() < 0.9 and both > 0.7 * cue.sum() and both > 0.15 * is_likely.sum():
            return np.where(cue, 4.0, -4.0)
    return np.where(is_spaced, _SPACED, 0.0)
