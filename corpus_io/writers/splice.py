"""Change a few places in a file's bytes, and prove that nothing else changed."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.parsers import expat


class Splice(NamedTuple):
    byte: int
    rank: int  # at one byte: closing tags, then opening tags, then what replaces the bytes there
    removed: bytes
    inserted: bytes


def _apply(data: bytes, splices: Iterable[Splice]) -> tuple[bytes, list[Splice]]:
    """The new bytes, and the splices that take them back."""
    parts, inverse, read, written = [], [], 0, 0
    for byte, rank, removed, inserted in splices:
        kept = data[read:byte]
        written += len(kept)
        inverse.append(Splice(written, rank, inserted, removed))
        parts += [kept, inserted]
        read, written = byte + len(removed), written + len(inserted)
    return b"".join([*parts, data[read:]]), inverse


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes | None:
    """The result, or None if it would not be well-formed or could not be taken back."""
    result, inverse = _apply(data, sorted(splices, key=lambda splice: splice[:2]))
    try:
        expat.ParserCreate().Parse(result, True)
    except expat.ExpatError:
        return None
    return result if _apply(result, inverse)[0] == data else None
