"""Put a panel of heads on top of a quick tagger, and keep it in a model file."""

import copy
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.layer import STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags, Offsets
from models.dictionary.batch import Book, spaced_out
from models.dictionary.context import Context
from models.dictionary.lexicon import Lexicon
from models.dictionary.marginals import Marginals
from models.dictionary.model import Model, Tagger
from models.dictionary.thorough.emphasis import surroundings_of_words
from models.dictionary.thorough.encoder import Encoder, Snippet, current_encoder
from models.dictionary.thorough.panel import Panel, Tokens
from models.dictionary.thorough.training import Unlabelled, train_panel
from models.dictionary.thorough.vectors import encode, unencoded, vectors_of
from models.dictionary.word_classes import word_classes
from models.progress import Progress, Report

# In tokens. Training would not get through more.
_MOST_LABELLED, _MOST_UNLABELLED = 100_000, 30_000
_LEAST_UNLABELLED = 1000  # fewer would be learnt by heart
_LONGEST_ENTRY = 2000  # anything longer is likely to be text that has not been cut into entries


@dataclass
class Thorough:
    """Only the structure of words is the panel's. Languages, signs and span edges are left to `quick`."""

    quick: Tagger
    panel: Panel
    encoder: Encoder
    use_known: bool = True

    def language(self, batch: Context) -> Marginals:
        return self.quick.language(batch)

    def structure(self, batch: Context, language: Marginals) -> Marginals:
        if not len(batch):
            return self.quick.structure(batch, language)
        known = batch.taught(STRUCTURE)[0] if self.use_known else np.full(len(batch), NO_LABEL)
        votes = self.panel.votes(Tokens.of(batch, vectors_of(self.encoder, batch)), known)
        return votes.verdict(self.quick.structure(batch, language))

    def signs(self, batch: Context, language: Marginals, structure: Marginals) -> Marginals:
        return self.quick.signs(batch, language, structure)

    def begins(self, batch: Context, language: Marginals, structure: Marginals) -> Flags:
        return self.quick.begins(batch, language, structure)

    def saved_in(self, model: Model) -> Model:
        fingerprint = np.frombuffer(self.encoder.fingerprint, np.uint8)
        return replace(model, arrays={"encoder": fingerprint, **self.panel.arrays()})


def saved_panel(model: Model, encoder: Encoder) -> Panel:
    if model.arrays.get("encoder", np.zeros(0)).tobytes() != encoder.fingerprint:
        raise file_error(
            encoder.folder,
            "is not the encoder that the model was trained with. Choose that one, or train the model again.",
        )
    return Panel.from_arrays(model.arrays, encoder.width)


def entries_of(batch: Context) -> Offsets:
    return np.column_stack([batch.tokens[batch.opens], batch.tokens[batch.last[batch.opens]] + 1])


def structure_lessons(batches: Sequence[Context]) -> list[Context]:
    """The entries with a structure label, or a sample of them.

    A source that leaves words bare on purpose gives none: a head would take every word for a marked kind.
    """
    lessons = []
    for batch in batches:
        teaches = np.unique(batch.entry[(batch.taught(STRUCTURE)[0] != NO_LABEL) & ~batch.is_sign])
        if len(teaches) and not batch.book.gaps[STRUCTURE].any():
            entries = spaced_out(entries_of(batch)[teaches], _MOST_LABELLED // len(batches))
            lessons.append(Context(batch.book, entries))
    return lessons


def _samples(books: Sequence[Book], lessons: Sequence[Context]) -> list[Context]:
    """Entries to practise on: not those of the lessons, and with any labels hidden."""
    taught = {
        batch.book.text[start:end]
        for batch in lessons
        for start, end in _extents(batch.book, entries_of(batch))
    }
    choices = []
    for book in map(copy.copy, books):
        book.layers = {}
        is_new = np.array([book.text[start:end] not in taught for start, end in _extents(book, book.entries)])
        lengths = np.diff(book.entries).ravel()
        # The others are emptied, not dropped, so that the sample stays much the same as the lessons grow.
        if (lengths := lengths * is_new * (lengths <= _LONGEST_ENTRY)).any():
            choices.append((book, np.column_stack([book.entries[:, 0], book.entries[:, 0] + lengths])))
    samples = [
        Context(book, spaced_out(entries, _MOST_UNLABELLED // len(choices))) for book, entries in choices
    ]
    return samples if sum(map(len, samples)) >= _LEAST_UNLABELLED else []


def _extents(book: Book, entries: Offsets) -> Iterator[tuple[int, int]]:
    return zip(book.starts[entries[:, 0]].tolist(), book.ends[entries[:, 1] - 1].tolist(), strict=True)


def learn(
    encoder: Encoder, quick: Tagger, lessons: Sequence[Context], books: Sequence[Book]
) -> Generator[Progress, None, Panel]:
    samples = [batch for batch in _samples(books, lessons) if len(batch)]
    wanting: dict[bytes, Snippet] = {}
    for batch in (*lessons, *samples):
        wanting |= unencoded(encoder, batch.book, entries_of(batch))
    yield from encode(encoder, wanting)
    names = np.concatenate([batch.taught(STRUCTURE)[0] for batch in lessons])
    unlabelled = None
    if samples:
        guesses = [quick.structure(batch, quick.language(batch)) for batch in samples]
        labels = guesses[0].labels
        unlabelled = Unlabelled(
            _tokens(encoder, samples),
            Marginals(labels, np.concatenate([guess.over(labels) for guess in guesses])),
            np.concatenate([batch.is_sign for batch in samples]),
        )
    lexicon = Lexicon(word_classes(tuple(dict.fromkeys(book.text for book in books))))
    surroundings = np.vstack([surroundings_of_words(batch, lexicon) for batch in (*lessons, *samples)])
    return (yield from train_panel(_tokens(encoder, lessons), names, unlabelled, surroundings))


def _tokens(encoder: Encoder, batches: Sequence[Context]) -> Tokens:
    parts = [Tokens.of(batch, vectors_of(encoder, batch)) for batch in batches]
    return Tokens._make(map(np.concatenate, zip(*parts, strict=True)))


def improve(
    quick: Tagger, taught: Sequence[Context], texts: Sequence[Document], report: Report
) -> Thorough | None:
    """Train a panel in one go, practising on `texts` too. Without structure labels there is none."""
    if not (lessons := structure_lessons(taught)):
        return None
    encoder = current_encoder()
    steps = learn(encoder, quick, lessons, list(map(Book, texts)))
    while True:
        try:
            report(next(steps))
        except StopIteration as end:
            return Thorough(quick, end.value, encoder, use_known=False)
