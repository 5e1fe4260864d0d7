"""One OCR file, or a zip archive with a file for each page."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from corpus_io import limits
from corpus_io.errors import file_error
from corpus_io.readers.ocr import alto, page_xml
from corpus_io.readers.ocr.pages import Page
from corpus_io.tei import tree

XML_READERS = {page_xml.ROOT: page_xml.pages_of, alto.ROOT: alto.pages_of}
_MEMBER_SUFFIXES = (".xml", ".hocr", ".html")


def natural_order(name: str) -> list[tuple[int, str]]:
    """Page 2 comes before page 10."""
    return [
        (len(digits.lstrip("0")), digits.lstrip("0")) if digits else (0, letters.casefold())
        for digits, letters in re.findall(r"([0-9]+)|([^0-9]+)", name)
    ]


def is_hocr(data: bytes) -> bool:
    opening = data[:20_000].replace(b"\0", b"")
    return b"<html" in opening.lower() and b"ocr_page" in opening


def hocr_pages(path: Path, content: str) -> list[Page]:
    from corpus_io.readers.ocr import hocr  # lxml is slow to load

    return list(hocr.pages_of(path, content))


def _members(path: Path, data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(_MEMBER_SUFFIXES)
                and not Path(member.filename).name.startswith(".")
            ]
            if sum(member.file_size for member in wanted) > limits.FILE_BYTES:
                raise file_error(path, f"unpacks to more than {limits.FILE_BYTES // 10**6} MB. Split it.")
            return {member.filename: archive.read(member) for member in wanted}
    except (
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        ValueError,
        EOFError,
        OSError,
        OverflowError,
    ) as error:
        raise file_error(path, f"is not a sound zip archive, or has a password ({error})") from error


def archive_pages(path: Path, data: bytes) -> list[Page]:
    """Exports often hold each page in two formats. The one with the most pages is read."""
    members = _members(path, data)
    by_format: dict[str, list[Page]] = {}
    for name in sorted(members, key=natural_order):
        if is_hocr(members[name]):
            by_format.setdefault("hocr", []).extend(
                hocr_pages(path / name, members[name].decode(errors="replace"))
            )
        elif (
            name.lower().endswith(".xml")
            and (root := tree.parse(path / name, members[name]).root).name in XML_READERS
        ):
            by_format.setdefault(root.name, []).extend(XML_READERS[root.name](root))
    if not by_format:
        raise file_error(
            path, "holds no PAGE, ALTO or hOCR file. If it is a Word file, save it as plain text."
        )
    return max(by_format.values(), key=len)
