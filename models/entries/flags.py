"""Entries that deserve a second look: a wrong split leaves one out of order, or without a headword."""

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import STRUCTURE
from corpus_io.markers import BREAKS
from corpus_io.runs import NO_LABEL, UNKNOWN
from corpus_io.scheme import scheme_of
from corpus_io.tokens import Flags, Offsets
from models.entries.order import backbone, neighbours, sort_keys

OUT_OF_ORDER = "Far out of alphabetical order"
NO_HEADWORD = "No headword"

_OPENING_CHARACTERS = 40
_FEWEST_PLACES_AWAY = 100


def flag_entries(document: Document) -> dict[int, str]:
    """A short reason for each doubtful entry, by its first token, in the order of the text."""
    firsts, lasts = np.array(document.entries(), np.int64).reshape(-1, 2).T
    flags = dict.fromkeys(firsts[_out_of_order(document, firsts, lasts)].tolist(), OUT_OF_ORDER)
    flags |= dict.fromkeys(firsts[_without_headword(document, firsts, lasts)].tolist(), NO_HEADWORD)
    return dict(sorted(flags.items()))


def _out_of_order(document: Document, firsts: Offsets, lasts: Offsets) -> Flags:
    starts = document.starts[firsts]
    ends = np.minimum(document.ends[lasts - 1], starts + _OPENING_CHARACTERS)
    keys = sort_keys(map(document.text.__getitem__, map(slice, starts.tolist(), ends.tolist())))
    ranks = np.unique(keys, return_inverse=True)[1]
    anchors = backbone(ranks)
    if 2 * len(anchors) <= len(keys):  # not an alphabetical dictionary
        return np.zeros(len(keys), np.bool_)
    places = np.arange(len(keys))
    near = neighbours(anchors, places, 2)
    initials, prefixes = keys.astype("U1"), keys.astype("U2")
    is_far = (initials[near] != initials).all(0) | (
        (prefixes[near] != prefixes).all(0) & (np.abs(ranks[near] - ranks).min(0) > _FEWEST_PLACES_AWAY)
    )
    is_outside = (ranks < ranks[near].min(0)) | (ranks > ranks[near].max(0))
    # Two alike in a row are a section of their own, or a letter that Unicode sorts elsewhere.
    is_alone = (prefixes[neighbours(places, places, 1)] != prefixes).all(0)
    return np.asarray(is_far & is_outside & is_alone & (keys != "") & ~np.isin(places, anchors))


def _without_headword(document: Document, firsts: Offsets, lasts: Offsets) -> Flags:
    headwords = [label.name for label in scheme_of(document).of_layer(STRUCTURE) if label.tei == "formlem"]
    if not headwords or STRUCTURE not in document.layers:
        return np.zeros(len(firsts), np.bool_)
    layer = document.layers[STRUCTURE]

    def holds(tokens: Flags) -> Flags:
        counts = np.append(0, np.cumsum(tokens))
        return np.asarray(counts[lasts] > counts[firsts])

    return holds(~layer.has([NO_LABEL, UNKNOWN, *BREAKS])) & ~holds(layer.has(headwords))
