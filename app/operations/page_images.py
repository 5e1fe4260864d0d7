"""Find the image of each page in a local folder."""

import re
from pathlib import Path

from corpus_io.document import Document
from corpus_io.readers.ocr.files import natural_order

_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".gif", ".bmp")
_LAST_NUMBER = re.compile(r"0*([0-9]{1,9})[^0-9]*$")


def images_in(folder: Path) -> list[Path]:
    try:
        found = [
            path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES and path.name[0] != "."
        ]
    except OSError:
        return []
    return sorted(found, key=lambda path: natural_order(path.name))


def _key(name: str) -> str:
    """Only the last part of an address counts, so nothing is ever fetched."""
    name = re.split(r"[/\\#]", name)[-1].casefold()
    return next((name.removesuffix(suffix) for suffix in _SUFFIXES if name.endswith(suffix)), name)


def _number(key: str) -> str | None:
    match = _LAST_NUMBER.search(key[-40:])
    return match[1] if match else None


def images_of_pages(document: Document) -> list[Path | None]:
    """By the name that each page gives, or else by the number that ends it, or else by order.

    Unless the user has chosen a folder, the usual ones beside the source are tried, and only by name.
    """
    source, chosen = document.source.path, document.settings.get("image_folder")
    usual = [source.with_suffix(""), source.parent / "images", source.parent, source.parent.parent]
    keys = [_key(page.image) for page in document.pages]
    for folder in [source.parent / chosen] if chosen else usual:
        images = images_in(folder)
        by_name = {_key(path.name): path for path in images}
        if any(key in by_name for key in keys):
            return [by_name.get(key) for key in keys]
    if not chosen:
        return [None] * len(keys)
    by_number = {number: path for key, path in by_name.items() if (number := _number(key))}
    if len(by_number) == len(images) and any(_number(key) in by_number for key in keys):
        return [by_number.get(_number(key) or "") for key in keys]
    return [*images, *[None] * len(keys)][: len(keys)]
