"""The worker's own copy of the open document. Edits keep it up to date, so it is sent only once."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from app.operations.tagging import Prediction, Request, predict
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Runs

_CUT_AT_ONCE = 700_000  # tokens; up to here, a cut takes a few milliseconds


def predict_on_replica(
    memory: dict[str, Any], document: Document | None, edits: list[Edit], request: Request
) -> Iterator[Prediction]:
    if document is not None:
        memory["document"] = document
    for edit in edits:
        edit.apply(memory["document"])
    document = memory["document"]
    return _cuts_last(document, predict(document, request))


def _cuts_last(document: Document, predictions: Iterator[Prediction]) -> Iterator[Prediction]:
    """Cutting a token copies every column, so in a long book the window does it once, at the end."""
    uncut = copy.copy(document)  # a cut replaces the columns, and so leaves this view as it is
    held: list[Runs] = []
    for prediction in predictions:
        if isinstance(prediction, Runs) and document.kind == Kind.BOOK and len(document) > _CUT_AT_ONCE:
            rows = prediction.rows
            cuts = uncut.cuts_inside_tokens(np.concatenate([rows["start"], rows["end"]]))
            is_cutting = np.isin(rows["start"], cuts) | np.isin(rows["end"], cuts)
            held.append(prediction.where(is_cutting))
            prediction = prediction.where(~is_cutting)
        yield prediction
    if spans := sorted(span for runs in held for span in runs):
        yield Runs.from_spans(LANGUAGE, spans)
