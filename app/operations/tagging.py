"""Run the models that a document needs."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from app.operations.progress_lines import progress_printer
from corpus_io.dictionary.vocabulary import GROUPING
from corpus_io.document import Document, Kind
from corpus_io.folders import site_folder
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import Origin, Runs
from corpus_io.scheme import with_current_names
from corpus_io.source import SourceFormat
from corpus_io.team.assignments import hide_blind_predictions
from models.progress import Progress


class DetectedMatrix(NamedTuple):
    code: str


Prediction = Runs | DetectedMatrix | Progress


class Request(NamedTuple):
    focus: int = 0  # the character offset whose surroundings come first
    use_markup: bool = True
    find_entries: bool = True


def apply_prediction(document: Document, prediction: Prediction) -> None:
    """A prediction never replaces what a person or the source has decided."""
    if isinstance(prediction, Runs):
        document.write(with_current_names(document, prediction), keep_from=Origin.BULK)
        hide_blind_predictions(document)
    elif isinstance(prediction, DetectedMatrix) and not document.matrix:
        document.settings["matrix"] = prediction.code


def predict(document: Document, request: Request) -> Iterator[Prediction]:
    """Label the document, yielding each result so that a copy of it elsewhere can follow."""
    predictions = _for_book if document.kind == Kind.BOOK else _for_dictionary
    for prediction in predictions(document, request):
        apply_prediction(document, prediction)
        yield prediction


def tag_document(document: Document, *, use_markup: bool = True) -> None:
    """Only work that takes minutes reports its progress, and that goes to stderr."""
    report = progress_printer()
    for result in predict(document, Request(use_markup=use_markup)):
        if isinstance(result, Progress):
            report(result)


def forget_labels(document: Document) -> None:
    for layer in (LANGUAGE, STRUCTURE, GROUPING):
        document.layers.pop(layer, None)


# The models are imported on use: each kind of document loads only its own.


def _for_book(document: Document, request: Request) -> Iterator[Prediction]:
    from models.language import tagger

    if not document.matrix and not all(document.part_matrices.values):
        yield DetectedMatrix(tagger.detect_matrix(document))
    yield from tagger.predict(document, focus=request.focus, use_markup=request.use_markup)


def entry_layout(document: Document) -> Iterator[Runs]:
    """Markers, exclusions and entry boundaries, for a dictionary in plain text."""
    if document.source.format == SourceFormat.TEXT:
        from corpus_io.markers import marker_runs
        from models.entries.finder import find_entries

        yield from marker_runs(document)
        yield find_entries(document)


def _for_dictionary(document: Document, request: Request) -> Iterator[Prediction]:
    from models.dictionary import tagger

    of_site = site_folder() / "dictionary.antiqua-model"
    path = document.settings.get("model") or (of_site.exists() and of_site)
    model = tagger.load_model(Path(path)) if path else None
    if request.find_entries:
        yield from entry_layout(document)
    yield from tagger.predict(document, focus=request.focus, model=model)
