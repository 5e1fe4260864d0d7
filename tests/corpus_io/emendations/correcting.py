"""Correct invented documents by their wording."""

from hypothesis import strategies as st

from corpus_io.emendations import edits
from corpus_io.emendations.copies import corrected_copy
from tests.invented import tokens_of

WORDS = ["aqua", "aqna", "et", "a", "uͤber", "𝔄b", "ignis", ",", ".", "<", "&", "12", "-", "Nord-see"]
wordings = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", ""])), max_size=4).map(
    lambda words: "".join(word + space for word, space in words).strip()
)
# A place as a share of the text, a number of tokens, and what is typed there.
changes = st.lists(st.tuples(st.floats(0, 0.999), st.integers(1, 3), wordings), min_size=1, max_size=4)


def correct(document, old, new):
    edit = edits.correct(document, *tokens_of(document, old), new)
    edit.apply(document)
    return edit


def selection(document, share, count):
    first = int(share * len(document))
    return edits.editable(document, first, min(first + count, document.passage_at(first)[1]))


def corrected(document):
    return corrected_copy(document).text


def state(document):
    return document.starts.tolist(), {
        name: rows
        for name, layer in document.layers.items()
        if (
            rows := [
                (n, layer.names[cell[0]], *cell[2:]) for n, cell in enumerate(layer.cells.tolist()) if cell[3]
            ]
        )
    }
