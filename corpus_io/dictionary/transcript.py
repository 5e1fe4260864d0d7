"""The source's text as faithful TEI: every character, with its breaks and its running heads."""

import re
from collections.abc import Iterator

import numpy as np

from corpus_io.dictionary.elements import page_attributes
from corpus_io.document import Document
from corpus_io.layer import LAYOUT, STRUCTURE, Layout
from corpus_io.markers import BREAKS, breaks
from corpus_io.source import SourceFormat
from corpus_io.tei.reading_text import PASSAGE_SEPARATOR
from corpus_io.tokens import HYPHENS, Flags
from corpus_io.writers.choices import Choices
from corpus_io.writers.xml_text import attributes, escape

_PARTS_A_WORD = re.compile(rf"[^{HYPHENS}\s][{HYPHENS}][ \t\r]*\Z")
_LOOK_BACK = 8
_NUMBER = re.compile(r"\d+[rv]?")
_REST_OF_LINE = re.compile(r"[ \t\r]*\n")
_NEEDS_CARE = re.compile("[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Between elements XML allows only its own four kinds of white space.
_OTHER_SPACE = re.compile("[^ \t\r\n]+")


def _character(found: re.Match[str]) -> str:
    if found[0] == "\r":
        return "&#13;"
    text = escape(found[0])
    return f'<g n="U+{ord(found[0]):04X}">{text}</g>' if text == "\ufffd" else text


def _ranges(document: Document, chosen: Flags) -> list[tuple[int, int]]:
    """The characters of each run of chosen tokens."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
    return list(
        zip(document.starts[edges[::2]].tolist(), document.ends[edges[1::2] - 1].tolist(), strict=True)
    )


def _is_in_word(text: str, start: int, end: int) -> bool:
    if not text[end : end + _LOOK_BACK].lstrip()[:1].isalnum():
        return False
    is_marked = not text[start].isspace()
    touches = is_marked and text[start - 1 : start].isalpha() and text[end].isalpha()
    return touches or bool(_PARTS_A_WORD.search(text, max(start - _LOOK_BACK, 0), start))


def _labelled_breaks(document: Document) -> Iterator[tuple[int, int, str]]:
    """Signs that are labelled as breaks, and are not declared as markers."""
    for kind in BREAKS:
        for start, end in _ranges(document, document.layer(STRUCTURE).has([kind]) & ~document.left_out()):
            rest = _REST_OF_LINE.match(document.text, end)
            yield start, rest.end() if rest else end, kind


def _milestones(document: Document) -> dict[int, str]:
    """Each <lb>, <cb> and <pb>, by the offset that it stands at."""
    text, is_plain = document.text, document.source.format == SourceFormat.TEXT
    # Other readers put blank lines between passages, which no page ever had.
    passage_starts = () if is_plain else document.starts[document.passage_bounds[1:-1]].tolist()
    invented = {start - back for start in passage_starts for back in range(len(PASSAGE_SEPARATOR))}
    found: dict[int, tuple[str, dict[str, str]]] = {}
    for start, end, kind in (*breaks(document), *_labelled_breaks(document)):
        if end not in invented or not text[start].isspace():
            number = _NUMBER.search(text, start, end)
            joins = "no" if _is_in_word(text, start, end) else ""
            found[end] = kind, {"n": number[0] if number else "", "break": joins}
    milestones = {end: f"<{kind}{attributes(values)}/>" for end, (kind, values) in found.items()}
    pages: dict[int, str] = {}
    for page in () if is_plain else document.pages:
        values = found.get(page.offset, ("", {}))[1] | page_attributes(page)
        pages[page.offset] = f"{pages.get(page.offset, '')}<pb{attributes(values)}/>"
    return milestones | pages


class Transcript:
    """Hands out the text from left to right, so that none can be written twice."""

    def __init__(self, document: Document, choices: Choices) -> None:
        self._text, self._position, self._choices = document.text, 0, choices
        # Where markup goes, its order there, and the offset at which the text resumes.
        events = [(offset, 1, offset, markup) for offset, markup in _milestones(document).items()]
        layout = document.layer(LAYOUT)
        for start, end in _ranges(document, layout.has([Layout.EXCLUDED])):
            events += (start, 2, start, "<fw>"), (end, 0, end, "</fw>")
        markers = layout.has([Layout.MARKER])
        signs = zip(document.starts[markers].tolist(), document.ends[markers].tolist(), strict=True)
        events += ((start, 3, end, "") for start, end in signs)
        self._events = sorted([*events, (len(self._text) + 1, 0, 0, "")], reverse=True)
        self._is_in_fw = False

    def wording(self, end: int) -> str:
        """The text up to an offset, less any break that stands exactly there."""
        return self._until(end, end - 1, is_gap=False)

    def gap(self, end: int) -> str:
        """All that stands between two pieces."""
        return self._until(end, end, is_gap=True)

    def _until(self, end: int, last_event: int, is_gap: bool) -> str:
        written = ""
        while self._events[-1][0] <= last_event:
            offset, _, resume, markup = self._events.pop()
            written += self._characters(offset, is_gap) + markup
            self._position = max(self._position, resume)
            self._is_in_fw = markup == "<fw>" or (self._is_in_fw and markup != "</fw>")
        return written + self._characters(end, is_gap)

    def _characters(self, end: int, is_gap: bool) -> str:
        if end <= self._position:
            return ""
        start, self._position = self._position, end
        if is_gap and not self._is_in_fw:
            text = self._text[start:end]
            return text if text == " " else _spaces(text)
        return self._choices.write(self._text, start, end, _wording)


def _wording(text: str) -> str:
    return _NEEDS_CARE.sub(_character, text)


def _spaces(text: str) -> str:
    held = _OTHER_SPACE.sub(r'<metamark function="space">\g<0></metamark>', escape(text))
    return held.replace("\r", "&#13;")
