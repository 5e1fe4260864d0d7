"""What a person does to the text, as edits. Ranges are of tokens, and nothing here changes the document."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.emendations import sharing
from corpus_io.emendations.readings import EMENDATION, Joint, reading_of, readings, widened
from corpus_io.errors import UserError
from corpus_io.layer import LAYOUT
from corpus_io.runs import CELL, NO_LABEL, Origin, Runs, Span
from corpus_io.tokens import LINE_END_HYPHEN, unhyphenate
from corpus_io.writers.table import one_line

MOST_CHARACTERS = 1_000  # at a time, since comparing two wordings is quadratic at worst
_ONLY_AT_LINE_ENDS = "¬\u00ad"


class Word(NamedTuple):
    """A token of the source, with those that a correction has cut off from it, and what it is to say."""

    first: int
    last: int
    spans: list[Span]


def editable(document: Document, first: int, last: int) -> tuple[int, int]:
    """The tokens that correcting a selection works on."""
    if last > document.passage_at(first)[1]:
        raise UserError("Text is corrected within one passage or entry at a time. Select less.")
    first, last = widened(document, first, last)
    if len(document.text_of(first, last)) > MOST_CHARACTERS:
        raise UserError(f"Select no more than {MOST_CHARACTERS:,} characters to correct.")
    return first, last


def correct(document: Document, first: int, last: int, typed: str) -> Edit:
    """`typed` replaces the whole `editable` range. Only the words that differ from the source are marked."""
    words = reworded(document, *editable(document, first, last), typed)
    return _edit("Correct the text" if typed.strip() else "Delete text", document, words)


def insert(document: Document, token: int, typed: str, *, before: bool = False) -> Edit:
    """After a token or before it. Closing punctuation goes up against the word that it follows."""
    opening, closing = document.passage_at(token)
    place = token + (not before)
    first, last = widened(document, max(place - 1, opening), min(place + 1, closing))
    whole, typed = reading_of(document, first, last), typed.strip()
    head = reading_of(document, first, place) if first < place else ""
    tail = whole[len(head) :]
    left = "" if typed[:1] in ",.;:!?)]" else " "
    right = " " if tail[:1].isalnum() or not head else ""
    words = reworded(document, first, last, head + left + typed + right + tail)
    return _edit("Insert text", document, words)


def keep_hyphen(document: Document, first: int, last: int) -> Edit:
    """Make the line-end hyphens in a range part of their words. If they are already, take that back."""
    first, last = editable(document, first, last)
    if not LINE_END_HYPHEN.search("".join(document.strings(slice(first, last)))):
        raise UserError("Select a word that is hyphenated at the end of a line.")

    def kept(text: str) -> str:
        return LINE_END_HYPHEN.sub(lambda at: "-" if at[0][0] in _ONLY_AT_LINE_ENDS else at[0][0], text)

    now = {each.token: each for each in readings(document, first, last)}
    spans = []
    for token, original in enumerate(document.strings(slice(first, last)), first):
        joint, text = (now[token].joint, now[token].text) if token in now else (Joint.PLAIN, original)
        if kept(text) != text:
            spans.append(_span(*document.extent(token, token + 1), joint + kept(text)))
    if spans:
        return Edit.planned("Keep the hyphen", document, [Runs.from_spans(EMENDATION, spans)])
    if reading_of(document, first, last) != kept(document.text_of(first, last)):
        raise UserError("This word has been corrected already. Type or remove the hyphen in the correction.")
    return restore(document, [(first, last)])


def restore(document: Document, ranges: Iterable[tuple[int, int]]) -> Edit:
    """Take back the corrections in these ranges, none of which may end inside one."""
    words = [word for first, last in ranges for word in _words(document, first, last)]
    return _edit("Restore the source's reading", document, words)


def _span(start: int, end: int, label: str) -> Span:
    return Span(start, end, label, Origin.CONFIRMED)


def _words(document: Document, first: int, last: int) -> list[Word]:
    cut_off = {each.token for each in readings(document, first + 1, last) if each.joint == Joint.CUT_OFF}
    edges = [token for token in range(first, last + 1) if token not in cut_off]
    return [Word(*extent, []) for extent in pairwise(edges)]


def reworded(document: Document, first: int, last: int, typed: str) -> list[Word]:
    """The words of a range, with the labels that make them say `typed`."""
    typed = "".join(each for each in one_line(typed) if unicodedata.category(each) not in ("Cc", "Cs", "Cn"))
    typed = one_line(typed)
    words = _words(document, first, last)
    originals = [document.text_of(word.first, word.last) for word in words]
    shares = sharing.shares(list(map(unhyphenate, originals)), typed)
    closed_up, opened = _spacing(document, words, shares)
    # The word before a changed space is marked too, so that the correction names both.
    partners = {n - 1 for n in closed_up | opened if shares[n][0] < shares[n][1]}
    for number, (word, original, share) in enumerate(zip(words, originals, shares, strict=True)):
        wording = typed[slice(*share)]
        if wording == unhyphenate(original) and number not in closed_up | opened | partners:
            continue
        start, end = document.extent(word.first, word.last)
        found = sharing.pieces(original, wording, part_signs=document.kind == Kind.DICTIONARY)
        joint = (Joint.CLOSED_UP if number in closed_up else Joint.PLAIN) + " " * (number in opened)
        for (cut, text), (next_cut, _) in pairwise([*found, (end - start, "")]):
            word.spans.append(_span(start + cut, start + next_cut, (Joint.CUT_OFF if cut else joint) + text))
    return words


def _spacing(document: Document, words: list[Word], shares: list[sharing.Range]) -> tuple[set[int], set[int]]:
    """The words that lose the white space before them, and those that gain a space."""
    gaps = {
        number: document.text[document.ends[word.first - 1] : document.starts[word.first]]
        for number, word in enumerate(words)
        if word.first and document.ends[word.first - 1] < document.starts[word.first]
    }
    staying = [number for number, (start, end) in enumerate(shares) if start < end]
    closed_up, opened = gaps.keys() - {0}, set()
    for before, after in pairwise(staying):
        if shares[before][1] < shares[after][0]:
            if between := [number for number in range(after, before, -1) if number in gaps]:
                closed_up.remove(max(between, key=lambda number: "\n" in gaps[number]))
            else:
                opened.add(after)
    first, end = words[0].first, int(document.ends[words[-1].last - 1])
    leaves_two_spaces = not staying and gaps.get(0) == " " and not document.text[end : end + 1].isalnum()
    if leaves_two_spaces and document.passage_at(first)[0] < first:
        closed_up.add(0)
    return closed_up, opened


def _edit(name: str, document: Document, words: list[Word]) -> Edit:
    spans: list[Span] = []
    for word in words:
        if word.spans or readings(document, word.first, word.last):
            spans += word.spans or [_span(*document.extent(word.first, word.last), NO_LABEL)]
    recut = [word for word in words if word.last > word.first + 1]
    old_cuts = {cut for word in recut for cut in document.starts[word.first + 1 : word.last].tolist()}
    runs = [Runs.from_spans(EMENDATION, spans), *(_labels_kept(document, recut) if recut else ())]
    joins = tuple(sorted(old_cuts - {span.start for span in spans}))
    return replace(Edit.planned(name, document, runs), joins=joins)


def _labels_kept(document: Document, words: list[Word]) -> Iterator[Runs]:
    """Where a token is cut anew, each of its words takes its labels along."""
    rows = [row for word in words for row in _heirs(document, word)]
    starts, ends, donors, leaders = np.array(rows).T
    for name, layer in document.layers.items():
        if name == LAYOUT:  # a passage starts where it did; this only lets undo bring it back
            yield document.snapshot(name, np.concatenate([np.arange(*word[:2]) for word in words]))
        elif name != EMENDATION:
            cells, opens = layer.cells[donors], starts == document.starts[leaders]
            cells["begins"] = np.where(opens, layer.begins[leaders], cells["begins"] & (donors != leaders))
            columns = {column: cells[column] for column in CELL.names or ()}
            yield Runs.from_columns(name, layer.names, starts, ends, **columns)


def _heirs(document: Document, word: Word) -> Iterator[tuple[int, int, int, int]]:
    """Each new piece's range, the token whose labels it takes, and the word's first token."""
    original = one_line(document.text_of(word.first, word.last))
    old = {one_line(each.text): each.token for each in readings(document, word.first, word.last)}
    longest = max(range(word.first, word.last), key=lambda token: len(document.text_of(token, token + 1)))
    main = old.get(original, longest)
    pieces = word.spans or [_span(*document.extent(word.first, word.last), NO_LABEL)]
    for number, (start, end, label, *_) in enumerate(pieces):
        in_place = word.first + number if len(pieces) == word.last - word.first else main
        yield start, end, old.get(one_line(label[1:]), in_place) if label else main, word.first
