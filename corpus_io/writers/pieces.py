"""Find the bytes at which tags such as <foreign> can go around a range of reading text.

An edition's own elements are never split: a span that crosses them is written in pieces.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from corpus_io.source import Source
from corpus_io.tei.markup import Context, Markup
from corpus_io.tei.tree import CDATA
from corpus_io.tei.vocabulary import CLOSED_TO_FOREIGN

_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*>|\]\]>|&[^;]*;""")


class Piece(NamedTuple):
    start: int  # in the reading text
    end: int
    opening: int | None  # in the bytes; None where no tag can go
    closing: int | None
    parent: Context
    fills_parent: bool


class PieceFinder:
    def __init__(
        self,
        source: Source,
        markup: Markup,
        text: str,
        removed: Container[Context],
        closed: Container[str] = CLOSED_TO_FOREIGN,
    ) -> None:
        self._data, self._encoding, self._markup, self._text = source.data, source.encoding, markup, text
        self._removed = removed  # elements whose tags are being taken out
        self._closed = closed  # elements that cannot hold the new one
        self._ampersand = "&".encode(self._encoding)

    def markup_at(self, byte: int) -> str:
        """The tag or the entity reference that starts at a byte."""
        size = 256
        while not (match := _TAG.match(self._data[byte : byte + size].decode(self._encoding, "ignore"))):
            if size > len(self._data):
                raise AssertionError(f"no markup starts at byte {byte}")
            size *= 16
        return match[0]

    def _after_markup(self, byte: int) -> int:
        return byte + len(self.markup_at(byte).encode(self._encoding))

    def is_reference(self, byte: int) -> bool:
        return self._data.startswith(self._ampersand, byte)

    def pieces(self, start: int, end: int, first: int, last: int) -> Iterator[Piece]:
        """For a range that lies in the segments `first` to `last` inclusive, all of one stretch."""
        markup = self._markup
        start, end = max(start, int(markup.starts[first])), min(end, int(markup.ends[last]))
        left, right = self._lineage(first), self._lineage(last)
        shared = sum(one is other for one, other in zip(left, right, strict=False))

        def is_covered(context: Context) -> bool:
            whole = first <= context.first and context.last <= last + 1
            return whole and start <= markup.starts[context.first] and markup.ends[context.last - 1] <= end

        # Go out of elements such as <w>, which cannot hold a <foreign> but can stand in one.
        while left[shared - 1].element.name in self._closed or self._is_from_entity(left[shared - 1]):
            if not (left[shared - 1].wrappable and is_covered(left[shared - 1])):
                break
            shared -= 1
        parent = left[shared - 1]
        opener, closer = (lineage[shared] if len(lineage) > shared else None for lineage in (left, right))
        if opener and not (opener.wrappable and is_covered(opener)):
            parting = opener.last
        elif closer and not (closer.wrappable and is_covered(closer)):
            parting = closer.first
        elif parent.element.name in self._closed or self._is_from_entity(parent):
            yield Piece(start, end, None, None, parent, False)
            return
        else:
            opening = self._before(opener) if opener else self.byte_of(first, start)
            closing = self._after(closer) if closer else self.byte_of(last, end)
            yield Piece(start, end, opening, closing, parent, is_covered(parent))
            return
        yield from self.pieces(start, end, first, parting - 1)
        yield from self.pieces(start, end, parting, last)

    def _lineage(self, segment: int) -> list[Context]:
        """The elements around a segment, outermost first."""
        lineage = []
        context: Context | None = self._markup.contexts[segment]
        while context:
            if context not in self._removed:
                lineage.append(context)
            context = context.parent
        return lineage[::-1]

    def _is_from_entity(self, context: Context) -> bool:
        return self.is_reference(context.element.start_byte)

    def _before(self, context: Context) -> int | None:
        if self._is_from_entity(context):
            return self.byte_of(context.first, int(self._markup.starts[context.first]))
        return context.element.start_byte

    def _after(self, context: Context) -> int | None:
        if self._is_from_entity(context):
            return self.byte_of(context.last - 1, int(self._markup.ends[context.last - 1]))
        return self._after_markup(context.element.end_byte)

    def byte_of(self, segment: int, offset: int) -> int | None:
        markup = self._markup
        byte, start = int(markup.bytes_at[segment]), int(markup.starts[segment])
        if not self.is_reference(byte) or markup.contexts[segment].element.name == CDATA:
            leading = " " * int(markup.stripped[segment]) + self._text[start:offset]
            return byte + len(leading.encode(self._encoding))
        # An entity's text is indivisible, and all of its segments share the byte of the reference.
        if offset == start and (segment == 0 or markup.bytes_at[segment - 1] != byte):
            return byte
        is_last = segment + 1 == len(markup.starts) or markup.bytes_at[segment + 1] != byte
        return self._after_markup(byte) if offset == markup.ends[segment] and is_last else None
