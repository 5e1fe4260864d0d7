"""Read plain text."""

import re

from corpus_io.document import Document
from corpus_io.layer import Layout
from corpus_io.runs import Origin
from corpus_io.source import Landmark, Source

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# No printed line is this long, so such a line is a whole paragraph.
_LONGEST_PRINTED_LINE = 160


def read_text(source: Source, text: str) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document = Document(source, text)
    in_long_lines = sum(len(line) for line in text.split("\n") if len(line) > _LONGEST_PRINTED_LINE)
    separator = re.compile(r"\n") if 4 * in_long_lines > len(text) else _BLANK_LINE
    starts = [0, *(match.end() for match in separator.finditer(text))]
    # A guess: a dictionary's entry finder may overrule it.
    document.mark_passages(starts, [Layout.PARAGRAPH] * len(starts), Origin.PREDICTED)
    if "\f" in text:
        page_starts = [0, *(match.end() for match in re.finditer("\f", text))]
        document.pages = [Landmark(offset, f"[{number}]") for number, offset in enumerate(page_starts, 1)]
    return document
