"""Train a dictionary model, and label a dictionary with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import Origin, Runs
from corpus_io.tokens import Offsets
from models.dictionary.adapted import Adapted, whole_entries
from models.dictionary.batch import Book, spaced_out
from models.dictionary.context import Context
from models.dictionary.learnt import Learnt
from models.dictionary.lexicon import Lexicon, word_lists_of
from models.dictionary.model import RECIPES, Model, Tagger, label
from models.dictionary.model_file import load_model, save_model
from models.dictionary.starter import Starter
from models.dictionary.thorough.location import encoder_folder, readiness
from models.dictionary.word_classes import word_classes
from models.progress import Progress, Report

if TYPE_CHECKING:
    from models.dictionary.thorough.recipe import Thorough

__all__ = ["RECIPES", "Model", "load_model", "predict", "save_model", "train"]

_FIRST_BATCH = 3000  # tokens, which fill a screen
_BATCH = 15_000
# While someone waits, a whole marked-up edition is learnt from a sample of so many tokens.
_MOST_TOKENS = 25_000
_ENTRIES_TO_DROP_STARTER = 40
_PATIENCE_WITH_STARTER = 1
_PATIENCE_WITH_MODEL = 20


def train(
    documents: Sequence[Document],
    recipe: str = "quick",
    unlabelled: Sequence[Document] = (),
    report: Report = lambda _: None,
) -> Model:
    """Learn from the labels that a person or the source gave. `unlabelled` is more text of the same work."""
    batches = examples_in(documents)
    model = untrained(recipe, [*unlabelled, *documents])
    tagger = Learnt(model, Starter.of(documents[0], batches[0].book, model.lexicon))
    tagger.learn(batches)
    if recipe == "thorough" and (
        thorough := made_thorough(tagger, batches, [*unlabelled, *documents], report)
    ):
        return thorough.saved_in(model)
    return model


def made_thorough(
    quick: Tagger, taught: Sequence[Context], texts: Sequence[Document], report: Report
) -> "Thorough | None":
    encoder_folder()  # says what is missing, before the import can fail
    from models.dictionary.thorough.recipe import improve

    return improve(quick, taught, texts, report)


def examples_in(documents: Sequence[Document]) -> list[Context]:
    """For each document, the entries that teach."""
    batches = [Context(book, book.entries_that_teach()) for book in map(Book, documents)]
    for document, batch in zip(documents, batches, strict=True):
        if not any((batch.taught(layer)[0][~batch.is_sign] != "").any() for layer in (LANGUAGE, STRUCTURE)):
            raise UserError(
                f"{document.source.path}: has no labels to learn from. "
                "Only labels that a person confirmed or that the source's markup gives count."
            )
    return batches


def untrained(recipe: str, documents: Sequence[Document]) -> Model:
    if recipe not in RECIPES:
        raise UserError(f'There is no recipe "{recipe}". Choose {", ".join(RECIPES)}.')
    texts = () if recipe == "paper" else tuple(dict.fromkeys(document.text for document in documents))
    return Model(recipe, Lexicon(word_classes(texts), word_lists_of(documents)))


def predict(document: Document, *, focus: int = 0, model: Model | None = None) -> Iterator[Runs | Progress]:
    """Learn from the document's own labels, then label its entries, those near the offset `focus` first."""
    book = Book(document)
    is_thorough = document.settings.get("recipe") == "thorough" or bool(model and model.arrays)
    problem = readiness().problem if is_thorough else ""
    quick = None
    if not is_thorough or problem or not (document.layer(STRUCTURE).origin == Origin.PREDICTED).any():
        quick = tagger_for(document, book, model)
        yield from labels_for(quick, batches_around(book, focus))
    if problem:
        raise UserError(problem)
    if is_thorough:
        from models.dictionary.thorough import prediction  # slow to load

        yield from prediction.predict(document, book, focus, model, quick)


def labels_for(tagger: Tagger, batches: Iterable[Context]) -> Iterator[Runs]:
    for batch in batches:
        yield from label(tagger, batch).runs(batch)


def tagger_for(
    document: Document,
    book: Book,
    model: Model | None = None,
    upgrade: Callable[[Tagger], Tagger] = lambda base: base,
) -> Tagger:
    """The starter or the model, together with what the document's own labels teach."""
    starter = Starter.of(document, book, Lexicon(word_lists=word_lists_of([document])))
    batch = Context(book, lessons_in(book))
    # Its guesses on corrected entries must be its own, or they would seem never to be wrong.
    base: Tagger = upgrade(Learnt(model, starter, use_known=False)) if model else starter
    if not len(batch):
        return base
    own = untrained(str(document.settings.get("recipe") or RECIPES[0]), [document])
    if model:
        own = replace(
            own,
            lexicon=replace(own.lexicon, word_lists={**model.lexicon.word_lists, **own.lexicon.word_lists}),
        )
    layers = [layer for layer in (LANGUAGE, STRUCTURE) if book.teaching(layer).any()]
    whole = min(whole_entries(batch, layer)[batch.opens].sum() for layer in layers)
    if not model and whole >= _ENTRIES_TO_DROP_STARTER:
        tagger = Learnt(own, base)
    else:
        tagger = Adapted(own, base, _PATIENCE_WITH_MODEL if model else _PATIENCE_WITH_STARTER)
    tagger.learn([batch])
    return tagger


def lessons_in(book: Book) -> Offsets:
    """Every entry that a person has corrected, and a sample of those that the source labels."""
    entries, corrected = book.entries_that_teach(), book.entries_that_teach(Origin.CONFIRMED)
    others = book.pieces(entries[~np.isin(entries[:, 0], corrected[:, 0])])
    return np.unique(np.vstack([corrected, spaced_out(others, _MOST_TOKENS)]), axis=0)


def batches_around(book: Book, focus: int) -> Iterator[Context]:
    """All entries, by their distance from an offset. The first batch is small, so that it comes soon."""
    pieces, token = book.pieces(), np.searchsorted(book.ends, focus)
    order = np.argsort(np.maximum(pieces[:, 0] - token, token - pieces[:, 1] + 1), kind="stable")
    lengths = np.diff(pieces[order]).ravel()
    numbers = (np.cumsum(lengths) - lengths - _FIRST_BATCH) // _BATCH
    for chosen in np.split(order, np.flatnonzero(np.diff(numbers)) + 1):
        if len(batch := Context(book, pieces[np.sort(chosen)])):
            yield batch
