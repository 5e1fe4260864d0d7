"""Write corrections of the text into the user's own TEI, leaving every other byte as it is."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from corpus_io.document import Document
from corpus_io.emendations.copies import corrected_copy, move_labels
from corpus_io.emendations.edits import restore
from corpus_io.emendations.readings import Correction, Replacement, corrections_in
from corpus_io.errors import UserError, file_error
from corpus_io.readers import read_source
from corpus_io.source import Source
from corpus_io.tei.markup import Markup
from corpus_io.tei.tree import CDATA
from corpus_io.tei.vocabulary import CLOSED_TO_FOREIGN
from corpus_io.tokens import SPACE, character_classes, code_points
from corpus_io.writers.choices import differences, element
from corpus_io.writers.pieces import Piece, PieceFinder
from corpus_io.writers.splice import Splice, spliced
from corpus_io.writers.table import one_line
from corpus_io.writers.xml_text import escape

_CLOSED_TO_CHOICE = CLOSED_TO_FOREIGN - {"line", "pc", "repository", "w", "zone"}
_ONLY_TAGS = re.compile(r"\s*(?:<[^<>]*>\s*)*")
_SPACE_BETWEEN_TAGS = re.compile(r"(?:^|(?<=>))\s+(?=<|$)")
_MOST_QUOTED = 5


def with_corrections(document: Document, markup: Markup, *, as_choice: bool) -> tuple[Document, list[str]]:
    """The source with its corrections, read again and labelled as before, and what could not be written."""
    writer = _Writer(document, markup, as_choice)
    unwritten = [each for each in corrections_in(document) if not writer.write(each)]
    if not (data := spliced(document.source.data, writer.splices)):
        raise _unsafe(document)
    result = read_source(Source(document.source.path, data))
    _keep_origins(markup, writer.splices, result)
    written = document.copy()
    restore(written, [each[:2] for each in unwritten]).apply(written)
    _relabel(corrected_copy(written), result)
    if not unwritten:
        return result, []
    quoted = ", ".join(
        f"“{one_line(document.text[each.start : each.end])[:40]}” to “{one_line(each.text)[:40]}”"
        for each in unwritten[:_MOST_QUOTED]
    )
    where = "in an entity, CDATA or markup that has no room for them"
    return result, [f"{len(unwritten)} correction(s) lie {where}, and were not written: {quoted}"]


def _unsafe(document: Document) -> UserError:
    return file_error(
        document.source.path, "the corrections cannot be written into it safely. Leave them out."
    )


def _keep_origins(markup: Markup, splices: list[Splice], result: Document) -> None:
    """A side file knows spans by their old wording, so the guesses that it names are matched by place."""
    ordered = sorted(splices)
    growth = [0, *accumulate(len(each.inserted) - len(each.removed) for each in ordered)]
    known = {}
    for owner, span in markup.languages.items():
        byte = owner.element.start_byte
        known[byte + growth[bisect_left(ordered, byte + 1, key=lambda splice: splice.byte)]] = span
    languages = result.source.markup.languages if result.source.markup else {}
    for owner, span in languages.items():
        old = known.get(owner.element.start_byte, span)
        languages[owner] = span._replace(origin=old.origin, confidence=old.confidence)


def _relabel(corrected: Document, result: Document) -> None:
    """The two texts may differ in white space only, which also proves that the splices were right."""
    due, found = (np.flatnonzero(character_classes(each.text) != SPACE) for each in (corrected, result))
    if not np.array_equal(code_points(corrected.text)[due], code_points(result.text)[found]):
        raise _unsafe(corrected)
    starts = found[np.searchsorted(due, corrected.starts)]
    move_labels(corrected, starts, starts + 1, result)
    result.settings = corrected.settings


class _Writer:
    def __init__(self, document: Document, markup: Markup, as_choice: bool) -> None:
        self.source, self.text, self.markup, self.as_choice = (
            document.source,
            document.text,
            markup,
            as_choice,
        )
        self.finder = PieceFinder(self.source, markup, self.text, (), _CLOSED_TO_CHOICE)
        self.rank = np.argsort(markup.reading_order)
        self.starts_in_order = markup.starts[markup.reading_order]
        self.splices: list[Splice] = []

    def write(self, correction: Correction) -> bool:
        """All of it, or nothing."""
        changes = [each for change in differences(self.text, correction) for each in self._changes(change)]
        if any(None in change for change in changes):
            return False
        for byte, end, inserted in changes:
            data = inserted.encode(self.source.encoding, "xmlcharrefreplace")
            self.splices.append(Splice(byte or 0, len(self.splices), self.source.data[byte:end], data))
        return True

    def _changes(self, change: Replacement) -> Iterator[tuple[int | None, int | None, str]]:
        """Ranges of bytes, with what replaces them."""
        start, end, new = change
        if start == end:
            follows = new[:1].isspace() and bool(self.text[start - 1 : start].strip())
            [host] = self._pieces(start - 1, start) if follows else self._pieces(start, start + 1)
            byte = host.closing if follows else host.opening
            yield byte, byte, "".join(self._around(host, new, is_empty=True))
            return
        pieces = self._pieces(start, end)
        while len(pieces) > 1 and new.startswith(same := self.text[pieces[0].start : pieces[1].start]):
            pieces, new = pieces[1:], new[len(same) :]
        while len(pieces) > 1 and new.endswith(same := self.text[pieces[-2].end : pieces[-1].end]):
            pieces, new = pieces[:-1], new[: -len(same)]
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            before, after = self._around(piece, new if piece is pieces[0] else "")
            if self.as_choice:
                yield from ((piece.opening, piece.opening, before), (piece.closing, piece.closing, after))
                continue
            yield piece.opening, piece.closing, after
            if following and self.text[piece.end : following.start] == " ":
                between = self.source.data[piece.closing : following.opening].decode(self.source.encoding)
                if _ONLY_TAGS.fullmatch(between):
                    yield piece.closing, following.opening, _SPACE_BETWEEN_TAGS.sub("", between)

    def _around(self, piece: Piece, new: str, *, is_empty: bool = False) -> tuple[str, str]:
        """What goes before the old wording, and after it."""
        if not self.as_choice:
            return "", escape(new)
        parent = piece.parent.element
        choice, sic, corr = (
            parent.tag.removesuffix(parent.name) + name for name in ("choice", "sic", "corr")
        )
        opening, closing = (f"<{sic}/>", "") if is_empty else (f"<{sic}>", f"</{sic}>")
        return f"<{choice}>{opening}", f"{closing}{element(corr, escape(new))}</{choice}>"

    def _pieces(self, start: int, end: int) -> list[Piece]:
        """What one <choice> can hold, or else the plain runs of text."""
        markup = self.markup
        first, last = np.searchsorted(self.starts_in_order, (start, end - 1), "right").tolist()
        segments = markup.reading_order[max(first - 1, 0) : last]
        segments = segments[markup.ends[segments] > start]
        if not self.as_choice:
            return [self._plain_piece(segment, start, end) for segment in segments.tolist()]
        series = np.split(segments, np.flatnonzero(np.diff(markup.stretches[segments])) + 1)
        return [
            piece for each in series for piece in self.finder.pieces(start, end, int(each[0]), int(each[-1]))
        ]

    def _plain_piece(self, segment: int, start: int, end: int) -> Piece:
        markup, context = self.markup, self.markup.contexts[segment]
        start, end = max(start, int(markup.starts[segment])), min(end, int(markup.ends[segment]))
        if context.element.name == CDATA:
            return Piece(start, end, None, None, context, False)
        opening, closing = (self.finder.byte_of(segment, offset) for offset in (start, end))
        return Piece(start, end, opening, closing, context, False)
