"""Which characters of a text are embedded, by their look or by their labels."""

import numpy as np
import regex

from corpus_io.document import Document
from corpus_io.languages import GREEK
from corpus_io.layer import LANGUAGE
from corpus_io.runs import UNKNOWN, Origin, spread
from corpus_io.source import Style
from corpus_io.tokens import SPACE, Flags, Offsets, character_classes

_GREEK_SCRIPT = regex.compile(r"\p{Greek}[\p{Greek}\p{M}]*")
# With this much roman type, a book is set in it, and the typeface says nothing.
_WHOLLY_ROMAN = 0.9


def set_apart(document: Document) -> Flags:
    """The characters in roman type or in Greek script. White space counts only between two of them."""
    text, styles = document.text, document.styles
    lengths = np.diff(styles.offsets, append=len(text))
    chosen: Flags = np.repeat(styles.values & Style.ROMAN != 0, lengths)
    if chosen.sum() > _WHOLLY_ROMAN * len(text):
        chosen[:] = False
    if document.matrix not in GREEK:
        for word in _GREEK_SCRIPT.finditer(text):
            chosen[word.start() : word.end()] = True
    visible = np.flatnonzero(character_classes(text) != SPACE)
    inside = np.concatenate([[False], chosen[visible], [False]])
    return _covered(len(text), visible[(inside[1:-1] > inside[:-2])], visible[inside[1:-1] > inside[2:]] + 1)


def labelled(document: Document, lowest: Origin) -> Flags:
    """The characters of the language spans that have this origin or a higher one."""
    spans = document.spans(LANGUAGE)
    is_known = np.array(spans.names)[spans.rows["label"]] != UNKNOWN
    rows = spans.rows[is_known & (spans.rows["origin"] >= lowest)]
    return _covered(len(document.text), rows["start"], rows["end"])


def tokens_touching(document: Document, characters: Flags) -> Flags:
    """The tokens with any of these characters, so that `mainteni|ren` is embedded as a whole."""
    before = np.append(0, np.cumsum(characters))
    touching: Flags = before[document.ends] > before[document.starts]
    was_cut = (document.starts[1:] == document.ends[:-1]) & document.is_word[1:] & document.is_word[:-1]
    touching[1:] |= was_cut & touching[:-1]
    touching[:-1] |= was_cut & touching[1:]
    return touching


def _covered(size: int, starts: Offsets, ends: Offsets) -> Flags:
    flags = np.zeros(size, np.bool_)
    flags[spread(starts, ends)[0]] = True
    return flags
