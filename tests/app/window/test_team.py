"""Teams and schemes by key. The annotators are simulated."""

import shutil
import subprocess

import pytest
from lxml import etree
from PySide6.QtWidgets import QFileDialog, QTreeWidget

from app.window.team.merging import Merging
from corpus_io.team.conflicts import open_conflicts
from tests.invented import spans_of
from tests.invented_team import Person
from tests.shared_data import shared


@pytest.fixture
def choose(monkeypatch):
    """What the system's file dialogs will answer."""

    def answer(*paths):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(paths[0]), ""))

    return answer


def typing(user, text, *keys):
    def step(_dialog):
        user.press("Ctrl+A")
        user.type(text)
        user.press(*keys, "Return")

    return step


def versions(user):
    [rows] = [each for each in user.window.findChildren(QTreeWidget) if each.accessibleName() == "Versions"]
    items = map(rows.topLevelItem, range(rows.topLevelItemCount() - 1))
    return [[item.text(column).strip() for column in range(3)] for item in items]


def test_two_annotators_work_on_copies_which_are_merged_settled_and_exported_as_valid_lex0(
    start, sample_dictionary, tmp_path, choose
):
    editor = start(sample_dictionary, models=True)
    editor.command("Hand out work", typing(editor, "Anna, Ben"))
    editor.settle()
    files = sorted((tmp_path / "team").glob("*.antiqua"))
    for file, key, spelling, own in zip(files, "TD", ("arvus", "arvvm"), ("Baum", "Mühle"), strict=True):
        user = start(file)
        assert user.editor.session.author in user.notices
        for words, label in (("Abend,", "H"), ("le soir", key), ("Acker", "H"), ("ager", "T")):
            user.find(words)
            user.press(label)
        user.find("arvum")
        user.through_dialogs(lambda user=user: user.press("F2"), typing(user, spelling))
        user.find("Gegen Abend")
        user.press("Ctrl+Shift+B" if key == "T" else "Return")
        user.find(own)
        user.press("Return")
        user.window.close()

    choose(*files)
    editor.command("Merge other people")
    editor.settle()
    assert "3 conflict(s)" in editor.notices
    assert editor.window.feature(Merging).tables[0].rows[0][:2] == ("Anna and Ben", "structure")
    editor.press("Ctrl+Shift+K")
    assert versions(editor) == [
        ["Ctrl+1", "Anna", "“le ſoir” Translation"],
        ["Ctrl+2", "Ben", "“le ſoir” Definition"],
    ]
    editor.press("Ctrl+2")
    assert versions(editor)[0][2] == "“Gegen” an entry starts here"
    editor.press("Ctrl+2")
    assert [row[2] for row in versions(editor)] == ["reads “arvus”", "reads “arvvm”"]
    editor.press("Ctrl+1")
    assert (editor.message, open_conflicts(editor.document)) == ("That was the last conflict.", [])

    editor.settle()
    editor.export(tmp_path / "out.xml")
    entries = list(etree.parse(tmp_path / "out.xml").iter("{*}entry"))
    reviewed = {each.findtext(".//{*}orth") for each in entries if each.get("ana") == "antiqua:reviewed"}
    assert len(entries) == len(editor.document.entries())
    assert "Gegen Abend" in "".join(entries[0].itertext())
    assert reviewed >= {"Baum", "Mühle"}
    assert "".join(entries[0].find(".//{*}def").itertext()) == "le ſoir"
    assert "arvus" in "".join(entries[1].itertext())
    if not shutil.which("jing"):
        pytest.skip("Jing is needed to validate the export")
    command = ["jing", shared("schemas/lex-0-v0.9.5.rng"), tmp_path / "out.xml"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


def test_conflicts_outlive_the_window_and_are_skipped_kept_and_undone(start, tmp_path):
    editor = Person.starting(tmp_path)
    anna, ben = editor.copy_for("Anna"), editor.copy_for("Ben")
    for person, label in ((anna, "la"), (ben, "it")):
        person.label("ad hoc", label).label("de facto", label)
    editor.merge(anna, ben)
    user = start(editor.path)
    assert "2 conflict(s) are open" in user.notices
    user.press("Ctrl+1", "Ctrl+Shift+K", "Ctrl+Shift+K")
    assert user.selected == "de facto"
    user.press("Ctrl+3")
    assert (user.selected, len(open_conflicts(user.document))) == ("ad hoc", 1)
    user.press("Ctrl+Z", "Ctrl+2")
    assert spans_of(user.document) == [("ad hoc", "la"), ("de facto", "it")]


def test_an_undo_in_the_window_counts_in_a_later_merge(start, sample_book, tmp_path, choose):
    user = start(sample_book)
    before = user.spans()
    user.press("L")
    choose(shutil.copy(user.editor.session.project.path, tmp_path / "copy.antiqua"))
    user.press("Ctrl+Z", "Del")
    user.command("Merge other people")
    user.settle()
    assert user.spans() == before
    assert "Nothing was merged" in user.notices


def test_an_annotator_cannot_undo_her_assignment(start, sample_book, tmp_path):
    user = start(sample_book)
    user.command("Hand out work", typing(user, "Anna"))
    user.settle()
    user.open(tmp_path / "team" / "book.Anna.antiqua").press("Ctrl+Z", "Ctrl+Z")
    assert "your own work starts here" in user.message
    assert user.document.settings["assignment"]


def test_a_note_carries_the_users_name_and_is_found_again(start, sample_book):
    user = start(sample_book)
    user.command("Your name", typing(user, "Cleo"))
    user.press("Right", "Right")
    word = user.selected
    user.through_dialogs(lambda: user.press("Ctrl+Shift+G"), typing(user, "<b>Check</b> this"))
    user.press("Ctrl+End")
    assert not user.notices
    user.press("Ctrl+Shift+H")
    assert (user.selected, user.notices) == (word, "Cleo: <b>Check</b> this")
    user.command("Remove this note")
    user.press("Ctrl+Shift+H")
    assert user.message.startswith("There are no notes")


def test_a_language_is_added_renamed_merged_and_shared(start, tmp_path, choose):
    user = start(Person.starting(tmp_path).label("ad hoc", "la").path)
    user.command("Add a language to the", typing(user, "gmh"))
    user.find("herein")
    user.press(user.editor.scheme.find("language", "gmh").key, "Ctrl+Shift+S")
    user.through_dialogs(lambda: user.press("Return"), typing(user, "goh"))
    assert user.spans() == [("ad hoc", "la"), ("herein", "goh")]
    choose(tmp_path / "ours.toml")
    user.command("Save the scheme")
    user.command("Merge the marked label", user.picking("Latin"))
    assert user.spans() == [("ad hoc", "la"), ("herein", "la")]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.spans()[1] == ("herein", "gmh")
    user.command("Load a scheme")
    assert user.spans()[1] == ("herein", "goh")
