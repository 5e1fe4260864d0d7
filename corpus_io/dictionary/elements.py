"""Write grouped entries as TEI elements: all that Lex-0 and P5 have in common."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from corpus_io.dictionary import vocabulary as ours
from corpus_io.dictionary.entry import Entry, Group, Part
from corpus_io.dictionary.grammar import grammar_types
from corpus_io.dictionary.header import headword_language
from corpus_io.dictionary.pieces import NO_MARK, Mark, Piece
from corpus_io.dictionary.references import References
from corpus_io.dictionary.tags import language_attributes, origin_attributes, shares_resp, tags
from corpus_io.dictionary.vocabulary import ENDINGS
from corpus_io.document import Document
from corpus_io.layer import LAYOUT
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin
from corpus_io.source import Landmark
from corpus_io.tei.origins import attributes_for
from corpus_io.writers.xml_text import attributes

_GROUP_ELEMENTS = {Part.LEMMA: "form", Part.VARIANT: "form", Part.REFERENCE: "xr"}
_GROUP_TAGS = {
    kind: (f'<{name} type="{kind}"', f"</{name}>")
    for kind in Part
    for name in [_GROUP_ELEMENTS.get(kind, "cit")]
}
_BLOCKS = (Part.ENTRY, Part.SENSE)
_CONFIRMED, _CHECKED = Origin.CONFIRMED, Origin.SOURCE  # a member of an enum is slow to look up


@contextmanager
def without_collection() -> Iterator[None]:
    """An export makes a great many objects and no cycles, so searching them for garbage only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def page_attributes(page: Landmark) -> dict[str, str]:
    """A pointer into the source's own <facsimile> would dangle here."""
    return {"n": page.title, "facs": "" if page.image.startswith("#") else page.image}


def _first_piece(node: Group | Piece) -> Piece:
    while isinstance(node, Group):
        node = node.children[0]
    return node


def _is_reviewed(entry: Entry) -> bool:
    """Whether every word has a structure label, and a person or the source stands behind every label."""
    return all(
        part.structure.origin == part.language.origin == _CHECKED
        and (part.structure.label not in (NO_LABEL, UNKNOWN) or part.is_punctuation)
        for piece in entry.flat
        for part in piece.parts or (piece,)
    )


class ElementWriter(ABC):
    """The formats differ in how they treat the text and its breaks."""

    is_lex0: bool

    def __init__(self, document: Document, passages: list[Entry | list[Piece]]) -> None:
        entries = [passage for passage in passages if isinstance(passage, Entry)]
        self.document = document
        self.references = References(document, entries)
        self.headword_language = headword_language(document, entries)
        self.output: list[str] = []

    @abstractmethod
    def wording(self, piece: Piece) -> str:
        """The text of a uniform piece, as XML."""

    @abstractmethod
    def gap(self, piece: Piece, indent: str = "") -> str:
        """What stands before a piece, unless it is written already. `indent` may replace a space."""

    def before_end_tag(self, indent: str) -> str:
        return ""

    def entry_attributes(self, entry: Entry) -> dict[str, str]:
        layout = self.document.layer(LAYOUT)
        boundary = attributes_for(
            Origin(int(layout.origin[entry.first])), float(layout.confidence[entry.first])
        )
        return {"ana": ours.REVIEWED if _is_reviewed(entry) else ours.UNREVIEWED, **boundary}

    def write_passage(self, passage: Entry | list[Piece]) -> None:
        if isinstance(passage, Entry):
            self._write_block(passage, "\n")
            return
        self.output.append("<p>")
        for piece in passage:
            for part in piece.parts or (piece,):
                self.output += self.gap(part), self._in_language(part, self.wording(part), NO_MARK)
        self.output.append("</p>")

    def _write_block(self, block: Group, indent: str) -> None:
        values = {"xml:id": self.references.ids[block], "n": block.number}
        if block.kind == Part.ENTRY:
            own = self.entry_attributes(block) if isinstance(block, Entry) else {}
            kind = "mainEntry" if own else "relatedEntry"
            values |= {"type": kind, "xml:lang": self.headword_language, **own}
        self.output.append(f"<{block.kind}{attributes(values)}>")
        self._write_children(block, indent + "  ")
        self.output.append(f"{self.before_end_tag(indent)}</{block.kind}>")

    def _write_children(self, group: Group, indent: str = "") -> None:
        add, parent = self.output.append, group.kind
        for child in group.children:
            if isinstance(child, Piece):
                add(self.gap(child, indent))
                add(self._piece(child, parent))
                continue
            first = _first_piece(child)
            add(self.gap(first, indent))
            if child.kind in _BLOCKS:
                self._write_block(child, indent)
                continue
            opening, closing = _GROUP_TAGS[child.kind]
            language = language_attributes(first.language) if first.role == "cittrans" else ""
            add(f"{opening}{language}>")
            self._write_children(child)
            add(closing)

    def _piece(self, piece: Piece, parent: Part | None) -> str:
        role, structure = piece.role, piece.structure
        outer = piece.language if role == "cittrans" or shares_resp(structure, piece.language) else NO_MARK
        is_plain = outer is piece.language or not piece.language.label
        content = self.wording(piece) if is_plain and not piece.parts else self._content(piece, outer)
        override = piece.grouping.label if piece.grouping.origin == _CONFIRMED else ""
        is_sign = piece.is_punctuation and "<" not in content
        language = NO_MARK if role == "cittrans" else outer
        opening, closing = tags(role, structure, language, override, parent, is_sign, self.is_lex0)
        if role == "pos":
            content = self._grams(content)
        elif role == "ref" and (target := self.references.target(piece)):
            opening += f' target="#{target}"'
        elif role in ENDINGS and (role != "infl" or piece.text.startswith("-")):
            opening += ' extent="suffix"'
        return f"{opening}>{content}{closing}"

    def _content(self, piece: Piece, outer_language: Mark) -> str:
        content = []
        for part in piece.parts or (piece,):
            content.append(self.gap(part))
            if part.role != piece.role:
                content.append(self._piece(part, None))
                continue
            text = self._in_language(part, self.wording(part), outer_language)
            if part.structure.origin != piece.structure.origin:
                text = f"<seg{origin_attributes(part.structure)}>{text}</seg>"
            content.append(text)
        return "".join(content)

    def _in_language(self, part: Piece, text: str, outer: Mark) -> str:
        if part.language is outer or part.language[:2] == outer[:2]:
            return text
        name = "seg" if self.is_lex0 else "foreign"
        return f"<{name}{language_attributes(part.language)}>{text}</{name}>"

    def _grams(self, content: str) -> str:
        typed = () if "<" in content else grammar_types(content, self.headword_language)
        words = typed or (("", content, "pos"),)
        return "".join(f'{space}<gram type="{kind}">{word}</gram>' for space, word, kind in words)
