"""The user's file, byte for byte, and what its reader learnt about it."""

import hashlib
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.tei.markup import Markup


class SourceFormat(StrEnum):
    TEI = "tei"
    TEXT = "text"
    JSONL = "jsonl"
    CONLL = "conll"


class Record(NamedTuple):
    """A line of span JSONL: where its text lies in the document, and its other keys."""

    start: int
    end: int
    fields: dict[str, Any]


class Landmark(NamedTuple):
    """A page or a heading."""

    offset: int
    title: str
    depth: int = 0
    image: str = ""


class PrintedLine(NamedTuple):
    """Where a line stands on its page's image, in shares of the page's width and height."""

    offset: int
    left: float
    top: float
    right: float
    bottom: float


class Style(IntFlag):
    ROMAN = 1  # roman type, which matters inside blackletter
    ITALIC = 2
    BOLD = 4


@dataclass(frozen=True)
class Steps:
    """A value that holds from each sorted offset up to the next. The first offset is 0."""

    offsets: NDArray[np.int64] = field(default_factory=lambda: np.zeros(1, np.int64))
    values: NDArray[Any] = field(default_factory=lambda: np.zeros(1, np.uint8))

    @classmethod
    def of(cls, offsets: NDArray[np.int64], values: NDArray[Any]) -> "Steps":
        changes = np.append(True, values[1:] != values[:-1])
        return cls(np.append(0, offsets[changes][1:]), values[changes])

    def at(self, offsets: Any) -> NDArray[Any]:
        return np.asarray(self.values[np.searchsorted(self.offsets, offsets, "right") - 1])


@dataclass
class Source:
    path: Path
    data: bytes
    format: SourceFormat = SourceFormat.TEXT
    encoding: str = ""  # detected, unless the user or the project gives it
    is_ocr: bool = False  # its text is plain, but was gathered from PAGE, ALTO or hOCR
    origins: bytes = b""  # the side file, where a TEI profile has no place for origin
    markup: Markup | None = None
    records: list[Record] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)  # language codes as the file writes them
    notices: list[str] = field(default_factory=list)  # what the user must know, such as text left unread

    def unread(self) -> "Source":
        """The same bytes, to be read afresh."""
        return Source(self.path, self.data, encoding=self.encoding, origins=self.origins)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()
