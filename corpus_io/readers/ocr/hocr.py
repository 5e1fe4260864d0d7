"""hOCR, as Tesseract and Kraken write it. It is HTML, and need not be well-formed."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from corpus_io.errors import file_error
from corpus_io.readers.ocr.pages import Box, Line, Page, Word, number
from corpus_io.source import Style
from corpus_io.tei.styles import restyled

_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
_TAG_STYLES = {"i": Style.ITALIC, "em": Style.ITALIC, "b": Style.BOLD, "strong": Style.BOLD}
_SPACE = re.compile(r"\s+")


def pages_of(path: Path, content: str) -> Iterator[Page]:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(content.encode(errors="replace") or b" ", parser)
    for fault in parser.error_log.filter_from_fatals():  # the parser gives up, and would drop the rest
        raise file_error(path, f"cannot be read as hOCR: {fault.message}", fault.line)
    for page in _outermost(root, {"ocr_page"}) if root is not None else ():
        regions: dict[object, list[Line]] = {}
        for line in _outermost(page, _LINES) or [page]:
            regions.setdefault(line.getparent(), []).append(Line(_tidied(_words(line, 0)), _box(line)))
        image = re.search(r"""\bimage\s+["']?([^"';]+)""", page.get("title", ""))
        _, _, width, height = _box(page) or (0, 0, 0, 0)
        yield Page(image[1] if image else "", width, height, list(regions.values()))


def _outermost(element: etree._Element, classes: set[str]) -> list[etree._Element]:
    if classes.intersection(element.get("class", "").split()):
        return [element]
    return [found for child in element for found in _outermost(child, classes)]


def _box(element: etree._Element) -> Box | None:
    match = re.search(r"\bbbox (\d+) (\d+) (\d+) (\d+)", element.get("title", ""))
    return (number(match[1]), number(match[2]), number(match[3]), number(match[4])) if match else None


def _words(element: etree._Element, style: int) -> Iterator[Word]:
    if font := re.search(r"\bx_font ([^;]*)", element.get("title", "")):
        style = restyled(style, font[1])
    style |= _TAG_STYLES.get(str(element.tag), 0)
    yield Word(element.text or "", style)
    for child in element:
        yield from _words(child, style)
        is_word = "ocrx_word" in child.get("class", "")
        yield Word(" " * is_word + (child.tail or ""), style)


def _tidied(words: Iterator[Word]) -> list[Word]:
    """White space as a browser would show it."""
    tidied: list[Word] = []
    for word in words:
        text = _SPACE.sub(" ", word.text)
        if text := text.lstrip() if not tidied or tidied[-1].text.endswith(" ") else text:
            tidied.append(word._replace(text=text))
    return tidied
