"""The library, the concordance and corpus export, worked by keys."""

import pytest
from PySide6.QtWidgets import QFileDialog

from app.window.corpus.concordance import Concordance
from app.window.corpus.export import CorpusExport
from app.window.corpus.library import Library
from corpus_io.errors import UserError
from corpus_io.project.store import Project
from tests.app.window.test_emending import correct
from tests.driver import wait_until
from tests.invented_corpus import tagged, write_book, write_corpus


@pytest.fixture
def folder(tmp_path):
    return tagged(write_corpus(tmp_path / "books")).folder


def rows(grid):
    cells = grid.model()
    return [
        [cells.index(row, column).data() for column in range(cells.columnCount())]
        for row in range(cells.rowCount())
    ]


def library(user):
    user.settle()
    wait_until(lambda: user.window.feature(Library).is_idle)
    return rows(user.window.feature(Library).panel.grid)


def concordance(user):
    user.settle()
    wait_until(lambda: user.window.feature(Concordance).is_idle)
    return user.window.feature(Concordance).panel


def groups(user):
    return rows(concordance(user).group_list)


def search(user, text="", *, untagged=False):
    user.press("Ctrl+Shift+F")
    user.window.feature(Concordance).panel.form.in_all_text.setChecked(untagged)
    user.type(text)
    concordance(user)
    user.press("Return")


def test_a_folder_is_tagged_past_a_bad_file_after_a_cancel(start, tmp_path):
    latin = (
        "<p>Der alte Mann sagte zu seinen Kindern: omnes homines natura scire desiderant, und ging heim.</p>"
    )
    write_book(tmp_path / "a.xml", "Amsel", 1650, latin)
    (tmp_path / "bad.xml").write_text("<TEI>")
    user = start(tmp_path)
    wait_until(lambda: user.window.status.is_busy)
    user.window.status.cancel_latest()
    assert "Tagging is stopped" in user.notices
    user.command("Go on tagging")
    wait_until(lambda: "bad.xml, line 1" in user.notices)
    assert library(user)[1][6] == "Cannot be read"
    assert user.window.feature(Library).corpus.tables[1].rows["words"].tolist() == [5]


def test_the_library_sorts_narrows_and_opens(start, folder):
    user = start(folder)
    assert library(user)[0] == ["Invented b", "Zeisig", "1610", "7", "3", "33%", "", "28.57%", "28.57%"]
    user.press("F9", "Left")
    assert [row[1] for row in library(user)] == ["Amsel", "Meise", "Zeisig"]
    user.press("Space", "Home", "Return")
    user.settle()
    assert user.document.title == "Invented b"
    user.press("Ctrl+PgDown")
    user.settle()
    assert user.document.title == "Invented c"
    user.press("F9")
    user.type("1650")
    assert [row[1] for row in library(user)] == ["Amsel"]


def test_work_in_the_text_reaches_library_and_concordance_and_is_undone_from_another_book(start, folder):
    user = start(folder)
    user.press("Tab", "F")
    assert library(user)[1][5] == "25%"
    user.press("Ctrl+PgDown")
    user.settle()
    search(user, "hoc")
    assert [row[:3] for row in groups(user)] == [["ad hoc", "French", "1"], ["ad hoc", "Latin", "1"]]
    user.press("Ctrl+Z")
    assert user.message == "Undid: Label as “fr”, in Invented a"
    wait_until(lambda: [row[:3] for row in groups(user)] == [["ad hoc", "Latin", "2"]])


def test_one_key_rejects_accepts_or_relabels_a_group_and_goes_on(start, folder):
    user = start(folder)
    search(user)
    before = groups(user)
    assert before[0] == ["Florindo", "Italian", "5", "4"]
    user.press("Del")
    assert user.message.startswith("Rejected 4 places in 3 books. Remembered for books added later. Left")
    user.press("Shift+Return", "Shift+Return", "F")
    assert [(row[0], row[1], row[3]) for row in groups(user)] == [
        *(("ad hoc", "Latin", "✓"), ("sine dubio", "Latin", "✓")),
        *(("bon mot", "French", "✓"), ("Florindo", "Italian", "✓")),
    ]
    assert user.spans() == [("ad hoc", "la"), ("ſine du-\nbio", "la")]
    user.press(*["Ctrl+Z"] * 4)
    assert (groups(user), len(user.spans())) == (before, 4)


def test_one_place_is_confirmed_and_enter_goes_to_another_book(start, folder):
    user = start(folder)
    search(user, "dubio")
    user.press("Right", "Shift+Return")
    places = concordance(user).place_list
    wait_until(lambda: rows(places)[1][1])
    assert rows(places) == [
        ["1650 Amsel", "Florindo sagte", "sine dubio", ".", "Confirmed"],
        ["1790 Meise", "Nur Florindo ging", "sine dubio", "über par hazard ad hoc heim.", "Predicted, 75%"],
    ]
    user.press("Return")
    user.settle()
    assert (user.document.title, user.selected, user.window.view.hasFocus()) == (
        "Invented c",
        "sine dubio",
        True,
    )
    user.press("Ctrl+Shift+F")
    assert (concordance(user).place_list.hasFocus(), places.current) == (True, 1)


def test_untagged_text_is_found_and_labelled_everywhere(start, folder):
    user = start(folder)
    search(user, "par hazard", untagged=True)
    assert groups(user) == [["par hazard", "No label", "2", "2"]]
    user.press("Ctrl+A", "F")
    assert groups(user) == [["par hazard", "French", "2", "✓"]]
    assert ("par hazard", "fr") in user.spans()


def test_a_dictionarys_structure_is_relabelled_by_its_own_keys(start, tmp_path):
    span = '{"start": 5, "end": 6, "layer": "structure", "label": "pos", "origin": "predicted"}'
    (tmp_path / "d.jsonl").write_text(f'{{"text": "Baum m arbor", "spans": [{span}]}}\n' * 3)
    user = start(tmp_path / "d.jsonl")
    other = next(label for label in user.editor.scheme.of_layer("structure") if label.name != "pos")
    search(user)
    user.press(other.key)
    assert user.spans("structure") == [("m", other.name)] * 3
    assert (tmp_path / "d.jsonl.antiqua").exists()


def test_the_corpus_is_exported_with_the_latest_correction(start, folder, tmp_path):
    user = start(folder)
    user.press("Tab", "F")

    def answer(dialog):
        wait_until(lambda: '<foreign xml:lang="fr">ad hoc' in dialog.preview.toPlainText())
        assert rows(dialog.books)[:2] == [["a.xml", "4", "3"], ["b.xml", "2", "2"]]
        user.press("Return")

    user.through_dialogs(lambda: user.press("Ctrl+Shift+E"), answer)
    wait_until(lambda: not user.window.feature(CorpusExport).stream.is_running)
    assert "Exported 3 books" in user.notices
    assert ",fr,confirmed," in (tmp_path / "books-tagged" / "all-spans.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("presses", "expected"), [(0, "Er <choice><sic>kam</sic>"), (1, "Er lief <"), (2, "Er kam <")]
)
def test_the_corpus_export_offers_the_three_ways_with_corrections(start, folder, tmp_path, presses, expected):
    user = start(folder)
    correct(user, "kam", "lief")

    def answer(dialog):
        dialog.corrections.setFocus()
        user.press(*["Down"] * presses, "Return")

    user.through_dialogs(lambda: user.press("Ctrl+Shift+E"), answer)
    wait_until(lambda: not user.window.feature(CorpusExport).stream.is_running)
    assert expected in (tmp_path / "books-tagged" / "a.xml").read_text("utf-8")


def test_a_notice_about_many_books_is_given_once(start, tmp_path):
    profile = '<?xml-model href="basisformat.rng"?>'
    for path in write_corpus(tmp_path / "books").rglob("*.xml"):
        path.write_text(path.read_text("utf-8").replace("<TEI", f"{profile}<TEI"), "utf-8")
    user = start(tagged(tmp_path / "books").folder)
    user.through_dialogs(lambda: user.press("Ctrl+Shift+E"), lambda _: user.press("Return"))
    wait_until(lambda: not user.window.feature(CorpusExport).stream.is_running)
    assert user.notices.count(".origins.json") == 1
    assert "3 books: This TEI profile" in user.notices


def test_a_read_only_folder_asks_for_a_place(start, tmp_path, monkeypatch):
    folder, create = write_corpus(tmp_path / "books"), Project.create

    def refuse_inside(path, **others):
        if path.parent == folder:
            raise UserError("read-only")
        return create(path, **others)

    monkeypatch.setattr(Project, "create", refuse_inside)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    assert start(folder).editor.session.project.path == tmp_path / "mine.antiqua"
