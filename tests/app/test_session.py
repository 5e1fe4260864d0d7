"""Nothing that a user has corrected is lost."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.operations.session import Session
from corpus_io import corrections
from corpus_io.errors import UserError
from corpus_io.project import backups
from corpus_io.project.database import FORMAT, DamagedProject
from tests.invented import spans_of, tei, tokens_of
from tests.killing import WORDS, kill_while_editing

BOOK = tei("<p>eins zwei drei vier</p>")


@pytest.fixture
def book(tmp_path):
    (tmp_path / "books").mkdir()
    (tmp_path / "books" / "a?#ü %20.xml").write_text(BOOK)
    return tmp_path / "books" / "a?#ü %20.xml"


def project_of(book):
    return book.with_name(f"{book.name}.antiqua")


def correct(session, text, name="la"):
    session.apply(corrections.label(session.document, "language", *tokens_of(session.document, text), name))
    session.save()
    return session


def words(path):
    return [text for text, _ in spans_of(Session.open(path).document)]


def test_the_project_appears_at_the_first_edit_and_records_who_made_it(book):
    session = Session.open(book)
    assert list(book.parent.iterdir()) == [book]
    session.author = "an annotator"
    correct(session, "zwei")
    assert sorted(book.parent.iterdir()) == [book, project_of(book)]
    assert session.project.database.rows("SELECT author FROM steps") == [("an annotator",)]


def test_a_kill_loses_no_finished_edit(tmp_path):
    (tmp_path / "a.xml").write_text(tei(f"<p>{'wort ' * WORDS}</p>"))
    moments = random.Random(0)
    for delay in (0.002, *(moments.random() / 5 for _ in range(4)), 0.5):
        finished, found = kill_while_editing(tmp_path / "a.xml", delay)
        assert finished <= found <= finished + 1
    assert found > 0


def test_a_changed_source_leaves_the_projects_own_copy_and_says_so(book):
    correct(Session.open(book), "zwei").close()
    book.write_text(BOOK.replace("eins", "ganz anders"))
    session = Session.open(book)
    assert (session.document.text, spans_of(session.document)) == ("eins zwei drei vier", [("zwei", "la")])
    assert "has changed on disk" in session.notices[0]


def test_the_same_content_resumes_under_another_name_and_the_project_needs_no_source(book, tmp_path):
    correct(Session.open(book), "zwei").close()
    moved = book.rename(tmp_path / "moved.xml")
    assert words(moved) == words(project_of(book)) == ["zwei"]


def test_a_copy_says_that_it_shares_the_corrections(book):
    correct(Session.open(book), "zwei").close()
    (copy := book.with_name("copy.xml")).write_bytes(book.read_bytes())
    assert [f"copy.xml has the same content as {book}" in each for each in Session.open(copy).notices] == [
        True
    ]
    book.unlink()
    assert not Session.open(copy).notices


def test_two_windows_on_one_project_keep_both_their_edits(book):
    one, other = Session.open(book), Session.open(book)
    correct(one, "eins")
    correct(other, "zwei", "fr")
    correct(one, "drei")
    assert words(book) == [text for text, _ in spans_of(one.document)] == ["eins", "zwei", "drei"]
    with pytest.raises(UserError, match="Another window"):
        other.undo()
    assert words(book) == ["eins", "zwei", "drei"]


def test_a_full_disk_keeps_the_edit_until_there_is_room(book):
    session = correct(Session.open(book), "eins")
    sql = session.project.database.connection
    sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(UserError, match="disk is full"):
        correct(session, "zwei", "x" * 50_000)
    assert words(book) == ["eins"]
    sql.execute("PRAGMA max_page_count = 100000")
    session.save()
    assert words(book) == ["eins", "zwei"]


def test_when_the_folder_vanishes_all_work_can_be_saved_elsewhere(book, tmp_path):
    session = correct(Session.open(book), "eins")
    shutil.rmtree(book.parent)
    with pytest.raises(UserError, match="moved or deleted"):
        correct(session, "drei")
    session.save_elsewhere(tmp_path / "rescued.antiqua")
    assert words(tmp_path / "rescued.antiqua") == ["eins", "drei"]


def test_a_newer_project_is_refused_untouched(book):
    correct(Session.open(book), "eins").close()
    with closing(sqlite3.connect(project_of(book))) as sql:
        sql.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = project_of(book).read_bytes()
    with pytest.raises(UserError, match="newer Antiqua"):
        Session.open(book)
    assert project_of(book).read_bytes() == before


@pytest.mark.parametrize("kept", [0, 100, 9_000])
def test_a_truncated_project_is_named_and_its_backup_restores_it(book, kept):
    project = project_of(book)
    correct(Session.open(book), "eins").close()
    backups.back_up(project)
    project.write_bytes(project.read_bytes()[:kept])
    with pytest.raises(DamagedProject):
        Session.open(book)
    with pytest.raises(DamagedProject):
        backups.back_up(project)
    damaged = backups.restore(project, backups.newest_sound_backup(project))
    assert (words(book), damaged.stat().st_size) == (["eins"], kept)


def test_backups_roll_and_only_when_there_are_new_edits(book):
    session, folder = Session.open(book), book.with_name(f"{book.name}.antiqua.backups")
    for number in range(1, backups.KEPT + 3):
        correct(session, "eins", f"x{number}")
        backups.back_up(project_of(book))
        backups.back_up(project_of(book))
        assert len(list(folder.iterdir())) == min(number, backups.KEPT)
