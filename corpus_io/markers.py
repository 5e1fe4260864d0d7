"""The signs with which a transcription marks breaks, entries, citations and languages.

They are declared in `document.settings["markers"]`. They stay in the text, whose offsets never change,
but are left out of what models read and writers write.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.languages import canonical
from corpus_io.layer import LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin, Runs, Span
from corpus_io.tokens import HYPHENS

BREAKS = ("lb", "cb", "pb")
ENTRY = "entry"
MEANINGS = (*BREAKS, ENTRY, "citation", "italic")  # or else a language code

_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8})*")
_PLAIN_BREAK = re.compile("[\n\f]")
_REST_OF_LINE = re.compile(r"[ \t]*\n")
# In characters. These keep a sign that the transcriber forgot to close from swallowing the book.
_LONGEST_PAIR = 2000
_LONGEST_BREAK = 40


class Marker(NamedTuple):
    meaning: str
    open: str
    close: str = ""


class Occurrence(NamedTuple):
    """A marker in the text. What a pair encloses lies between `inner_start` and `inner_end`."""

    start: int
    inner_start: int
    inner_end: int
    end: int
    meaning: str


def parse_markers(data: object) -> tuple[Marker, ...]:
    """Check a declaration, as it is stored in the settings."""
    if not isinstance(data, list | tuple):
        raise UserError("The markers must be a list.")
    markers: list[Marker] = []
    for number, fields in enumerate(data, 1):
        try:
            markers.append(_marker(fields, markers))
        except ValueError as error:
            raise UserError(f"Marker {number} {error}.") from error
    return tuple(markers)


def _marker(fields: object, earlier: list[Marker]) -> Marker:
    match fields:
        case {"meaning": str(meaning), "open": str(opening), **rest} if isinstance(
            rest.get("close", ""), str
        ):
            closing = str(rest.get("close", ""))
        case _:
            raise ValueError('needs a "meaning" and an "open" sign, and all its values must be text')
    if meaning not in MEANINGS and not _LANGUAGE_CODE.fullmatch(meaning):
        raise ValueError(f'means "{meaning}", which is neither a language code nor {", ".join(MEANINGS)}')
    if not opening:
        raise ValueError("has no opening sign")
    if opening != opening.strip() or closing != closing.strip() or _PLAIN_BREAK.search(opening + closing):
        raise ValueError("has a sign that begins or ends with a space, or holds a line break")
    if not closing and meaning not in (*BREAKS, ENTRY):
        raise ValueError(f'needs a closing sign, to show where "{meaning}" ends')
    for number, other in enumerate(earlier, 1):
        if opening in (other.open, other.close) or closing == other.open:
            raise ValueError(f"uses a sign of marker {number}. Only closing signs can be shared")
    return Marker(meaning if meaning in MEANINGS else canonical(meaning), opening, closing)


def occurrences(document: Document) -> tuple[Occurrence, ...]:
    """Every declared marker in the text, by start. Half a pair is not a marker: it stays text."""
    markers = parse_markers(document.settings.get("markers") or [])
    return _occurrences(document.text, markers) if markers else ()


@lru_cache(maxsize=1)
def _occurrences(text: str, markers: tuple[Marker, ...]) -> tuple[Occurrence, ...]:
    return tuple(sorted(_scan(text, markers)))


def _scan(text: str, markers: tuple[Marker, ...]) -> Iterator[Occurrence]:
    by_opening = {marker.open: marker for marker in markers}
    signs = sorted({*by_opening, *(marker.close for marker in markers)} - {""}, key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, signs)))
    unclosed: dict[Marker, tuple[int, int]] = {}  # the innermost comes last
    end = 0
    while sign := pattern.search(text, end):
        start, end = sign.span()
        marker = by_opening.get(sign[0])
        if marker and (not marker.close or marker.meaning in BREAKS):
            # A break's signs may enclose a number, as in [p. 12]. All of it is the marker.
            closing = text.find(marker.close, end, end + _LONGEST_BREAK)
            if closing >= 0:
                end = closing + len(marker.close)
                yield Occurrence(start, end, end, end, marker.meaning)
            continue
        # Where both signs are the same, the spaces around one tell whether it opens or closes.
        before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
        closed = next((pair for pair in reversed(unclosed) if pair.close == sign[0]), None)
        if closed and (not marker or before or not after.isalnum()):
            opening = unclosed.pop(closed)
            if start - opening[1] <= _LONGEST_PAIR:
                yield Occurrence(*opening, start, end, closed.meaning)
                continue
        if marker and (marker.open != marker.close or after or not before):
            unclosed.pop(marker, None)
            unclosed[marker] = (start, end)


def marker_ranges(document: Document) -> list[tuple[int, int]]:
    """The sorted ranges of characters that the markers' own signs take up."""
    found = occurrences(document)
    closings = [(pair.inner_end, pair.end) for pair in found if pair.inner_end < pair.end]
    return sorted([(marker.start, marker.inner_start) for marker in found] + closings)


def marker_runs(document: Document) -> list[Runs]:
    """The markers' layout and structure labels. They are predictions, so withdrawing a marker frees them."""
    signs = (Span(start, end, Layout.MARKER, Origin.PREDICTED) for start, end in marker_ranges(document))
    marked_breaks = (Span(*found, Origin.PREDICTED) for found in _marked_breaks(document))
    return [Runs.from_spans(LAYOUT, signs), Runs.from_spans(STRUCTURE, marked_breaks)]


def marker_evidence(document: Document) -> NDArray[np.str_]:
    """For each token, the meaning of the innermost pair that it lies in, or an empty string."""
    pairs = [pair for pair in occurrences(document) if pair.inner_start < pair.inner_end]
    evidence = np.zeros(len(document), f"U{max((len(pair.meaning) for pair in pairs), default=1)}")
    ranges = np.searchsorted(document.starts, [(pair.inner_start, pair.inner_end) for pair in pairs])
    for pair, (first, last) in zip(pairs, ranges.tolist(), strict=True):
        evidence[first:last] = pair.meaning
    return evidence


def _marked_breaks(document: Document) -> list[tuple[int, int, str]]:
    return [
        (found.start, found.end, found.meaning) for found in occurrences(document) if found.meaning in BREAKS
    ]


def breaks(document: Document) -> list[tuple[int, int, str]]:
    """Every line, column and page break, marked or plain, also inside words, as (start, end, kind).

    A newline that follows a marked break is that same break, and is not listed again.
    """
    text, marked = document.text, _marked_breaks(document)
    repeated = {rest.end() for _, end, _ in marked if (rest := _REST_OF_LINE.match(text, end))}
    repeated.update(offset + 1 for start, end, _ in marked for offset in range(start, end))
    plain = [
        (*found.span(), "lb" if found[0] == "\n" else "pb")
        for found in _PLAIN_BREAK.finditer(text)
        if found.end() not in repeated
    ]
    return sorted(marked + plain)


def clean_text(document: Document, first: int, last: int) -> str:
    """The text of a range of tokens, less markers and other tokens that are left out.

    The halves of a word close up. After a hyphen they keep one newline, which `unhyphenate` removes.
    """
    kept = np.flatnonzero(~document.left_out(slice(first, last))) + first
    if not len(kept):
        return ""
    gaps = np.flatnonzero(np.diff(kept) > 1)
    firsts, lasts = kept[np.append(0, gaps + 1)].tolist(), (kept[np.append(gaps, -1)] + 1).tolist()
    parts = [document.text_of(firsts[0], lasts[0])]
    for gap_first, gap_last, end in zip(lasts, firsts[1:], lasts[1:], strict=False):
        parts += [_bridge(document, parts[-1], gap_first, gap_last), document.text_of(gap_last, end)]
    return "".join(parts)


def _bridge(document: Document, before: str, first: int, last: int) -> str:
    """What stands in for a range of tokens that are left out."""
    if before[-1].isspace():
        return ""
    start, end = int(document.ends[first - 1]), int(document.starts[last])
    found = occurrences(document)
    inside = found[bisect_left(found, (start,)) : bisect_left(found, (end,))]
    marked_breaks = [marker for marker in inside if marker.meaning in BREAKS]
    gap = document.text[start:end]
    if "\n" in gap or (marked_breaks and before[-1] in HYPHENS):
        return "\n"
    # A space inside a marker, as in [p. 12], parts no words.
    for marker in marked_breaks:
        gap = gap.replace(document.text[marker.start : marker.end], "")
    return " " if any(map(str.isspace, gap)) else ""
