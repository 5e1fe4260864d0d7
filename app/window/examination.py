"""Work a real window through the samples, as `antiqua doctor` does."""

import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.operations import exporting
from app.operations.checking import invalid_places
from app.operations.exporting import ExportOptions, Format
from app.operations.opening import open_document
from app.window.application import create_application
from app.window.editor import Editor
from app.window.feature_list import new_window
from app.window.features.predicting import Predicting
from app.window.main_window import MainWindow
from app.window.panels.manual import manual_folder
from app.window.text.typography import reading_font
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.validation import schemas
from models.dictionary.thorough.location import readiness
from models.forecast.book import forecast_book

_PATIENCE = 600  # seconds
_ENTRIES_TO_CONFIRM = 45  # enough for the thorough recipe to take over


def _expect(condition: object, failure: str) -> None:
    if not condition:
        raise UserError(failure)


def settle(window: MainWindow, linger: float = 0) -> Editor:
    """Wait until the window has nothing left to do, and at least `linger` seconds."""
    began = time.monotonic()
    while window.tasks.running or not window.feature(Predicting).is_idle or time.monotonic() < began + linger:
        _expect(time.monotonic() < began + _PATIENCE, "The worker process does not answer.")
        QApplication.processEvents()
        time.sleep(0.01)
    if window.notices.shown or not window.view:
        raise UserError(" ".join(window.notices.shown) or "The sample did not open.")
    return window.view.editor


def _export(editor: Editor, chosen: Format, target: Path, layer: str) -> None:
    exporting.save(exporting.render(editor.document.copy(), ExportOptions(chosen)), target)
    _expect(len(open_document(target).spans(layer)), f"{target.name} has lost its labels.")


def _book(window: MainWindow, folder: Path) -> Iterator[str]:
    window.run("sample-book")
    editor = settle(window)
    _expect(window.view and not window.view.grab().isNull(), "The window cannot be painted.")
    yield f"A window opens. Its text is set in {reading_font(20).family()}."
    _expect((manual_folder() / "books.md").exists(), "The manual is missing.")
    spans = editor.document.spans(LANGUAGE)
    _expect(any(span.label == "la" for span in spans), "The language tagger finds no Latin in the sample.")
    yield f"The language tagger finds {len(spans)} spans in the sample book."
    _export(editor, Format.TEI, folder / "book.xml", LANGUAGE)
    yield "The book is exported, and reads back."
    yield f"The forecast runs: {forecast_book(editor.document).hosts_switching:.0%} for the sample."


def _dictionary(window: MainWindow, folder: Path) -> Iterator[str]:
    window.run("sample-dictionary")
    editor = settle(window)
    _expect(entries := editor.document.entries(), "No entry is found in the sample dictionary.")
    yield f"The sample dictionary is cut into {len(entries)} entries, and labelled."
    editor.move_to(entries[0][0])
    for _ in range(_ENTRIES_TO_CONFIRM):
        window.run("confirm")
    settle(window)
    _expect(editor.session.project and not editor.session.unsaved, "Corrections are not saved.")
    yield "Corrections are saved, and the worker process trains on them."
    if readiness().folder:
        window.run("recipe-thorough")
        settle(window)
        yield "The thorough recipe encodes and trains."
    _export(editor, Format.LEX0, folder / "dictionary.xml", STRUCTURE)
    yield "The dictionary is exported, and reads back."
    if schema := schemas.find_schema(schemas.LEX0):
        _expect(not invalid_places(editor.document, Format.LEX0, schema), "The Lex-0 export is not valid.")
        yield f"The export is valid {schemas.LEX0.title}."


def findings(folder: Path) -> Iterator[str]:
    """What works, step by step. The first failure is raised."""
    _application = QApplication.instance() or create_application()
    window = new_window()
    window.show()
    try:
        yield from _book(window, folder)
        yield from _dictionary(window, folder)
    finally:
        window.close()
