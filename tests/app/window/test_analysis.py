"""The panel of figures. All texts here are invented."""

import csv
import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.cli.main import main
from app.operations.table import cell_text
from app.window.analysis.figures import Figures
from app.window.analysis.panel import STALE, WORKING
from app.window.corpus.library import Library
from tests.driver import wait_until
from tests.invented import tei

WORDS = ("Abend", "Acker", "Adler", "Amme", "Apfel", "Bach", "Baum", "Berg", "Bett", "Brot", "Dach", "Dorf")
TALE = "Es war einmal ein armer Mann, der ging alle Tage in den Wald und kam erst am Abend wieder heim. "
LATIN = "omnes homines natura sapientiam desiderant atque veritatem quaerunt"
MIXED = 'Er sagte <foreign xml:lang="la">veni</foreign> und ging <foreign xml:lang="fr">vite</foreign>'


def write(path, content):
    path.write_text(content, encoding="utf-8")
    return path


def dictionary(folder, words=WORDS):
    records = []
    for word in words:
        edges = {"formlem": (0, len(word)), "pos": (len(word) + 1, len(word) + 2)}
        spans = [
            {"start": a, "end": b, "layer": "structure", "label": name} for name, (a, b) in edges.items()
        ]
        records.append(json.dumps({"text": f"{word} m", "spans": spans}))
    return write(folder / "dictionary.jsonl", "\n".join(records))


def panel_of(user):
    return user.window.feature(Figures).panel


def turn_to(user, title):
    """By key, from the list of pages."""
    user.settle()
    panel = panel_of(user)
    user.press("Home", *["Down"] * [page.title for page in panel.pages].index(title))
    assert panel.page.title == title
    return panel


def rows_of(panel):
    return {row[0]: list(map(cell_text, row[1:])) for row in panel.table.cells.table.rows}


def save(user, what, path):
    def name_it(_dialog):
        user.press("Ctrl+A")
        user.type(str(path))
        user.press("Return")

    user.command(f"Save the panel's {what}", name_it)


def test_too_few_entries_are_explained_and_nothing_is_trained(start, tmp_path):
    user = start(dictionary(tmp_path, WORDS[:3]))
    user.press("Ctrl+Shift+D", "Return")
    assert "once 10 entries are confirmed (at the last count: 3)" in panel_of(user).note.text()
    assert "count: 3" in user.message
    assert not user.window.tasks.running


def test_the_model_panel_shows_what_evaluate_prints(start, tmp_path, capsys):
    user = start(path := dictionary(tmp_path))
    user.press("Ctrl+Shift+D")
    panel = turn_to(user, "Structure: scores")
    assert main(["evaluate", str(path)]) == 0
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert rows_of(panel)["pos"][0] == "12"
    assert all([label, *cells] in printed for label, cells in rows_of(panel).items())
    assert rows_of(turn_to(user, "Structure: confusion")) == {"formlem": ["12", "0"], "pos": ["0", "12"]}
    assert "No entry had confirmed language labels" in turn_to(user, "Language: scores").note.text()

    turn_to(user, "Structure: feature ablation")
    user.press("Return")
    assert "token lcasebool" in rows_of(turn_to(user, "Structure: feature ablation"))
    user.press("Escape", "T")
    wait_until(lambda: panel.state.text == STALE)


def test_an_experiment_ends_when_it_is_cancelled_or_its_dictionary_is_closed(start, tmp_path):
    user = start(dictionary(tmp_path))
    user.press("Ctrl+Shift+D")
    panel = panel_of(user)
    assert panel.state.text == WORKING
    user.window.status.cancel_latest()
    wait_until(lambda: panel.state.text != WORKING)
    user.press("Return")
    assert user.window.tasks.running
    user.press("Ctrl+W")
    assert not user.window.tasks.running
    assert not panel.isVisible()


def test_the_users_pace_stands_beside_the_papers(start, tmp_path):
    user = start(dictionary(tmp_path, WORDS[:4]))
    user.press("T", "Right", "T", "Right", "T")
    user.editor.session.save()
    with user.editor.session.project.database.transaction() as sql:
        sql.execute("UPDATE steps SET made = '2020-01-01T12:0' || (2 * id) || ':00+00:00'")
    user.press("Ctrl+Shift+D")
    assert rows_of(turn_to(user, "Your pace")) == {
        "Paper: by hand": ["741", "60", "12.35"],
        "Paper: correcting": ["3439", "60", "57.32"],
        "You": ["2", "4", "0.50"],
    }


def test_the_selection_is_measured_beside_the_book(start, tmp_path):
    user = start(write(tmp_path / "book.xml", tei(f"<p>{MIXED}</p>")))
    user.press("Ctrl+Home", "Shift+Right", "Ctrl+Shift+I")
    rows = rows_of(turn_to(user, "Measures"))
    assert rows["M-index"] == ["undefined: there is only one language", "0.5000"]
    assert rows["I-index"] == ["0.0000", "0.6000"]
    assert rows["Latin"] == ["0", "1 (16.67%)"]
    assert rows["Unreviewed"][1] == "66.7% of all words, 0% of embedded words"


def test_the_key_leads_into_the_panel_and_then_closes_it(start, sample_book):
    user = start(sample_book)
    user.press("Ctrl+Shift+I", "Escape")
    assert user.window.view.hasFocus()
    user.press("Ctrl+Shift+I")
    assert panel_of(user).titles.hasFocus()
    user.press("Ctrl+Shift+I")
    assert not panel_of(user).isVisible()
    assert user.window.view.hasFocus()


def test_measures_of_a_book_that_is_still_being_labelled_are_replaced(start, sample_book):
    user = start(models=True).open(sample_book, settle=False)
    user.press("Ctrl+Shift+I")
    user.settle()
    assert {"Latin", "French"} <= set(rows_of(turn_to(user, "Measures")))


def test_the_chart_of_switches_leads_to_them_by_key_and_by_click(start, tmp_path):
    body = f'<p>Er <foreign xml:lang="it">canta</foreign> {TALE * 9}{MIXED}</p>'
    user = start(write(tmp_path / "book.xml", tei(body)))
    user.press("Ctrl+Shift+I")
    chart = turn_to(user, "Where the switches fall").chart
    user.press("Tab", "Tab", "End", "Return")
    assert user.selected == "veni"
    assert user.window.view.hasFocus()
    QApplication.processEvents()
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=QPoint(1, chart.height() // 2))
    assert user.selected == "canta"


def test_a_language_has_one_hatching_in_every_chart(start, tmp_path):
    (folder := tmp_path / "books").mkdir()
    write(folder / "a.xml", tei(f'<p>{MIXED} {TALE} <foreign xml:lang="la">vidi</foreign> {TALE}</p>'))
    write(folder / "b.xml", tei("<p>" + f'{TALE} <foreign xml:lang="fr">vite</foreign> ' * 9 + "</p>"))
    user = start(folder)
    wait_until(lambda: user.window.feature(Library).is_idle)
    user.press("Ctrl+Shift+I")
    book, corpus = (
        [(series.name, series.hatching) for series in turn_to(user, title).chart.plot.series]
        for title in ("Span lengths", "Corpus: span lengths")
    )
    assert book == [("Latin", 0), ("French", 1)] == corpus[::-1]


def test_a_book_in_one_language_has_every_page(start, tmp_path):
    user = start(write(tmp_path / "book.xml", tei(f"<p>{TALE}</p>")))
    user.press("Ctrl+Shift+I")
    for title in ("Where the switches fall", "Span lengths"):
        assert turn_to(user, title).chart.is_empty
        assert not panel_of(user).grab().isNull()


def test_tables_and_charts_are_saved_but_never_over_a_book(start, tmp_path):
    user = start(book := write(tmp_path / "book.xml", tei(f"<p>{MIXED}</p>")))
    user.press("Ctrl+Shift+I")
    turn_to(user, "Measures")
    save(user, "table", tmp_path / "measures")
    rows = list(csv.reader((tmp_path / "measures.csv").read_text("utf-8-sig").splitlines()))
    assert ["Burstiness", "-0.5000"] in rows
    save(user, "table", book.with_name("other.xml"))
    assert "end the name in .csv" in user.message
    assert not book.with_name("other.xml").exists()
    turn_to(user, "Span lengths")
    save(user, "chart", tmp_path / "lengths.svg")
    assert "Length in words" in (tmp_path / "lengths.svg").read_text("utf-8")


def test_a_corpus_is_measured_as_a_whole_by_decade_and_by_book(start, tmp_path):
    (folder := tmp_path / "books").mkdir()
    for name, year, body in (("a", "1651", MIXED), ("b", "1679", TALE), ("c", "", TALE)):
        dated = f"<sourceDesc><bibl><date>{year}</date></bibl></sourceDesc>"
        write(folder / f"{name}.xml", tei(f"<p>{body}</p>").replace("<sourceDesc><p/></sourceDesc>", dated))
    user = start(folder)
    wait_until(lambda: user.window.feature(Library).is_idle)
    user.press("Ctrl+Shift+I")
    panel = turn_to(user, "Measures")
    assert "3 of the corpus's 3 books" in panel.note.text()
    assert rows_of(panel)["Words"] == ["6", "46"]
    assert turn_to(user, "Corpus: by decade").chart.plot.x == ["1650s", "1660s", "1670s"]
    assert "lack of a year: 1" in panel.note.text()
    assert len(turn_to(user, "Corpus: by book").page.table.rows) == 3


@pytest.fixture
def untagged(tmp_path):
    """With Latin that stays untagged, since these windows run no tagger."""
    text = f"{TALE}Da sprach er: {LATIN}. {TALE}Und wiederum: {LATIN}. {TALE}"
    return write(tmp_path / "book.xml", tei(f'<pb n="7"/><p>{text}</p>'))


def test_the_forecast_advises_and_its_places_are_settled_one_by_one(start, untagged):
    user = start(untagged)
    user.press("Ctrl+Shift+T")
    panel = turn_to(user, "Which OCR models?")
    assert "meant for whole books" in panel.note.text()
    assert "Latin" in rows_of(panel)
    places = [(row[1], row[3]) for row in turn_to(user, "Expected switches").page.table.rows]
    assert sum(page == "7" and "sapientiam" in words for page, words in places) == 2
    user.press("Return", "Return")
    assert user.selected == places[0][1]
    user.press("L", "Ctrl+Shift+T")
    assert [row[3] for row in panel.page.table.rows] == [words for _, words in places[1:]]
    assert panel.table.hasFocus()


def test_shading_comes_and_goes_and_expected_switches_are_found_from_the_text(start, untagged):
    user = start(untagged)
    plain = user.window.view.grab().toImage()
    user.window.run("shade")
    user.settle()
    assert user.window.view.grab().toImage() != plain
    user.window.run("shade")
    assert user.window.view.grab().toImage() == plain
    user.window.run("next-expected")
    assert "sapientiam" in user.selected
