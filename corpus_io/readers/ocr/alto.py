"""ALTO, versions 1 to 4."""

from collections.abc import Iterator

from corpus_io.readers.ocr.pages import Line, Page, Word, number
from corpus_io.tei.styles import restyled
from corpus_io.tei.tree import Element

ROOT = "alto"


def pages_of(root: Element) -> Iterator[Page]:
    fonts = {
        style.attributes.get(
            "ID", ""
        ): f"{style.attributes.get('FONTFAMILY')} {style.attributes.get('FONTSTYLE')}"
        for style in root.find_all("Styles", "TextStyle")
    }
    pages = root.find_all("Layout", "Page")
    names = [name.text().strip() for name in root.find_all("sourceImageInformation", "fileName")]
    for page in pages:
        size = number(page.attributes.get("WIDTH")), number(page.attributes.get("HEIGHT"))
        regions = [
            [_line(line, fonts) for line in block.find_all("TextLine")]
            for block in page.find_all("TextBlock")
        ]
        yield Page(names[0] if names and len(pages) == 1 else "", *size, regions)


def _style(word: Element, fonts: dict[str, str]) -> int:
    """The nearest element that names a font decides."""
    references = next(filter(None, (each.attributes.get("STYLEREFS") for each in word.ancestry())), "")
    return restyled(
        0, " ".join([*(fonts.get(each, "") for each in references.split()), word.attributes.get("STYLE", "")])
    )


def _line(line: Element, fonts: dict[str, str]) -> Line:
    words: list[Word] = []
    for child in line.elements():
        if child.name == "String":
            words.append(
                Word(" ".join(child.attributes.get("CONTENT", "").split()) + " ", _style(child, fonts))
            )
        elif child.name == "HYP" and words:
            words[-1] = words[-1]._replace(text=words[-1].text.rstrip().removesuffix("-") + "-")
    left, top, width, height = (
        number(line.attributes.get(name)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT")
    )
    return Line(words, (left, top, left + width, top + height) if width > 0 else None)
