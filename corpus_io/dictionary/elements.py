"""Write grouped entries as TEI elements: all that Lex-0 and P5 have in common."""

from abc import ABC, abstractmethod
from functools import lru_cache

from corpus_io.dictionary import vocabulary as ours
from corpus_io.dictionary.entry import Entry, Group, Part
from corpus_io.dictionary.grammar import grammar_types
from corpus_io.dictionary.pieces import NO_MARK, Mark, Piece
from corpus_io.dictionary.references import References
from corpus_io.dictionary.vocabulary import ENDINGS, GROUPING
from corpus_io.document import Document
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE
from corpus_io.markers import BREAKS
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin
from corpus_io.source import Landmark
from corpus_io.tei.origins import attributes_for
from corpus_io.writers.xml_text import attributes, language_code

# By role: the element that holds a piece's text, and its type.
_ELEMENTS = {
    **dict.fromkeys(("formlem", "cittrans", *ENDINGS), ("orth", "")),
    **{role: (role, "") for role in ("def", "pron", "etym", "note", "bibl", "pc")},
    **{role: ("pc", role) for role in BREAKS},
    "pos": ("gramGrp", ""),
    "citex": ("quote", ""),
    "hint": ("usg", "hint"),
    "xr": ("lbl", ""),
    "ref": ("ref", "entry"),
    "num": ("lbl", "senseNum"),
    "abbr": ("lbl", "abbr"),
    NO_LABEL: ("seg", ours.UNLABELLED),
}
_NOT_TOLD_BY_ELEMENT = {*ENDINGS, *BREAKS} - {"infl"}
_GROUP_ELEMENTS = {Part.LEMMA: "form", Part.VARIANT: "form", Part.REFERENCE: "xr"}
_FORMS = (Part.LEMMA, Part.VARIANT)


@lru_cache(maxsize=10_000)
def _attributes(kind: str, names_label: bool, structure: Mark, language: Mark | None, grouping: str) -> str:
    """`resp` and `cert` speak of all that the element states. `ana` holds what TEI has no word for."""
    pointers = [ours.pointer(STRUCTURE, structure.label)] if names_label else []
    pointers += [ours.pointer(GROUPING, grouping)] if grouping else []
    code = ""
    if language and language.label:
        code = language_code(language.label)
        pointers += [ours.pointer(LANGUAGE, language.label)] if code != language.label else []
    marks = [mark[1:] for mark in (structure, language) if mark and mark.label]
    origin = attributes_for(*min(marks)) if marks else {}
    unknown = ' xml:lang=""' if language and not language.label else ""
    return attributes({"type": kind, "xml:lang": code, "ana": " ".join(pointers), **origin}) + unknown


def _language_attributes(language: Mark) -> str:
    return _attributes("", False, NO_MARK, language, "")


def page_attributes(page: Landmark) -> dict[str, str]:
    return {"n": page.title, "facs": page.image}


def _first_piece(node: Group | Piece) -> Piece:
    while isinstance(node, Group):
        node = node.children[0]
    return node


def _is_reviewed(entry: Entry) -> bool:
    """Whether every word has a structure label, and a person or the source stands behind every label."""
    return all(
        part.structure.origin == part.language.origin == Origin.SOURCE
        and (part.structure.label not in (NO_LABEL, UNKNOWN) or part.is_punctuation)
        for piece in entry.flat
        for part in piece.parts or (piece,)
    )


class ElementWriter(ABC):
    """The formats differ in how they treat the text and its breaks, and in what an entry may hold."""

    foreign: str  # the element for words in another language

    def __init__(self, document: Document, references: References, headword_language: str) -> None:
        self.document, self.references, self.headword_language = document, references, headword_language
        self.output: list[str] = []

    @abstractmethod
    def wording(self, piece: Piece) -> str:
        """The text of a uniform piece, as XML."""

    @abstractmethod
    def gap(self, piece: Piece, indent: str = "") -> str:
        """What stands before a piece, unless it is written already. `indent` may replace a space."""

    @abstractmethod
    def in_entry(self, name: str) -> tuple[str, str]:
        """For an element directly in <entry>: the one to use, and one to put around it."""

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
            if child.kind in (Part.ENTRY, Part.SENSE):
                self._write_block(child, indent)
                continue
            name = _GROUP_ELEMENTS.get(child.kind, "cit")
            language = _language_attributes(first.language) if first.role == "cittrans" else ""
            add(f'<{name} type="{child.kind}"{language}>')
            self._write_children(child)
            add(f"</{name}>")

    def _piece(self, piece: Piece, parent: Part | None) -> str:
        role, structure, language = piece.role, piece.structure, piece.language
        name, kind = _ELEMENTS[role]
        # The language goes on the element itself if one `resp` is true of both labels.
        is_shared = language.label and (language.origin == structure.origin or not structure.label)
        stated = language if is_shared and role != "cittrans" else None
        content = self._content(piece, language if stated or role == "cittrans" else NO_MARK)
        names_label = structure.label != role or role in _NOT_TOLD_BY_ELEMENT
        if name == "pc" and ("<" in content or (language.label and role == "pc")):
            name, names_label = "seg", True
        elif not role and piece.is_punctuation and "<" not in content:
            name = "pc"
        elif role == "cittrans" and parent == Part.TRANSLATION:
            name = "quote"
        elif role == "pos":
            content = self._grams(content)
        wrapper = ""
        if parent == Part.ENTRY:
            kind = "homNum" if role == "num" else kind
            name, wrapper = self.in_entry(name)
        override = piece.grouping.label if piece.grouping.origin == Origin.CONFIRMED else ""
        values = _attributes(kind, names_label, structure, stated, override)
        if role == "ref" and (target := self.references.target(piece)):
            values += f' target="#{target}"'
        if role in ENDINGS:
            return _inflected(piece, values, content)
        if (name == "orth" and role == "cittrans") or (role == "pron" and parent not in _FORMS):
            wrapper = "form"
        element = f"<{name}{values}>{content}</{name}>"
        return f"<{wrapper}>{element}</{wrapper}>" if wrapper else element

    def _content(self, piece: Piece, outer_language: Mark) -> str:
        if not piece.parts:
            return self._in_language(piece, self.wording(piece), outer_language)
        content = []
        for part in piece.parts:
            content.append(self.gap(part))
            if part.role != piece.role:
                content.append(self._piece(part, None))
                continue
            text = self._in_language(part, self.wording(part), outer_language)
            if part.structure.origin != piece.structure.origin:
                text = f"<seg{_attributes(ours.ORIGIN, False, part.structure, None, '')}>{text}</seg>"
            content.append(text)
        return "".join(content)

    def _in_language(self, part: Piece, text: str, outer: Mark) -> str:
        if part.language is outer or part.language[:2] == outer[:2]:
            return text
        return f"<{self.foreign}{_language_attributes(part.language)}>{text}</{self.foreign}>"

    def _grams(self, content: str) -> str:
        typed = () if "<" in content else grammar_types(content, self.headword_language)
        words = typed or (("", content, "pos"),)
        return "".join(f'{space}<gram type="{kind}">{word}</gram>' for space, word, kind in words)


def _inflected(piece: Piece, values: str, content: str) -> str:
    implied = "".join(f'<gram type="{kind}" value="{value}"/>' for kind, value in ENDINGS[piece.role].items())
    grammar = f"<gramGrp>{implied}</gramGrp>" if implied else ""
    extent = ' extent="suffix"' if implied or piece.text.startswith("-") else ""
    return f'<form type="inflected">{grammar}<orth{values}{extent}>{content}</orth></form>'
