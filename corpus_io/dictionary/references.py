"""The ids of entries and senses, and the entries that cross-references point to."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container
from functools import cache
from typing import NamedTuple
from xml.parsers import expat

from corpus_io.dictionary.entry import Entry, Group, Part
from corpus_io.dictionary.grouping import group_entries
from corpus_io.dictionary.pieces import Piece
from corpus_io.document import Document
from corpus_io.tei.markup import Context, Markup
from corpus_io.tei.vocabulary import ENTRIES
from corpus_io.tokens import fold

_LONGEST_ID = 40
_MOST_HOMOGRAPHS = 50  # that a reference is compared with, so that time stays linear
_WORD_OR_NUMBER = re.compile(r"(\d{1,4})\d*|((?:[^\W\d_]|[\ue000-\uf8ff])+)")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class _Accents(dict[int, int | None]):
    """A table for `str.translate` that drops combining marks."""

    def __missing__(self, point: int) -> int | None:
        self[point] = None if unicodedata.category(chr(point)) == "Mn" else point
        return self[point]


_ACCENTS = _Accents()


class _Name(NamedTuple):
    """A headword, or a reference to one."""

    key: str  # with neither case nor accents
    cased: str
    exact: str
    number: int | None


def _name(text: str) -> _Name:
    """Words after a number count only if none came before it: the 'a' of 'fero 1 a' names a sense."""
    exact = unicodedata.normalize("NFD", fold(text).translate(_SUPERSCRIPTS))
    words: list[str] = []
    number = None
    for digits, word in _WORD_OR_NUMBER.findall(exact.translate(_ACCENTS)):
        if word:
            words.append(word)
            continue
        number = int(digits) if number is None else number
        if words:
            break
    cased = "_".join(words)
    return _Name(cased.casefold(), cased, exact.strip(" ,.;:0123456789"), number)


@cache
def _in_names(character: str) -> bool:
    """Validators follow the old, narrow rules for XML names, and so does expat."""
    try:
        expat.ParserCreate().Parse(f"<a{character}b/>", True)
    except (expat.ExpatError, UnicodeError):
        return False
    return character != ":"


def _is_id(text: object) -> bool:
    if not isinstance(text, str) or not text or not all(map(_in_names, text)):
        return False
    return text[0] == "_" or unicodedata.category(text[0]) in ("Ll", "Lu", "Lo")


def _slug(key: str) -> str:
    slug = "".join(letter if _in_names(letter) else f"u{ord(letter):x}" for letter in key[:_LONGEST_ID])
    return slug if _is_id(slug) else f"entry{slug}"


def _contexts_at(markup: Markup, offset: int, names: Container[str]) -> list[Context]:
    """The source's elements of these names around an offset, innermost first."""
    found = []
    context: Context | None = markup.contexts[int(markup.segments_at(offset))]
    while context:
        if context.element.name in names:
            found.append(context)
        context = context.parent
    return found


def _own_id(document: Document, entry: Entry) -> object:
    """The id that the file gives to the element or the record which this entry opens."""
    start, source = int(document.starts[entry.first]), document.source
    if source.markup:
        for context in _contexts_at(source.markup, start, ENTRIES)[-1:]:
            if document.token_at(int(source.markup.starts[context.first])) == entry.first:
                return context.element.attributes.get("xml:id") or context.element.attributes.get("id")
    place = bisect_right(source.records, start, key=lambda record: record.start) - 1
    if place >= 0 and document.token_at(source.records[place].start) == entry.first:
        return source.records[place].fields.get("id")
    return None


def _homograph_number(entry: Group) -> int | None:
    """A number that stands before the headword."""
    for child in entry.children:
        if isinstance(child, Group):
            break
        if child.role in ("num", "hint") and (number := _name(child.text).number) is not None:
            return number
    return None


class References:
    """An id is the file's own, or else the headword. Homographs are counted: bat, bat-2, bat-3."""

    def __init__(self, document: Document, entries: list[Entry]) -> None:
        self.ids: dict[Group, str] = {}
        self._copies: dict[str, int] = {}  # for each id that is taken, the last count tried after it
        self._named: dict[str, list[tuple[int, _Name, Group]]] = defaultdict(list)
        for entry in entries:
            own = _own_id(document, entry)
            if _is_id(own) and own not in self._copies:
                self._claim(entry, str(own))
        self._markup, self._kept_ids = document.source.markup, set(self._copies)
        for entry in entries:
            name = self._index(entry, rank=0)
            if entry not in self.ids:
                # With no headword, the place in the text tells it apart and leaves other ids alone.
                opening = _name(entry.flat[0].text[:_LONGEST_ID] if entry.flat else "").key.partition("_")[0]
                place = document.starts[entry.first]
                self._claim(entry, _slug(name.key) if name else f"{_slug(opening)}-at-{place}")
        for entry in entries:
            self._name_parts(entry)

    def _claim(self, group: Group, wish: str) -> None:
        unique = wish
        while unique in self._copies:
            self._copies[wish] += 1
            unique = f"{wish}-{self._copies[wish]}"
        self._copies[unique] = 1
        self.ids[group] = unique

    def _index(self, entry: Group, rank: int) -> _Name | None:
        """Make the entry a target by its headword and, with a lower rank, by its variants."""
        lemma = None
        for form in entry.children:
            if isinstance(form, Group) and (word := form.piece("formlem")):
                name = _name(word.text)
                if form.kind == Part.LEMMA:
                    lemma = name = name._replace(number=name.number or _homograph_number(entry))
                self._named[name.key].append((rank + (form.kind == Part.VARIANT), name, entry))
                if "," in word.text:  # a headword with its endings, as in 'bonus, a, um'
                    short = _name(word.text.partition(",")[0])._replace(number=name.number)
                    if short.key != name.key:
                        self._named[short.key].append((rank + 1, short, entry))
        return lemma

    def _name_parts(self, block: Group) -> None:
        count = 0
        for child in block.children:
            if isinstance(child, Piece) or child.kind not in (Part.SENSE, Part.ENTRY):
                continue
            if child.kind == Part.SENSE:
                count += 1
                self._claim(child, f"{self.ids[block]}.{count}")
            else:
                name = self._index(child, rank=2)
                self._claim(child, f"{self.ids[block]}.{_slug(name.key if name else '')}")
            self._name_parts(child)

    def target(self, reference: Piece) -> str | None:
        """The id of the entry that the source names, or else the best by number, case and accents."""
        for link in _contexts_at(self._markup, reference.start, ("ref",)) if self._markup else ():
            if (named := link.element.attributes.get("target", "").removeprefix("#")) in self._kept_ids:
                return named
        wanted = _name(reference.text)
        candidates = self._named.get(wanted.key) if wanted.key else None
        if not candidates:
            return None
        if len(candidates) == 1:
            return self.ids[candidates[0][2]]

        def misfit(candidate: tuple[int, _Name, Group]) -> tuple[int, ...]:
            rank, name, _ = candidate
            is_numbered = wanted.number is not None and name.number == wanted.number
            return not is_numbered, rank, name.cased != wanted.cased, name.exact != wanted.exact

        return self.ids[min(candidates[:_MOST_HOMOGRAPHS], key=misfit)[2]]


def entry_ids(document: Document) -> dict[str, tuple[int, int]]:
    """The tokens of each main entry, by the id that the exports give it."""
    entries = group_entries(document)
    ids = References(document, entries).ids
    return {ids[entry]: (entry.first, entry.last) for entry in entries}


def unresolved_references(document: Document) -> list[tuple[int, int]]:
    """The tokens of each cross-reference that names no entry of this dictionary."""
    entries = group_entries(document)
    references = References(document, entries)
    pieces = (piece for entry in entries for piece in entry.flat if piece.role == "ref")
    return [(piece.first, piece.last) for piece in pieces if not references.target(piece)]
