"""Cut passages into pieces: the labelled spans that grouping arranges and the writers write."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.dictionary.vocabulary import GROUPING
from corpus_io.document import Document
from corpus_io.emendations.readings import Joint, deleted_tokens, reading_of, readings
from corpus_io.layer import LANGUAGE, STRUCTURE, Layer
from corpus_io.markers import BREAKS, clean_text
from corpus_io.runs import NO_LABEL, Origin
from corpus_io.scheme import bundled_scheme, scheme_of
from corpus_io.tokens import Flags, Offsets


class Mark(NamedTuple):
    """A label and how far it is trusted. Labels of the source and of a person count alike."""

    label: str = NO_LABEL
    origin: Origin = Origin.SOURCE
    confidence: float = 1.0


NO_MARK = Mark()


@dataclass(slots=True, eq=False)
class Piece:
    first: int
    last: int
    start: int
    end: int
    text: str  # without the tokens that are left out
    role: str  # the label of the general scheme that it is exported as, or none
    structure: Mark
    language: Mark
    is_punctuation: bool  # or a marked break, or signs with no label
    is_spaced: bool  # whether white space stands before it
    grouping: Mark  # here an edition's own markup and a person's override do differ in origin
    # Where language or origin changes inside it, or a marked break interrupts it: its uniform parts.
    parts: "tuple[Piece, ...]" = ()


@cache
def _general_labels() -> frozenset[str]:
    return frozenset(label.name for label in bundled_scheme("general").labels)


def _roles(document: Document, names: list[str]) -> list[str]:
    general = _general_labels()
    if not document.settings.get("scheme"):
        return [name if name in general else NO_LABEL for name in names]
    exported_as = {label.name: label.tei for label in scheme_of(document).of_layer(STRUCTURE)}
    return [role if (role := exported_as.get(name, NO_LABEL)) in general else NO_LABEL for name in names]


def _cells(document: Document, name: str, tokens: Offsets) -> tuple[list[str], NDArray[Any]]:
    """A copy of these tokens' cells. A layer that the document lacks is not added to it."""
    if layer := document.layers.get(name):
        return layer.names, layer.cells[tokens]
    blank = Layer(len(tokens))
    return blank.names, blank.cells


def _trust(cells: NDArray[Any]) -> None:
    """Keep of origin and confidence only what TEI says about them."""
    origin = np.clip(cells["origin"], Origin.PREDICTED, Origin.SOURCE)
    cells["origin"] = np.where(cells["label"] == 0, Origin.SOURCE, origin)
    cells["confidence"] = np.where(cells["origin"] == Origin.SOURCE, 1.0, cells["confidence"])


def _changes(column: NDArray[Any]) -> Flags:
    return np.append(True, column[1:] != column[:-1])


def _marks(names: list[str], cells: NDArray[Any], firsts: Offsets) -> list[Mark]:
    """For each range from one of `firsts` to the next, its label and its lowest confidence."""
    hundredths = np.rint(np.minimum.reduceat(cells["confidence"], firsts).clip(0, 1) * 100).astype(np.int64)
    keys = (cells["label"][firsts].astype(np.int64) << 16) | (cells["origin"][firsts].astype(np.int64) << 8)
    distinct, places = np.unique(keys | hundredths, return_inverse=True)
    marks = [Mark(names[key >> 16], Origin(key >> 8 & 255), (key & 255) / 100) for key in distinct.tolist()]
    return [marks[place] for place in places.tolist()]


def _openings(structure: NDArray[Any], forced: Flags, is_break: Flags) -> Flags:
    """The tokens that open a piece. A marked break lies inside the span that goes on after it."""
    opens = np.ones(len(structure) + 1, np.bool_)
    follows_break = np.append(False, is_break[:-1])
    forced_since = np.cumsum(forced)[~is_break]
    opens[:-1][~is_break] = (
        _changes(structure["label"][~is_break])[: len(forced_since)]
        | (structure["begins"] & ~follows_break)[~is_break]
        | (np.diff(forced_since, prepend=0) > 0)
    )
    following = np.append(np.flatnonzero(~is_break), len(structure))
    breaks = np.flatnonzero(is_break)
    opens[breaks] = opens[following[np.searchsorted(following, breaks)]]
    return opens[:-1]


def _spaced(document: Document, kept: Offsets) -> Flags:
    spaced = np.append(True, document.starts[kept[1:]] > document.ends[kept[:-1]])
    for place in np.flatnonzero(np.diff(kept) > 1).tolist():
        before, after = kept[place : place + 2].tolist()
        bare = len(document.text_of(before, before + 1)) + len(document.text_of(after, after + 1))
        spaced[place + 1] = len(clean_text(document, before, after + 1)) > bare
    return spaced


def _languages(document: Document, kept: Offsets, opens: Flags) -> tuple[list[str], NDArray[Any]]:
    """Only words have a language. Other tokens go with the word before them in their piece, or the next."""
    names, cells = _cells(document, LANGUAGE, kept)
    is_word, places = document.is_word[kept], np.arange(len(kept))
    piece = np.append(np.cumsum(opens), -1)
    before = np.maximum.accumulate(np.where(is_word, places, -1))
    after = np.minimum.accumulate(np.where(is_word, places, len(kept))[::-1])[::-1]
    donors = np.where(piece[before] == piece[:-1], before, np.where(piece[after] == piece[:-1], after, -1))
    cells = cells[donors]
    cells["label"][donors < 0] = 0
    _trust(cells)
    return names, cells


def cut_into_pieces(document: Document, bounds: Offsets) -> list[list[Piece]]:
    """The pieces of each passage from one of these tokens to the next."""
    kept = np.flatnonzero(~document.left_out(slice(bounds[0], bounds[-1]))) + bounds[0]
    if len(deleted := deleted_tokens(document, bounds[0], bounds[-1])):
        kept = np.setdiff1d(kept, deleted)
    passages: list[list[Piece]] = [[] for _ in bounds[1:]]
    if not len(kept):
        return passages
    passage = np.searchsorted(bounds, kept, "right") - 1
    names, structure = _cells(document, STRUCTURE, kept)
    _trust(structure)
    grouping_names, grouping = _cells(document, GROUPING, kept)
    roles = np.array(_roles(document, names), object)
    is_punctuation = (roles == "pc")[structure["label"]]
    is_break = np.isin(roles, BREAKS)[structure["label"]]
    is_bare_sign = (roles == NO_LABEL)[structure["label"]] & ~document.is_word[kept]
    spaced = _spaced(document, kept)
    forced = _changes(passage) | (grouping["label"] != 0)
    forced |= is_punctuation & (spaced | _changes(structure["origin"]))
    opens = _openings(structure, forced, is_break)
    language_names, language = _languages(document, kept, opens)
    cuts = opens.copy()
    for cells in (structure, language):
        cuts |= _changes(cells["label"]) | _changes(cells["origin"])
    places = np.flatnonzero(cuts)
    ending = np.append(places[1:], len(kept)) - 1
    firsts, lasts = kept[places], kept[ending] + 1
    starts, ends = document.starts[firsts].tolist(), document.ends[lasts - 1].tolist()
    # The one place where the wording of a piece is fetched.
    texts = [document.text[start:end] for start, end in zip(starts, ends, strict=True)]
    for interrupted in np.flatnonzero(lasts - firsts > ending + 1 - places).tolist():
        texts[interrupted] = clean_text(document, firsts[interrupted], lasts[interrupted])
    spaced = spaced[places]
    _correct(document, firsts, lasts, texts, spaced)
    columns: tuple[list[Any], ...] = (
        *(firsts.tolist(), lasts.tolist(), starts, ends, texts),
        roles[structure["label"][places]].tolist(),
        _marks(names, structure, places),
        _marks(language_names, language, places),
        np.logical_and.reduceat(is_punctuation | is_break | is_bare_sign, places).tolist(),
        spaced.tolist(),
        _marks(grouping_names, grouping, places),
    )
    whole = list(map(Piece, *columns))
    openings = np.flatnonzero(opens[places])
    limits = zip(openings.tolist(), [*openings[1:].tolist(), len(whole)], strict=True)
    for number, (first, last) in zip(passage[opens].tolist(), limits, strict=True):
        passages[number].append(whole[first] if last == first + 1 else _joined(whole[first:last]))
    return passages


def _correct(document: Document, firsts: Offsets, lasts: Offsets, texts: list[str], spaced: Flags) -> None:
    """Put corrections into the pieces, for previews and checks. An export works on a corrected copy."""
    for token, joint, text in readings(document, firsts[0], lasts[-1]):
        place = int(np.searchsorted(lasts, token, "right"))
        if firsts[place] <= token:
            texts[place] = reading_of(document, firsts[place], lasts[place]).strip() or texts[place]
        if firsts[place] == token:
            spaced[place] = text.startswith(" ") or (spaced[place] and joint == Joint.PLAIN)


def _joined(parts: list[Piece]) -> Piece:
    """One piece, with the weakest origin of its parts and the language of most of its text."""
    head, tail = parts[0], parts[-1]
    worded = [part for part in parts if part.role == head.role]
    shares: dict[Mark, int] = {}
    for part in worded:
        shares[part.language] = shares.get(part.language, 0) + len(part.text)
    text = head.text + "".join(" " * part.is_spaced + part.text for part in worded[1:])
    return Piece(
        *(head.first, tail.last, head.start, tail.end, text, head.role),
        structure=min(part.structure for part in worded),
        language=max(shares, key=shares.__getitem__),
        is_punctuation=all(part.is_punctuation for part in worded),
        is_spaced=head.is_spaced,
        grouping=head.grouping,
        parts=tuple(parts),
    )
