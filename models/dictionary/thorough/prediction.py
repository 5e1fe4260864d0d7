"""Label a book by the thorough recipe, in steps that the caller may abandon at any yield."""

import hashlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from corpus_io.document import Document
from corpus_io.layer import STRUCTURE
from corpus_io.runs import Runs
from models.dictionary.adapted import whole_entries
from models.dictionary.batch import Book
from models.dictionary.context import Context
from models.dictionary.model import Model, Tagger
from models.dictionary.tagger import batches_around, labels_for, lessons_in, tagger_for
from models.dictionary.thorough.encoder import Encoder, current_encoder
from models.dictionary.thorough.panel import Panel
from models.dictionary.thorough.recipe import Thorough, learn, saved_panel, structure_lessons
from models.dictionary.thorough.vectors import count_tokens, encode, unencoded
from models.progress import Progress

_LEAST_ENTRIES = 40  # labelled throughout; with fewer, the starter model knows more than a new head
_SHORT_WAIT = 5000  # tokens to encode


class _Trained(NamedTuple):
    encoder: bytes
    lessons: bytes
    panel: Panel


_latest: WeakKeyDictionary[Document, _Trained] = WeakKeyDictionary()


def predict(
    document: Document, book: Book, focus: int, model: Model | None, quick: Tagger | None
) -> Iterator[Runs | Progress]:
    """`quick` is the tagger whose labels the caller has just given out, if it has."""
    encoder = current_encoder()
    saved = saved_panel(model, encoder) if model and model.arrays else None
    wanting = unencoded(encoder, book, book.pieces())
    lesson = _lesson(book) if document.settings.get("recipe") == "thorough" else None
    has_head = bool(saved or lesson)
    if not quick and (not has_head or count_tokens(wanting.values()) > _SHORT_WAIT):
        quick = tagger_for(document, book, model)
        yield from labels_for(quick, batches_around(book, focus))
    # Even with no head yet, so that the book is ready when enough entries are.
    yield from encode(encoder, wanting)
    if not has_head:
        return
    if saved:
        tagger = tagger_for(
            document, book, model, lambda base: Thorough(base, saved, encoder, use_known=False)
        )
    else:
        tagger = quick or tagger_for(document, book, model)
    if lesson:
        yield from _retrain(document, encoder, tagger, lesson, focus)
        tagger = Thorough(tagger, _latest[document].panel, encoder)
    yield from labels_for(tagger, batches_around(book, focus))


def _lesson(book: Book) -> Context | None:
    lessons = structure_lessons([Context(book, lessons_in(book))])
    if lessons and whole_entries(lessons[0], STRUCTURE)[lessons[0].opens].sum() >= _LEAST_ENTRIES:
        return lessons[0]
    return None


def _retrain(
    document: Document, encoder: Encoder, quick: Tagger, lesson: Context, focus: int
) -> Iterator[Runs | Progress]:
    book, latest = lesson.book, _latest.get(document)
    columns = (lesson.starts, lesson.ends, lesson.opens, lesson.taught(STRUCTURE)[0])
    digest = hashlib.sha256(b"".join(column.tobytes() for column in columns)).digest()
    if latest and latest.encoder == encoder.fingerprint:
        if latest.lessons == digest:
            return
        # The new quick tagger and the old heads answer a correction on screen at once.
        yield from labels_for(Thorough(quick, latest.panel, encoder), islice(batches_around(book, focus), 1))
    panel = yield from learn(encoder, quick, [lesson], [book])
    _latest[document] = _Trained(encoder.fingerprint, digest, panel)
