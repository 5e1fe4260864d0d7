"""The worker's own copy of the open document. Edits keep it up to date, so it is sent only once."""

from collections.abc import Iterator
from typing import Any

from app.operations.tagging import Prediction, Request, predict
from corpus_io.document import Document
from corpus_io.edit import Edit


def predict_on_replica(
    memory: dict[str, Any], document: Document | None, edits: list[Edit], request: Request
) -> Iterator[Prediction]:
    if document is not None:
        memory["document"] = document
    for edit in edits:
        edit.apply(memory["document"])
    return predict(memory["document"], request)
