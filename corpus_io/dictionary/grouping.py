"""Group an entry's flat labels into forms, senses, translations, examples and cross-references."""

import numpy as np

from corpus_io.dictionary import senses
from corpus_io.dictionary.entry import Entry, Group, Part
from corpus_io.dictionary.pieces import Piece, cut_into_pieces
from corpus_io.dictionary.vocabulary import ENDINGS, GROUPING, Grouping
from corpus_io.document import Document
from corpus_io.layer import LAYOUT, Layout
from corpus_io.runs import NO_LABEL, Origin, Runs, Span

_OF_A_FORM = frozenset((*ENDINGS, "pron"))
# What an open group takes in, besides the punctuation before it.
_TAKES = {
    Part.LEMMA: _OF_A_FORM,
    Part.VARIANT: _OF_A_FORM,
    Part.EQUIVALENT: _OF_A_FORM | {"pos"},
    Part.EXAMPLE: frozenset(("bibl",)),
    Part.REFERENCE: frozenset(("ref",)),
}
_OPENS = {
    "formlem": Part.VARIANT,
    "cittrans": Part.EQUIVALENT,
    "citex": Part.EXAMPLE,
    "bibl": Part.EXAMPLE,
    "xr": Part.REFERENCE,
    "ref": Part.REFERENCE,
}
_OVERRIDES = (NO_LABEL, *Grouping)


def group_entry(document: Document, first: int, last: int) -> Entry:
    [pieces] = cut_into_pieces(document, np.array([first, last]))
    return _grouped(pieces, first, last)


def group_passages(document: Document) -> list[Entry | list[Piece]]:
    """Each entry grouped, and each other passage as its pieces. Those that are wholly left out are absent."""
    bounds = document.passage_bounds
    is_entry = document.layer(LAYOUT).has([Layout.ENTRY], bounds[:-1]).tolist()
    passages = zip(cut_into_pieces(document, bounds), document.passages(), is_entry, strict=True)
    return [_grouped(pieces, *extent) if chosen else pieces for pieces, extent, chosen in passages if pieces]


def group_entries(document: Document) -> list[Entry]:
    return [passage for passage in group_passages(document) if isinstance(passage, Entry)]


def regrouping(document: Document, token: int) -> Runs:
    """The next override for the span that holds a token. After the last one the rules apply again."""
    pieces = group_entry(document, *document.passage_at(token)).flat
    piece = next((piece for piece in pieces if piece.last > token), None)
    if not piece:
        return Runs.from_spans(GROUPING, [])
    current = _OVERRIDES.index(piece.grouping.label) if piece.grouping.label in _OVERRIDES else 0
    choice = _OVERRIDES[(current + 1) % len(_OVERRIDES)]
    extent = document.extent(piece.first, piece.first + 1)
    return Runs.from_spans(GROUPING, [Span(*extent, choice, Origin.CONFIRMED)])


def _grouped(pieces: list[Piece], first: int, last: int) -> Entry:
    entry = Entry(Part.ENTRY, first=first, last=last, flat=pieces)
    senses.divide(entry)
    _gather(entry)
    if headword := entry.headword:
        for piece in pieces:
            if piece.parts and piece.role == "cittrans":
                _settle_language(piece, headword.language.label)
    return entry


def _settle_language(translation: Piece, headwords: str) -> None:
    """A translation may quote a word of the headword's language, as in 'of Zagreb', but is not in it."""
    foreign = [part for part in translation.parts if part.language.label not in (NO_LABEL, headwords)]
    if foreign and translation.language.label == headwords:
        translation.language = max(foreign, key=lambda part: len(part.text)).language


def _gather(block: Group) -> None:
    """Put the pieces of an entry or a sense into the small groups that they form."""
    loose, block.children = block.children, []
    current: Group | None = None
    signs: list[Piece] = []
    lacks_lemma = block.kind == Part.ENTRY
    for child in loose:
        if isinstance(child, Group):
            _gather(child)
            current, kind = None, None
        elif child.is_punctuation:
            signs.append(child)
            continue
        elif current and (taken := _taken(current, signs, child)):
            current.children += (*signs, taken)
            signs.clear()
            continue
        else:
            kind = Part.LEMMA if lacks_lemma and child.role == "formlem" else _OPENS.get(child.role)
            lacks_lemma = lacks_lemma and kind != Part.LEMMA
            current = Group(kind, [child]) if kind else None
        block.children += (*signs, current or child)
        signs.clear()
    block.children += signs


def _taken(group: Group, signs: list[Piece], piece: Piece) -> Group | Piece | None:
    """The piece as it stands inside the open group, if it belongs there."""
    if piece.role in _TAKES[group.kind]:
        return piece
    if piece.role != "cittrans" or group.kind != Part.EXAMPLE or piece.grouping.label:
        return None
    # After a full stop or a source, or in the example's own language, it is the next equivalent.
    example = group.children[0]
    if not isinstance(example, Piece) or senses.holds_full_stop(signs) or group.piece("bibl"):
        return None
    if piece.language.label and piece.language.label == example.language.label:
        return None
    return Group(Part.TRANSLATION, [piece])
