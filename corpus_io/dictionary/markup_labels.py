"""The markup of a TEI dictionary's entries, as labels."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from corpus_io.dictionary import vocabulary as ours
from corpus_io.dictionary.element_labels import label_of
from corpus_io.dictionary.vocabulary import GROUPING, Grouping
from corpus_io.document import Document
from corpus_io.languages import canonical
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import NO_LABEL, Origin, Runs, Span
from corpus_io.source import Style
from corpus_io.tei import origins
from corpus_io.tei.markup import Context, Markup
from corpus_io.tei.vocabulary import ENTRIES

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# An entry's xml:lang is that of the words it treats, and says nothing about those that explain them.
_IN_THE_ENTRYS_LANGUAGE = ("formlem", "infl", "citex")

_Mark = tuple[str, Origin, float]  # a label for one token


class _Statement(NamedTuple):
    """A label, and the element that gives it."""

    owner: Context | None = None
    label: str = NO_LABEL
    origin: Origin = Origin.NONE
    confidence: float = 0.0


class _State(NamedTuple):
    """What holds for the text of an element."""

    entry: Context
    is_ours: bool
    structure: _Statement = _Statement()
    is_loose: bool = True
    language: _Statement = _Statement()
    senses: int = 0  # how many are open


class _Entries:
    def __init__(self, markup: Markup) -> None:
        self.states: dict[Context | None, _State | None] = {None: None}
        self.groupings: dict[int, _Mark] = {}  # by segment
        self.forms_with_orth = {
            context.parent for context in markup.contexts if context.element.name == "orth"
        }

    def state_of(self, context: Context | None) -> _State | None:
        if context and context not in self.states:
            self.states[context] = self._within(context, self.state_of(context.parent))
        return self.states[context]

    def _within(self, context: Context, outer: _State | None) -> _State | None:
        element, attributes = context.element, context.element.attributes
        if not outer:
            if element.name not in ENTRIES:
                return None
            is_ours = bool({ours.REVIEWED, ours.UNREVIEWED} & set(attributes.get("ana", "").split()))
            language = None if is_ours else _language_of(context)
            return _State(context, is_ours, language=language or _Statement())
        entry, is_ours, structure, is_loose, language, senses = outer
        found = label_of(element, structure.label, is_loose)
        if not found and context.style & Style.BOLD and context.first == entry.first and not structure.owner:
            found = "formlem", False
        if found:
            label, is_loose = found
            structure = _Statement(context, label, *origins.from_attributes(attributes))
        elif attributes.get("type") == ours.ORIGIN:
            structure = _Statement(structure.owner, structure.label, *origins.from_attributes(attributes))
        # We state a language on the text's own element, or on the <cit> of a translation for its wording.
        if is_ours and found and (element.name not in ("form", "orth", "quote") or "type" in attributes):
            language = _Statement()
        if attributes and not (is_ours and element.name in ENTRIES):
            language = _language_of(context) or language
        senses = 0 if element.name in ENTRIES else senses + (element.name == "sense")
        self._note_grouping(context, is_ours, senses)
        return _State(entry, is_ours, structure, is_loose, language, senses)

    def _note_grouping(self, context: Context, is_ours: bool, senses: int) -> None:
        """An edition's senses are its editors' decisions. Of ours, only the overrides are."""
        name = context.element.name
        if is_ours:
            label = ours.pointed_label(context.element.attributes, GROUPING)
            if label and label in tuple(Grouping):
                self.groupings[context.first] = label, Origin.CONFIRMED, 1.0
        elif name == "sense":
            opening = Grouping.SENSE if senses == 1 else Grouping.SUBSENSE
            self.groupings.setdefault(context.first, (opening, Origin.SOURCE, 1.0))
        elif name in ("entry", "re"):
            self.groupings[context.first] = Grouping.ENTRY, Origin.SOURCE, 1.0

    def structure_of(self, state: _State, text: str) -> _Statement:
        statement = state.structure
        if state.is_loose and not _LETTER_OR_DIGIT.search(text):
            return _Statement(statement.owner, "pc", Origin.SOURCE, 1.0)
        if state.is_loose and statement.label == "formlem" and statement.owner in self.forms_with_orth:
            return statement._replace(label="hint")
        return statement if statement.label else _Statement()


def _language_of(context: Context) -> _Statement | None:
    attributes = context.element.attributes
    code = attributes.get("xml:lang", attributes.get("lang"))
    if not code:
        return None if code is None else _Statement()
    label = ours.pointed_label(attributes, LANGUAGE) or canonical(code)
    return _Statement(context, label, *origins.from_attributes(attributes))


def _add(spans: list[Span], start: int, end: int, statement: _Statement, previous: _Statement | None) -> None:
    if statement == previous:
        spans[-1] = spans[-1]._replace(end=end)
    else:
        begins = bool(statement.label) and (not previous or previous[:2] != statement[:2])
        spans.append(Span(start, end, *statement[1:], begins))


def _pieces(markup: Markup, entries: _Entries) -> Iterator[tuple[int, int, _State]]:
    """The stretches of text in entries over which nothing changes."""
    starts, ends = markup.starts.tolist(), markup.ends.tolist()
    for state, group in groupby(
        markup.reading_order.tolist(), lambda n: entries.state_of(markup.contexts[n])
    ):
        if state:
            segments = list(group)
            yield starts[segments[0]], ends[segments[-1]], state


def _mark_openings(document: Document, markup: Markup, layer: str, marks: dict[int, _Mark]) -> None:
    """Label the first token of each of these segments."""
    tokens = {document.token_at(int(markup.starts[segment])): mark for segment, mark in marks.items()}
    if tokens:
        spans = (Span(int(document.starts[n]), int(document.ends[n]), *tokens[n]) for n in sorted(tokens))
        document.write(Runs.from_spans(layer, spans))


def write_labels(document: Document, markup: Markup) -> None:
    """Label the structure and languages of the entries, and leave other passages as they are."""
    entries = _Entries(markup)
    structures: list[Span] = []
    languages: list[Span] = []
    boundaries: dict[int, _Mark] = {}
    entry = last_structure = last_language = None
    for start, end, state in _pieces(markup, entries):
        if state.entry is not entry:
            entry, last_structure, last_language = state.entry, None, None
            if state.is_ours:
                boundaries[entry.first] = (Layout.ENTRY, *origins.from_attributes(entry.element.attributes))
        structure, language = entries.structure_of(state, document.text[start:end]), state.language
        if language.owner and language.owner.element.name in ENTRIES:
            language = language if structure.label in _IN_THE_ENTRYS_LANGUAGE else _Statement()
        _add(structures, start, end, structure, last_structure)
        _add(languages, start, end, language, last_language)
        last_structure, last_language = structure, language
    document.write(Runs.from_spans(STRUCTURE, structures))
    document.write(Runs.from_spans(LANGUAGE, languages))
    _mark_openings(document, markup, LAYOUT, boundaries)
    _mark_openings(document, markup, GROUPING, entries.groupings)
