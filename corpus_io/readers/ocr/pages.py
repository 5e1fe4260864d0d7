"""What the three formats have in common, and the document that is made of it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.layer import Layout
from corpus_io.runs import Origin
from corpus_io.source import Landmark, PrintedLine, Source, Steps

Box = tuple[float, float, float, float]  # left, top, right, bottom
_DEEPEST_INDENT = 12  # letters


class Word(NamedTuple):
    text: str  # with the space that follows it
    style: int = 0


class Line(NamedTuple):
    words: list[Word]
    box: Box | None = None

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)


@dataclass
class Page:
    image: str
    width: float
    height: float
    regions: list[list[Line]] = field(default_factory=list)


def number(text: str | None) -> float:
    """A measure; 0 if there is none. A page is worth reading without its geometry."""
    try:
        value = float(text or 0)
    except ValueError:
        return 0
    return value if math.isfinite(value) and abs(value) < 1e9 else 0


def _indents(lines: list[Line]) -> list[int]:
    """In letters, from the region's left edge. Entry finding reads them as leading spaces."""
    measured = [(line.box, len(line.text)) for line in lines if line.box]
    letter = sum(box[2] - box[0] for box, _ in measured) / max(sum(length for _, length in measured), 1)
    edge = min((box[0] for box, _ in measured), default=0)
    return [
        int(min((line.box[0] - edge) / letter, _DEEPEST_INDENT)) if line.box and letter > 0 else 0
        for line in lines
    ]


def read_pages(source: Source, pages: list[Page]) -> Document:
    parts: list[str] = []
    length = 0
    landmarks, printed, paragraphs, styles = [], [], [], [(0, 0)]
    for page_number, page in enumerate(pages, 1):
        landmarks.append(Landmark(length, f"[{page_number}]", image=page.image))
        for region in page.regions:
            lines = [line for line in region if line.text.strip()]
            paragraphs += [length] if lines else []
            for line, indent in zip(lines, _indents(lines), strict=True):
                if line.box and page.width > 0 and page.height > 0:
                    left, top, right, bottom = line.box
                    shares = left / page.width, top / page.height, right / page.width, bottom / page.height
                    printed.append(PrintedLine(length, *shares))
                words = [Word(" " * indent), *line.words[:-1]]
                words += [line.words[-1]._replace(text=line.words[-1].text.rstrip()), Word("\n")]
                for word in words:
                    styles += [(length, word.style)] if word.text.strip() else []
                    parts.append(word.text)
                    length += len(word.text)
        if page_number < len(pages):
            parts.append("\f")
            length += 1
    document = Document(source, "".join(parts))
    if not len(document):
        raise file_error(
            source.path, "describes the layout of a page, but holds no text. Run text recognition first."
        )
    document.pages, document.printed_lines, source.is_ocr = landmarks, printed, True
    offsets, values = np.array(styles).T
    document.styles = Steps.of(offsets, values.astype(np.uint8))
    document.mark_passages(paragraphs, [Layout.PARAGRAPH] * len(paragraphs), Origin.PREDICTED)
    return document
