"""Corrections as TEI's <choice>, with the source's reading in <sic> and the new one in <corr>."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from corpus_io.document import Document
from corpus_io.emendations.readings import Correction, Replacement, corrections_in
from corpus_io.tokens import unhyphenate
from corpus_io.writers.xml_text import escape

_WHITE_SPACE = re.compile(r"(\s+)")


def differences(text: str, correction: Correction) -> Iterator[Replacement]:
    """A correction less the words, and the lines of a hyphenated word, that stay as they are."""
    start, original = correction.start, text[correction.start : correction.end]
    lines = original.split("\n"), correction.text.split("\n")
    for old, new in (
        zip(*lines, strict=True) if len(lines[0]) == len(lines[1]) else [(original, correction.text)]
    ):
        if old != new:
            head = _shared_opening(old, new)
            tail = _shared_opening(old[head:][::-1], new[head:][::-1])
            yield Replacement(start + head, start + len(old) - tail, new[head : len(new) - tail])
        start += len(old) + 1


def _shared_opening(one: str, other: str) -> int:
    pairs = zip(_WHITE_SPACE.split(one), _WHITE_SPACE.split(other), strict=False)
    return sum(len(word) for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def element(name: str, content: str) -> str:
    return f"<{name}>{content}</{name}>" if content else f"<{name}/>"


class Choices:
    """Puts the source's readings back into the corrected text, as that is written from left to right."""

    def __init__(self, original: Document | None = None) -> None:
        self._waiting: list[
            Replacement
        ] = []  # ranges of the corrected text with their old wording, last first
        if original:
            text = original.text
            changes = [change for each in corrections_in(original) for change in differences(text, each)]
            growth = 0
            for start, end, new in changes:
                old = text[start:end]
                self._waiting.append(
                    Replacement(
                        start + growth, start + growth + len(new), unhyphenate(old) if "\n" in new else old
                    )
                )
                growth += len(new) - len(old)
            self._waiting.reverse()

    def write(self, text: str, start: int, end: int, encode: Callable[[str], str]) -> str:
        """A range of the text as XML. Where other tags part a correction, its first part holds the <sic>."""
        written = ""
        while self._is_due(end):
            opening, closing, old = self._waiting.pop()
            opening, parting = max(opening, start), max(min(closing, end), start)
            written += encode(text[start:opening]) + _choice(old, encode(text[opening:parting]))
            start = parting
            if closing > end:
                self._waiting.append(Replacement(end, closing, ""))
        return written + encode(text[start:end])

    def _is_due(self, end: int) -> bool:
        return bool(self._waiting) and (self._waiting[-1].start < end or self._waiting[-1].end <= end)

    def rest(self) -> str:
        """A paragraph for what was deleted after the last word, if anything was."""
        deleted = "".join(_choice(each.text, "") for each in reversed(self._waiting) if each.text)
        return deleted and f"<p>{deleted}</p>"


def _choice(old: str, new: str) -> str:
    sic = escape(old).replace("\n", "<lb/>\n")
    return f"<choice>{element('sic', sic)}{element('corr', new)}</choice>" if old or new.strip() else new
