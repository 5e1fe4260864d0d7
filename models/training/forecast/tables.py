"""The paper's Tables 3 and 4 for a corpus, with Antiqua's models beside the paper's."""

from collections.abc import Callable, Sequence

import numpy as np

from corpus_io.errors import UserError
from corpus_io.tokens import Flags
from models.forecast.book import HOSTING, BookModel
from models.forecast.sequence import SequenceModel
from models.training.forecast.book import PaperBookModel
from models.training.forecast.books import Book
from models.training.forecast.paper_lstm import CHUNKS, PaperLstm, character_series
from models.training.forecast.scores import Score, SequenceScore, best_threshold, score, score_sequences

OURS = "Antiqua"


def check_learnable(books: Sequence[Book]) -> None:
    hosts = sum(book.hosts_switching for book in books)
    if not hosts:
        raise UserError(
            f"No book left for training has 1 word in {HOSTING} in roman type, in Greek script or with a "
            "reviewed language label, so there is nothing to learn. Predicted labels do not count."
        )
    if hosts == len(books):
        raise UserError("Every book left for training hosts switching. Add some that do not.")


def book_answers(model: BookModel, paper: PaperBookModel, books: Sequence[Book]) -> dict[str, Flags]:
    return {
        "Always yes": np.ones(len(books), np.bool_),
        "The paper's recipe": paper.log_probabilities(books).argmax(axis=1) == 1,
        OURS: np.array([model.probabilities(book.profile, book.words)[0] >= 0.5 for book in books]),
    }


def table_3(answers: dict[str, Flags], books: Sequence[Book]) -> dict[str, Score]:
    truth = np.array([book.hosts_switching for book in books])
    return {name: score(truth, guess) for name, guess in answers.items()}


def table_4(
    model: SequenceModel,
    paper: PaperBookModel,
    parts: Sequence[Sequence[Book]],
    report: Callable[[str], None],
) -> dict[str, SequenceScore]:
    """`parts` are the books for training, development and testing. The paper's LSTMs are trained here."""
    texts = [[book.text for book in part] for part in parts]
    priors = [paper.log_probabilities(part) for part in parts]
    truths = [text.embedded for text in texts[-1]]
    rows = {}
    for name, chunk in CHUNKS.items():
        report(f"The paper's LSTM on {name}")
        training, development, test = (
            character_series(*part, chunk) for part in zip(texts, priors, strict=True)
        )
        lstm = PaperLstm(training)
        threshold = best_threshold(development.classes == 1, lstm.probabilities(development))
        rows[f"The paper's LSTM, {name}"] = score_sequences(truths, [lstm.probabilities(test)], threshold)
    report("Scoring the sequential forecast")
    forecasts = [model.probabilities(text.characters) for text in texts[-1]]
    return rows | {OURS: score_sequences(truths, forecasts, model.threshold)}
