"""Walk a TEI tree and gather the text that a person would read."""

from array import array

import numpy as np
from numpy.typing import NDArray

from corpus_io.languages import canonical
from corpus_io.layer import Layout
from corpus_io.source import Style
from corpus_io.tei import vocabulary as tei
from corpus_io.tei.markup import Context, Markup
from corpus_io.tei.styles import style_of
from corpus_io.tei.tree import Element, Tree
from corpus_io.tokens import HYPHENS

PASSAGE_SEPARATOR = "\n\n"
_XML_SPACE = " \t\r\n"
# White space that waits for the next segment. A stronger gap replaces a weaker one.
_NO_GAP, _GAP_BETWEEN_WORDS, _SPACE, _LINE_END, _JOINED = range(5)
_GAP_TEXT = ("", " ", " ", "\n", "")


class _Passage:
    __slots__ = ("gap", "kind", "length", "number", "parts")

    def __init__(self, kind: Layout) -> None:
        self.kind = kind
        self.number = -1  # given with its first text, so that empty passages never count
        self.parts: list[str] = []
        self.length = 0
        self.gap = _NO_GAP


class ReadingText:
    """Notes become passages of their own, after the passage that holds them."""

    def __init__(self, tree: Tree) -> None:
        self.is_p4 = tree.root.name.endswith(".2")
        self.is_dta = "basisformat" in tree.prolog
        self.passages: list[_Passage] = []
        self.page_breaks: list[tuple[int, Element]] = []  # with the number of the next segment
        self.heads: list[Context] = []
        self.language_owners: list[Context] = []
        self.includes: list[str] = []
        self._renditions = {
            f"#{rendition.attributes.get('xml:id')}": rendition.text()
            for header in tree.root.elements()[:1]
            for rendition in header.find_all("tagsDecl", "rendition")
        }
        self._passage = _Passage(Layout.PARAGRAPH)
        self._segments = array("q")  # six numbers each
        self._contexts: list[Context] = []
        self._stretch = 0
        self._in_entry = False
        self._visit(tree.root, None)
        self.text = PASSAGE_SEPARATOR.join("".join(passage.parts) for passage in self.passages)
        lengths = np.array([passage.length + len(PASSAGE_SEPARATOR) for passage in self.passages], np.int64)
        self.passage_starts: NDArray[np.int64] = np.cumsum(lengths) - lengths

    def markup(self) -> Markup:
        passage, offset, length, byte, stripped, stretch = np.array(self._segments).reshape(-1, 6).T
        starts = self.passage_starts[passage] + offset
        order = np.argsort(starts, kind="stable")
        columns = (starts, starts + length, byte.copy(), stripped.copy(), stretch.copy())
        return Markup(*columns, self._contexts, order, self.is_p4, self.is_dta)

    def _add_text(self, raw: str, byte: int, context: Context) -> None:
        passage = self._passage
        text = raw.strip(_XML_SPACE)
        stripped = len(raw) - len(raw.lstrip(_XML_SPACE))
        gap = _SPACE if stripped and passage.gap < _SPACE else passage.gap
        if not text:
            passage.gap = gap
            return
        if passage.number < 0:
            passage.number = len(self.passages)
            self.passages.append(passage)
        elif gap and (gap != _GAP_BETWEEN_WORDS or _would_run_together(passage.parts[-1], text)):
            if gap == _JOINED and passage.parts[-1][-1] in HYPHENS:
                gap = _LINE_END  # which makes the hyphenated word one token
            passage.parts.append(_GAP_TEXT[gap])
            passage.length += len(_GAP_TEXT[gap])
        self._segments.extend((passage.number, passage.length, len(text), byte, stripped, self._stretch))
        self._contexts.append(context)
        passage.parts.append(text)
        passage.length += len(text)
        passage.gap = _SPACE if len(raw) > stripped + len(text) else _NO_GAP

    def _widen_gap(self, gap: int) -> None:
        if gap > self._passage.gap:
            self._passage.gap = gap

    def _visit_break(self, element: Element) -> None:
        self._widen_gap(_JOINED if element.attributes.get("break") == "no" else _LINE_END)
        if element.name == "pb":
            self.page_breaks.append((len(self._contexts), element))

    def _visit(self, element: Element, parent: Context | None) -> None:
        name = element.name
        if name in tei.UNREAD:
            self._stretch += name not in tei.WRAPPABLE
            return
        if name == "include" and "href" in element.attributes:
            self.includes.append(element.attributes["href"])
        context = self._context_of(element, parent)
        outer = self._passage
        kind = None if self._in_entry else Layout.NOTE if name == "note" else tei.PASSAGES.get(name)
        if kind:
            self._passage = _Passage(Layout.NOTE if outer.kind == Layout.NOTE else kind)
            self._in_entry = kind == Layout.ENTRY
        separate = name in tei.SEPARATE_WORDS or name in tei.PASSAGES
        if separate and not kind:
            self._widen_gap(_GAP_BETWEEN_WORDS)
        inline = name in tei.WRAPPABLE
        self._stretch += not inline
        stretch = self._stretch
        if name in tei.ALTERNATIVES:
            self._visit_alternatives(element, context)
        else:
            self._visit_children(element, context)
        context.last = len(self._contexts)
        context.wrappable = inline and stretch == self._stretch
        self._stretch += not inline
        if kind:
            self._in_entry = False
            self._passage = outer if name == "note" else _Passage(outer.kind)
        elif separate:
            self._widen_gap(_GAP_BETWEEN_WORDS)
        if name == "pc" and element.attributes.get("force") == "weak" and self._in_entry:
            self._widen_gap(_JOINED)
        if name == "head" and context.last > context.first:
            self.heads.append(context)

    def _visit_children(self, element: Element, context: Context) -> None:
        for child in element.children:
            if isinstance(child, tuple):
                self._add_text(child[0], child[1], context)
            elif child.name in tei.BREAKS:
                self._visit_break(child)
            else:
                self._visit(child, context)
        # The map needs only each element's parent, and the rest of a large tree is worth freeing.
        element.children = []

    def _visit_alternatives(self, element: Element, context: Context) -> None:
        readings = [child for child in element.elements() if child.name != "note"]
        preferred = [child for child in readings if child.name in tei.PREFERRED_READINGS]
        notes = [child for child in element.elements() if child.name == "note"]
        chosen = (preferred or readings)[:1]
        if chosen and chosen[0].name == "rdgGrp":
            self._visit_alternatives(chosen.pop(), context)
        for child in sorted(chosen + notes, key=lambda child: child.start_byte):
            self._visit(child, context)

    def _context_of(self, element: Element, parent: Context | None) -> Context:
        context = Context(element, parent, len(self._contexts))
        attributes = element.attributes
        language = None
        if attributes:
            context.style = style_of(element, context.style, self._renditions)
            language = attributes.get("xml:lang") or attributes.get("lang")
        if element.name in tei.WHOLE_TEXTS:
            # The root's language may be only the header's, so the header is asked first.
            if language and parent:
                context.matrix, context.language_owner = canonical(language), None
        elif language or element.name == "foreign":
            context.language_owner = context
            self.language_owners.append(context)
        if element.name == "emph":
            context.style |= Style.ITALIC
        return context


def _would_run_together(before: str, after: str) -> bool:
    return (after[0].isalnum() or after[0] in "([") and before[-1] not in "([-'’\"„“‘«"
