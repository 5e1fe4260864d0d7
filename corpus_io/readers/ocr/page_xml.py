"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterator

from corpus_io.readers.ocr.pages import Box, Line, Page, Word, number
from corpus_io.tei.styles import restyled
from corpus_io.tei.tree import Element

ROOT = "PcGts"


def pages_of(root: Element) -> Iterator[Page]:
    for page in root.find_all("Page"):
        references = page.find_all("RegionRefIndexed")
        order = {
            each.attributes.get("regionRef"): number(each.attributes.get("index")) for each in references
        }
        regions = sorted(_regions(page), key=lambda region: _place(region, order))
        size = number(page.attributes.get("imageWidth")), number(page.attributes.get("imageHeight"))
        yield Page(page.attributes.get("imageFilename", ""), *size, [_lines(region) for region in regions])


def _children(element: Element, name: str) -> list[Element]:
    return [child for child in element.elements() if child.name == name]


def _regions(element: Element) -> Iterator[Element]:
    for child in element.elements():
        if child.name.endswith(("Region", "TableCell")):
            inner = list(_regions(child))
            # A region's own text repeats that of the regions in it.
            yield from [child] if _children(child, "TextLine") or not any(map(_lines, inner)) else []
            yield from inner


def _place(region: Element, order: dict[str | None, float]) -> float:
    """Regions that the reading order omits come last, as they stand in the file."""
    ids = [element.attributes["id"] for element in region.ancestry() if "id" in element.attributes]
    return next((order[each] for each in ids if each in order), float("inf"))


def _text(element: Element) -> str:
    readings = sorted(_children(element, "TextEquiv"), key=lambda each: number(each.attributes.get("index")))
    return "".join(text.text() for reading in readings[:1] for text in _children(reading, "Unicode"))


def _style(element: Element, inherited: int) -> int:
    for style in _children(element, "TextStyle"):
        flags = [name for name, value in style.attributes.items() if value in ("true", "1")]
        inherited = restyled(inherited, " ".join([*flags, style.attributes.get("fontFamily", "")]))
    return inherited


def _box(element: Element) -> Box | None:
    points = " ".join(coords.attributes.get("points", "") for coords in _children(element, "Coords"))
    pairs = [(number(x), number(y)) for x, y in re.findall(r"(-?[\d.]{1,12}),(-?[\d.]{1,12})", points)]
    xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
    return (min(xs), min(ys), max(xs), max(ys)) if pairs else None


def _lines(region: Element) -> list[Line]:
    style = _style(region, 0)
    lines = [Line(_words(line, _style(line, style)), _box(line)) for line in _children(region, "TextLine")]
    if any(line.text.strip() for line in lines):
        return lines
    return [Line([Word(text, style)]) for text in _text(region).splitlines()]


def _words(line: Element, style: int) -> list[Word]:
    """The line's own text is the one that people correct. Its words add their typeface where they match."""
    words = [Word(_text(word), _style(word, style)) for word in _children(line, "Word")]
    text = " ".join((_text(line) or " ".join(word.text for word in words)).split())
    found, reached = [], 0
    for word in words:
        if word.text and (start := text.find(word.text, reached, reached + len(word.text) + 40)) >= 0:
            found += [Word(text[reached:start], style), word]
            reached = start + len(word.text)
    return [*found, Word(text[reached:], style)]
