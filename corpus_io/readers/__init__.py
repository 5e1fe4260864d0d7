"""Open a file as a document, by what it holds and whatever its name."""

import lzma
import re
from pathlib import Path

import chardet

from corpus_io import limits
from corpus_io.document import Document
from corpus_io.errors import file_error, naming_file
from corpus_io.readers.conll import read_conll
from corpus_io.readers.jsonl import read_jsonl
from corpus_io.readers.ocr import files as ocr
from corpus_io.readers.ocr.pages import read_pages
from corpus_io.readers.tei import read_tei
from corpus_io.readers.text import read_text
from corpus_io.source import Source
from corpus_io.tei import origins, tree

_XML_SUFFIXES = (".xml", ".tei")
_XML_OPENING = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|(\w+:)?(TEI|teiCorpus|PcGts|alto)\b)")
_JSONL_OPENING = re.compile(r'\s*\{\s*"')
_CONLL_SUFFIXES = (".conll", ".tsv")
_CONLL_OPENING = re.compile(r"\s*# (global\.columns|sent_enum) = |(\S*\t(lang\d|other|ne)\s+){3}")
_ZIP_OPENING = b"PK\x03\x04"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
DETECTED_ENCODINGS = (*_UNICODE, "cp1252", "cp1250", "cp1251")


def read(path: Path, encoding: str = "") -> Document:
    return read_source(load(path, encoding))


def load(path: Path, encoding: str = "") -> Source:
    """A file's bytes, unpacked if it is .xz. `encoding` is for text that does not declare its own."""
    if path.is_dir():
        raise file_error(path, "is a folder, but this takes one file. Name a file in it.")
    with naming_file(path, "read"), lzma.open(path) if path.suffix == ".xz" else path.open("rb") as stream:
        try:
            too_large = path.stat().st_size > limits.FILE_BYTES
            data = b"" if too_large else stream.read(limits.FILE_BYTES + 1)
        except (lzma.LZMAError, EOFError) as error:
            raise file_error(path, "is not a sound .xz file") from error
    if too_large or len(data) > limits.FILE_BYTES:
        raise file_error(path, f"is larger than {limits.FILE_BYTES // 10**6} MB. Split it into volumes.")
    side_file = origins.side_file(path)
    with naming_file(side_file, "read"):
        return Source(
            path, data, encoding=encoding, origins=side_file.read_bytes() if side_file.exists() else b""
        )


def read_source(source: Source) -> Document:
    if not source.data:
        raise file_error(source.path, "is empty")
    if source.data.startswith(_ZIP_OPENING):
        return read_pages(source, ocr.archive_pages(source.path, source.data))
    if ocr.is_hocr(source.data):
        return read_pages(source, ocr.hocr_pages(source.path, _decode(source)))
    suffix = Path(source.path.name.removesuffix(".xz")).suffix.lower()
    opening = source.data[:400].replace(b"\0", b"").decode("ascii", "ignore")
    if _XML_OPENING.match(opening) or suffix in _XML_SUFFIXES:
        return _read_xml(source)
    reader = read_jsonl if suffix == ".jsonl" or _JSONL_OPENING.match(opening) else read_text
    if _CONLL_OPENING.match(opening) or suffix in _CONLL_SUFFIXES:
        reader = read_conll
    document = reader(source, _decode(source))
    if not len(document):
        raise file_error(source.path, "has no text")
    return document


def _read_xml(source: Source) -> Document:
    parsed = tree.parse(source.path, source.data)
    source.encoding, source.notices = parsed.encoding, parsed.notices
    if pages_of := ocr.XML_READERS.get(parsed.root.name):
        return read_pages(source, list(pages_of(parsed.root)))
    return read_tei(source, parsed)


def _decode(source: Source) -> str:
    data = source.data
    encoding = (
        source.encoding
        or chardet.detect(data, max_bytes=len(data), include_encodings=DETECTED_ENCODINGS)["encoding"]
    )
    if not encoding:
        raise file_error(
            source.path, "is not text. Antiqua opens TEI, plain text, OCR files, JSONL and CoNLL."
        )
    source.encoding = encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise file_error(
            source.path, f"a byte is not valid {encoding}. Save the file as UTF-8.", line
        ) from error
