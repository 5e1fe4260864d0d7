"""Files that a released Antiqua stored must open whole for ever. Never rewrite them: add a folder.

They were made from invented texts. The thorough model has coarse weights, over a tiny random encoder.
"""

import lzma
from pathlib import Path

from app.operations.opening import open_document
from app.operations.session import Session
from corpus_io.emendations.readings import reading_of
from corpus_io.runs import Origin
from corpus_io.scheme import Label, read_scheme
from models.dictionary.tagger import load_model, predict
from tests.app.test_forecast import TALE, TREATISE, forecast, write_book

FORMAT_1 = Path(__file__).parent / "released" / "format-1"


def unpacked(name, tmp_path):
    (tmp_path / name).write_bytes(lzma.decompress((FORMAT_1 / f"{name}.xz").read_bytes()))
    return tmp_path / name


def confirmed(document, layer):
    spans = (span for span in document.spans(layer) if span.origin == Origin.CONFIRMED)
    return [(document.text[span.start : span.end], span.label) for span in spans]


def test_a_book_keeps_its_labels_corrections_predictions_and_history(tmp_path):
    session = Session.open(unpacked("book.xml.antiqua", tmp_path))
    document = session.document
    assert confirmed(document, "language") == [("Venedig", "it"), ("Deo\nvolente", "la")]
    assert " Brot " in reading_of(document, 0, len(document))
    assert Origin.PREDICTED in document.spans("language").rows["origin"]
    session.redo()
    assert ("Wirth verſtund", "en") in confirmed(document, "language")


def test_a_dictionary_keeps_its_entries_and_settings(tmp_path):
    document = open_document(unpacked("dictionary.txt.antiqua", tmp_path))
    assert [text for text, label in confirmed(document, "structure") if label == "formlem"] == [
        "Acker",
        "Adler",
    ]
    assert (len(document.entries()), document.settings["header"]) == (50, {"licence": "CC0"})


def test_a_model_still_labels(tmp_path):
    document = open_document(unpacked("dictionary.txt.antiqua", tmp_path))
    del document.layers["structure"], document.layers["language"]
    for runs in predict(document, model=load_model(FORMAT_1 / "dictionary.antiqua-model")):
        document.write(runs)
    assert document.layer("structure").name_at(document.entries()[-1][0]) == "formlem"


def test_retrained_forecasts_still_tell_their_books_apart(tmp_path, capsys):
    tale, treatise = (
        forecast(capsys, write_book(tmp_path / "a.xml", body * 8), "--model", FORMAT_1 / "forecast")
        for body in (TALE, TREATISE)
    )
    assert tale["hosts_switching"] < 0.5 < treatise["hosts_switching"]
    assert tale["expected_embedded_share"] < treatise["expected_embedded_share"]


def test_a_scheme_keeps_every_field():
    expected = Label("structure", "gloss", "Gloss", "K", "#123456", "An invented label", "def")
    assert read_scheme(FORMAT_1 / "scheme.toml").labels == (expected,)
