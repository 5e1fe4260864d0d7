"""The paper's sequential forecast by word, for posts whose every token has a label."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin
from models.switching.stretches import find_stretches
from models.training.forecast.paper_lstm import UNSCORED, PaperLstm, Series
from models.training.forecast.scores import SequenceScore, best_threshold, score_sequences
from models.training.forecast.splits import split


class Post(NamedTuple):
    tokens: list[str]
    languages: list[str]  # empty for a token that is read but not scored


def posts_of(document: Document) -> list[Post]:
    stretches = find_stretches(document)
    languages = np.full(len(document), "", object)
    languages[stretches.words] = np.repeat(stretches.languages, stretches.lengths)
    languages[document.layer(LANGUAGE).origin < Origin.SOURCE] = ""
    tokens = [token.lower() for token in document.strings()]
    return [Post(tokens[first:last], languages[first:last].tolist()) for first, last in document.passages()]


def score_by_word(posts: Sequence[Post], test: Sequence[Post]) -> SequenceScore:
    """Is the next word in another language than the commonest? Without `test`, a tenth is held out."""
    languages = Counter(language for post in posts for language in post.languages if language)
    if len(languages) < 2:
        raise UserError(
            "The posts have reviewed labels in fewer than two languages: there is nothing to learn."
        )
    classes = {"": UNSCORED, languages.most_common(1)[0][0]: 0}
    numbers: dict[str, int] = {}

    def series(chosen: Iterable[Post]) -> Series:
        tokens, labels = zip(*chosen, strict=True)
        return Series(
            np.array(
                [numbers.setdefault(token, len(numbers)) for post in tokens for token in post], np.int32
            ),
            np.array([classes.get(label, 1) for post in labels for label in post], np.int8),
            np.cumsum([0, *map(len, tokens[:-1])]),
            np.zeros((len(tokens), 0)),
        )

    # Equal posts go to the same side.
    training, development, tested = map(
        series, split(posts, [" ".join(p.tokens) for p in posts], test, "posts")
    )
    model = PaperLstm(training)
    scored = development.classes != UNSCORED
    threshold = best_threshold(development.classes[scored] == 1, model.probabilities(development)[scored])
    scored = tested.classes != UNSCORED
    post_starts = np.searchsorted(np.flatnonzero(scored), tested.chunks[1:])
    truths = np.split(tested.classes[scored] == 1, post_starts)
    return score_sequences(truths, [model.probabilities(tested)[scored]], threshold)
