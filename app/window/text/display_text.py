"""A range of the document as it is shown. Only here are code points converted to Qt's UTF-16 positions."""

import re
from collections.abc import Iterator

import numpy as np

from corpus_io.document import Document
from corpus_io.emendations.readings import Joint, readings, replacements
from corpus_io.tokens import HYPHENS, LINE_END_HYPHEN, code_points

_LINE_SEPARATOR = "\u2028"
_LINE_END = re.compile(r"\s*[\r\n]\s*")
_WHITE_SPACE = re.compile(rf"(?P<hyphen>[{HYPHENS}])?(?:[^\S ]\s*| \s+)")


def _rejoined(hyphen: re.Match[str]) -> str:
    """What is shown of a line-end hyphen: the sign itself, in a compound such as Kauffmanns-Wittwe."""
    text, (start, end) = hyphen.string, hyphen.span()
    return text[start] if text[end : end + 1].isupper() and not text[start - 1].isupper() else ""


def _tidied(document: Document, start: int, end: int, keep_lines: bool) -> Iterator[tuple[int, int, str]]:
    """Replacements that tidy white space and, unless lines are kept, rejoin hyphenated words."""
    text = document.text
    for match in _WHITE_SPACE.finditer(text, start, end):
        after_hyphen = match.start() + bool(match["hyphen"])
        if keep_lines and ("\n" in match[0] or "\r" in match[0]):
            yield after_hyphen, match.end(), _LINE_SEPARATOR
        elif match["hyphen"] and document.starts[document.token_at(after_hyphen)] < after_hyphen:
            yield match.start(), match.end(), _rejoined(match)
        else:
            yield after_hyphen, match.end(), " "


def _replacements(
    document: Document, start: int, end: int, keep_lines: bool
) -> Iterator[tuple[int, int, str]]:
    """The corrections, and the text between them tidied. A deleted word stays, to be struck through."""
    found = readings(document, *document.token_range(start, end))
    deleted = {each.token for each in found if each.is_deleted}
    shown = (
        each._replace(joint=Joint.PLAIN) if each.token - 1 in deleted else each
        for each in found
        if not each.is_deleted
    )
    for first, last, text in replacements(document, shown):
        if start <= first < last <= end:
            yield from _tidied(document, start, first, keep_lines)
            lines = _LINE_END.sub(_LINE_SEPARATOR, text)
            yield first, last, lines if keep_lines else LINE_END_HYPHEN.sub(_rejoined, text)
            start = last
    yield from _tidied(document, start, end, keep_lines)


class DisplayText:
    def __init__(self, document: Document, start: int, end: int, keep_lines: bool) -> None:
        self.start = start
        widths = 1 + (code_points(document.text[start:end]) > 0xFFFF).astype(np.int64)
        parts, reached = [], start
        for first, last, replacement in _replacements(document, start, end, keep_lines):
            parts += [document.text[reached:first], replacement]
            widths[first - start : last - start] = 0
            widths[first - start] = len(replacement.encode("utf-16-le")) // 2
            reached = last
        self.text = "".join([*parts, document.text[reached:end]])
        self._units = self.text.encode("utf-16-le", "surrogatepass")
        self._positions = np.append(0, np.cumsum(widths))

    def position(self, offset: int) -> int:
        return int(self._positions[min(max(offset - self.start, 0), len(self._positions) - 1)])

    def first_visible(self, offset: int) -> int:
        """The position of a token, past the space that a correction may have put before it."""
        position = self.position(offset)
        return position + (self._units[2 * position : 2 * position + 2] == b" \0")

    def offset(self, position: int) -> int:
        return self.start + int(np.searchsorted(self._positions, position, "right")) - 1
