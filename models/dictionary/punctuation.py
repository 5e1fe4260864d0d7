"""Signs are labelled after the words, so that a CRF links word to word across them."""

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import NO_LABEL
from models.dictionary.context import Context
from models.dictionary.marginals import Marginals

# States of a sign, beside labels of its own such as `pc`. No name that a user can type holds these.
AS_BEFORE, AS_AFTER = "\x01before", "\x01after"


def sign_states(batch: Context, labels: NDArray[np.str_]) -> NDArray[np.str_]:
    """Each sign's label, said by way of a neighbouring word wherever that has it too."""
    before, after = (
        batch.at(labels, batch.previous_word, NO_LABEL),
        batch.at(labels, batch.next_word, NO_LABEL),
    )
    return np.select(
        [labels == NO_LABEL, labels == before, labels == after], [NO_LABEL, AS_BEFORE, AS_AFTER], labels
    )


def with_signs(batch: Context, words: Marginals, states: Marginals) -> Marginals:
    """`states` has a row for each sign."""
    signs = np.flatnonzero(batch.is_sign)
    labels = tuple(
        label for label in dict.fromkeys(words.labels + states.labels) if label not in (AS_BEFORE, AS_AFTER)
    )
    values = words.over(labels)
    before, after = (
        batch.at(batch.index, places, -1)[signs] for places in (batch.previous_word, batch.next_word)
    )
    # The last row is for an entry with no word.
    rows = np.vstack([values, np.full(len(labels), 1 / len(labels), np.float32)])
    shares = states.over([AS_BEFORE, AS_AFTER])
    values[signs] = (
        states.over(labels)
        + shares[:, :1] * rows[np.where(before < 0, after, before)]
        + shares[:, 1:] * rows[np.where(after < 0, before, after)]
    )
    return Marginals(labels, values)


def with_sign_languages(batch: Context, words: Marginals) -> Marginals:
    """A sign is in the language of the word that it touches, or else of the one before it."""
    leads = batch.spaced & ~batch.shifted(batch.spaced, 1, True)
    states = np.column_stack([~leads, leads])[batch.is_sign].astype(np.float32)
    return with_signs(batch, words, Marginals((AS_BEFORE, AS_AFTER), states))
