"""Turn beliefs into one label, confidence and second choice for each token."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL, Runs, spread
from corpus_io.tokens import Offsets
from models.language.book import Beliefs, Book, sigmoid, softmax
from models.language.smoothing import smooth
from models.language.stream import Gap

_REDRAW, _REDRAW_AT_PAUSE = 0.003, 0.1
_LONGEST_BRIDGE = 4  # signs and numbers between two words of one span
_TEMPERATURE = 1.5


def decide(book: Book, beliefs: Beliefs, passage_starts: Offsets) -> Runs:
    """A row a token. Label 0 is the matrix; the languages follow."""
    runs = Runs.from_columns(
        LANGUAGE,
        [NO_LABEL, *beliefs.languages],
        book.starts,
        book.ends,
        0,
        confidence=np.where(book.is_word, sigmoid(-beliefs.odds), 1),
    )
    runs.rows["runner_up"] = beliefs.which.argmax(axis=1)
    runs.rows["runner_up"] += 1
    places = np.flatnonzero(beliefs.odds[book.word_tokens] > 0)
    if not len(places):
        return runs
    rows, tokens = runs.rows, book.word_tokens[places]
    passages = np.searchsorted(passage_starts, book.starts[tokens], "right")
    steps = np.diff(tokens, prepend=0)
    follows = (
        (np.diff(places, prepend=-2) == 1)
        & (np.diff(passages, prepend=-1) == 0)
        & (steps <= _LONGEST_BRIDGE + 1)
    )
    pause = (steps > 1) & (book.gaps[tokens] != Gap.NONE) | (book.gaps[tokens] == Gap.LINE)
    redraw = np.where(follows, np.where(pause, _REDRAW_AT_PAUSE, _REDRAW), 1)
    foreign = sigmoid(beliefs.odds[tokens])[:, None]
    languages = _languages(beliefs.which[tokens], redraw)
    chances = np.hstack([1 - foreign, foreign * languages])
    labels, each = languages.argmax(axis=1) + 1, np.arange(len(tokens))
    rows["label"][tokens], rows["confidence"][tokens] = labels, chances[each, labels]
    chances[each, labels] = -1
    rows["runner_up"][tokens] = chances.argmax(axis=1)
    follows[1:] &= labels[1:] == labels[:-1]
    rows["begins"][tokens] = ~follows
    inner, owners = spread(np.roll(tokens, 1)[follows] + 1, tokens[follows])
    _copy_labels(rows, tokens[follows][owners], inner)
    return runs


def _languages(logits: NDArray[Any], redraw: NDArray[Any]) -> NDArray[np.float32]:
    """One language for a span where it can be, and rather one that the book has elsewhere."""
    likelihoods = softmax(logits / _TEMPERATURE)
    spans = np.cumsum(redraw == 1)
    weights = np.bincount(spans)[spans] ** -0.5  # one long quotation does not decide the mix
    prior = (weights @ likelihoods + 3) ** 0.5
    return smooth(likelihoods, redraw, prior / prior.sum())


def _copy_labels(rows: NDArray[Any], sources: Offsets, targets: Offsets) -> None:
    for column in ("label", "runner_up", "confidence"):
        rows[column][targets] = rows[column][sources]
