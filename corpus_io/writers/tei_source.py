"""Write language spans into the user's own TEI, leaving every other byte as it is."""

import re
from collections.abc import Iterator

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.languages import three_letters
from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin, Span
from corpus_io.tei import origins
from corpus_io.tei.language_elements import states_words
from corpus_io.tei.markup import Context, Markup
from corpus_io.writers import xml_text
from corpus_io.writers.export import Export
from corpus_io.writers.pieces import Piece, PieceFinder
from corpus_io.writers.splice import Splice, spliced

_CLOSE, _OPEN, _REPLACE = range(3)
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_LANGUAGE_ATTRIBUTES = {"xml:lang", "lang"}
_NO_OWNER = -1


def write_into_source(document: Document, markup: Markup, *, on_elements: bool = False) -> Export:
    """With `on_elements`, a checked span that fills an element becomes that element's `xml:lang`."""
    return _Writer(document, markup, on_elements).export()


class _Writer:
    def __init__(self, document: Document, markup: Markup, on_elements: bool) -> None:
        self.document, self.markup, self.on_elements = document, markup, on_elements
        self.layer = layer = document.layer(LANGUAGE)
        self.splices: list[Splice] = []
        self.unwritten: list[Piece] = []
        self.written: list[tuple[int, Span]] = []  # the language elements of the result, by byte
        self.removed: set[Context] = set()
        self.finder = PieceFinder(document.source, markup, document.text, self.removed)
        self.owners = list(markup.languages)
        parts = document.part_matrices
        matrices = np.array([layer.number(code) for code in document.matrix_at(parts.offsets).tolist()])
        self.matrix = matrices[np.searchsorted(parts.offsets, document.starts, "right") - 1]
        self.wanted = np.where(layer.has([NO_LABEL]), self.matrix, layer.label)
        self.opens_span = layer.begins | np.append(True, self.wanted[1:] != self.wanted[:-1])
        self.opens_span[document.passage_bounds[:-1]] = True
        self.token_segments = markup.segments_at(document.starts)

    def export(self) -> Export:
        source = self.document.source
        kept = self._revise_existing_elements()
        for span, first, last in self._missing_spans(kept):
            for piece in self.finder.pieces(span.start, span.end, first, last):
                self._write_piece(piece, span._replace(start=piece.start, end=piece.end))
        data = spliced(source.data, self.splices)
        if data is None:
            raise file_error(source.path, "the spans cannot be written into it safely. Export stand-off TEI.")
        elements = [span for _, span in sorted(self.written)]
        side_file = b"" if self.markup.allows_origin else origins.dump(self.document.text, elements)
        return Export(data, side_file, self._notices())

    def _notices(self) -> list[str]:
        if not self.unwritten:
            return []
        quoted = ", ".join(f"“{self.document.text[p.start : p.end][:40]}”" for p in self.unwritten[:5])
        where = "in an entity, CDATA or an element that allows no <foreign>"
        return [f"{len(self.unwritten)} span(s) lie {where}, and were not written: {quoted}"]

    # Elements that state a language already

    def _owner_numbers(self, numbers: dict[Context | None, int]) -> np.ndarray:
        return np.array([numbers.get(context.language_owner, _NO_OWNER) for context in self.markup.contexts])

    def _revise_existing_elements(self) -> dict[Context, str]:
        """The elements that still state a language afterwards, with that language."""
        innermost = self._owner_numbers({owner: n for n, owner in enumerate(self.owners)})[
            self.token_segments
        ]
        kept: dict[Context, str] = {}
        for number, (owner, span) in enumerate(self.markup.languages.items()):
            first, last = self.document.token_range(span.start, span.end)
            tokens = first + np.flatnonzero(innermost[first:last] == number)
            language = self._revised_language(owner, span, tokens, kept)
            if language is None:
                self._dissolve(owner, span)
                continue
            if language != span.label:
                self._rewrite_start_tag(owner, _LANGUAGE_ATTRIBUTES, self._language_attribute(language))
            kept[owner] = language
            self.written.append((owner.element.start_byte, span._replace(label=language)))
        return kept

    def _revised_language(
        self, owner: Context, span: Span, tokens: np.ndarray, kept: dict[Context, str]
    ) -> str | None:
        """What an element should state now, or None if it should state nothing."""
        is_foreign = owner.element.name == "foreign"
        if self.finder.is_reference(owner.element.start_byte):
            return span.label
        if span.origin < Origin.SOURCE and is_foreign:
            return None  # our own guess, which is written anew if it still stands
        if not (self.layer.origin[tokens] == Origin.CONFIRMED).any():
            return span.label
        first, after = tokens[0], tokens[-1] + 1
        language = self.layer.names[int(self.wanted[first])]
        if (self.wanted[tokens] != self.wanted[first]).any() or language == UNKNOWN:
            return None if is_foreign else span.label
        if not is_foreign:
            return language
        outer = self._stating(owner.parent, kept)
        if language != span.label and language == (
            kept[outer] if outer else self.layer.names[self.matrix[first]]
        ):
            return None
        is_whole_span = self.opens_span[first] and self.opens_span[after : after + 1].all()
        is_split = self.layer.begins[tokens[1:]][np.diff(tokens) == 1].any()
        has_own_attributes = owner.element.attributes.keys() - _LANGUAGE_ATTRIBUTES
        return language if (is_whole_span or has_own_attributes) and not is_split else None

    @staticmethod
    def _stating(context: Context | None, kept: dict[Context, str]) -> Context | None:
        """The nearest element that still states a language."""
        owner = context.language_owner if context else None
        while owner and owner not in kept:
            owner = owner.parent.language_owner if owner.parent else None
        return owner

    def _dissolve(self, owner: Context, span: Span) -> None:
        """Take a <foreign> out. One with an id or a rendition stays, as an element with no language."""
        element = owner.element
        ours = _LANGUAGE_ATTRIBUTES | ({"resp", "cert"} if span.origin < Origin.SOURCE else set())
        if element.attributes.keys() <= ours:
            self.removed.add(owner)
            self._replace(element.start_byte, "")
            self._replace(element.end_byte, "")
        else:
            tag = element.tag.removesuffix("foreign") + ("hi" if self.markup.is_dta else "seg")
            self._rewrite_start_tag(owner, ours, "", tag)
            self._replace(element.end_byte, f"</{tag}>")

    def _rewrite_start_tag(self, context: Context, dropped: set[str], added: str, tag: str = "") -> None:
        element = context.element
        rest = self.finder.markup_at(element.start_byte)[len(element.tag) + 1 :]
        rest = _ATTRIBUTE.sub(lambda match: "" if match[1] in dropped else match[0], rest)
        self._replace(element.start_byte, f"<{tag or element.tag}{added}{rest}")

    def _replace(self, byte: int, text: str) -> None:
        self.splices.append(
            Splice(byte, _REPLACE, self._bytes(self.finder.markup_at(byte)), self._bytes(text))
        )

    def _bytes(self, text: str) -> bytes:
        return text.encode(self.document.source.encoding)

    # Spans that no element states

    def _missing_spans(self, kept: dict[Context, str]) -> Iterator[tuple[Span, int, int]]:
        """Each with the first and last of a series of segments that one <foreign> could hold."""
        document, layer, markup = self.document, self.layer, self.markup
        numbers = {owner: number for number, owner in enumerate(kept)}
        stating = {owner: self._stating(owner, kept) for owner in self.owners}
        segment_owners = self._owner_numbers({key: numbers[owner] for key, owner in stating.items() if owner})
        owners = segment_owners[self.token_segments]
        stated = np.array([*map(layer.number, kept.values()), 0])[owners]
        missing = (self.wanted != np.where(owners == _NO_OWNER, self.matrix, stated)) & ~layer.has([UNKNOWN])
        # An editor's tag outranks a guess, also when it was not read as a label.
        by_editor = [states_words(owner, markup.languages[owner], document.matrix) for owner in kept]
        missing &= ~np.array([*by_editor, False])[owners] | (layer.origin >= Origin.SOURCE)
        edges = np.append(np.flatnonzero(self.opens_span | np.append(True, np.diff(missing))), len(document))
        groups = np.cumsum(np.append(0, (np.diff(markup.stretches) != 0) | (np.diff(segment_owners) != 0)))
        rank = np.argsort(markup.reading_order)
        chosen = missing[edges[:-1]]
        firsts, lasts = edges[:-1][chosen], edges[1:][chosen]
        ends = markup.segments_at(document.ends[lasts - 1] - 1)
        for first, last, end in zip(firsts.tolist(), lasts.tolist(), ends.tolist(), strict=True):
            origin, confidence = layer.origin[first:last].min(), layer.confidence[first:last].min()
            label = layer.names[self.wanted[first]]
            span = Span(*document.extent(first, last), label, Origin(origin), float(confidence))
            segments = markup.reading_order[rank[self.token_segments[first]] : rank[end] + 1]
            partings = np.flatnonzero(np.diff(groups[segments])) + 1
            for series in np.split(segments, partings) if len(partings) else [segments]:
                yield span, int(series[0]), int(series[-1])

    def _write_piece(self, piece: Piece, span: Span) -> None:
        if piece.opening is None or piece.closing is None:
            self.unwritten.append(piece)
            return
        language, parent = self._language_attribute(span.label), piece.parent
        self.written.append((piece.opening, span))
        free = piece.fills_parent and parent.language_owner is not parent and parent.wrappable
        if self.on_elements and free and span.origin >= Origin.SOURCE:
            self._rewrite_start_tag(parent, set(), language)
            return
        marks = origins.attributes_for(span.origin, span.confidence) if self.markup.allows_origin else {}
        tag = parent.element.tag.removesuffix(parent.element.name) + "foreign"
        opening = f"<{tag}{language}{xml_text.attributes(marks)}>"
        self.splices.append(Splice(piece.opening, _OPEN, b"", self._bytes(opening)))
        self.splices.append(Splice(piece.closing, _CLOSE, b"", self._bytes(f"</{tag}>")))

    def _language_attribute(self, label: str) -> str:
        """In the file's own style: its spelling of this code, or else of codes in general."""
        spellings = self.document.source.spellings
        long_codes = self.markup.is_dta or any(
            len(code) == 2 and len(spellings[code]) == 3 for code in spellings
        )
        code = spellings.get(label) or (three_letters(label) if long_codes else label)
        return xml_text.attributes({self.markup.language_attribute: xml_text.language_code(code)})
