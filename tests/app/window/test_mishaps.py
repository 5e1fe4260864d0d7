"""What the window does when something goes wrong."""

import shutil
import sys

from PySide6.QtWidgets import QFileDialog, QPushButton

from app.window.application import report_unexpected
from app.window.features.predicting import Predicting
from tests.driver import wait_until


def press_button_of_notice(user):
    [frame] = user.window.notices.shown.values()
    frame.findChild(QPushButton).click()
    user.settle()


def test_a_damaged_project_is_offered_its_backup(start, sample_book):
    user = start(sample_book)
    user.press("L")
    user.window.close()
    project = sample_book.with_name("book.xml.antiqua")
    project.write_bytes(project.read_bytes()[:5_000])
    user = start(sample_book)
    assert "is damaged" in user.notices
    press_button_of_notice(user)
    assert user.spans() == [("Das", "la")]


def test_where_no_project_can_be_made_the_user_is_asked_for_a_place(
    start, sample_book, tmp_path, monkeypatch
):
    (tmp_path / "stick").mkdir()
    user = start(shutil.copy(sample_book, tmp_path / "stick" / "book.xml"))
    shutil.rmtree(tmp_path / "stick")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    user.press("L")
    assert (user.notices, user.window.status.place.text) == ("", f"Saved in {tmp_path / 'mine.antiqua'}")
    assert start(sample_book).spans() == [("Das", "la")]


def test_unsaved_corrections_are_not_closed_away_unasked(start, sample_book):
    user = start(sample_book)
    user.press("L")
    sample_book.with_name("book.xml.antiqua").unlink()
    user.press("Right", "F")
    assert "not saved yet" in user.notices
    user.through_dialogs(lambda: user.press("Ctrl+W"), lambda _: user.press("Return"))
    assert len(user.spans()) == 2


def test_a_crashed_worker_is_reported_and_started_again(start, sample_book, own_home):
    user = start(models=True).open(sample_book, settle=False)
    user.press("L")
    user.window.feature(Predicting).worker.process.kill()
    wait_until(lambda: "has stopped" in user.notices)
    assert "exit code" in (own_home / "data" / "antiqua.log").read_text()
    press_button_of_notice(user)
    assert user.spans()[0] == ("Das", "la")
    assert len(user.spans()) > 5


def test_an_unexpected_exception_gives_a_plain_message_and_a_log(start, sample_book, own_home):
    user = start(sample_book)
    try:
        raise KeyError("the details")
    except KeyError:
        report_unexpected(*sys.exc_info())
    assert "Your saved work is intact" in user.notices
    assert "the details" in (own_home / "data" / "antiqua.log").read_text()


def test_the_encoding_is_shown_and_can_be_overridden_without_losing_work(start, tmp_path):
    (tmp_path / "a.txt").write_bytes("Der König grüßte und sagte: ad hoc, mein Lieber.".encode("mac-roman"))
    user = start(tmp_path / "a.txt")
    assert user.window.status.encoding.text.startswith("CP125")
    user.find("ad hoc")
    user.press("L")
    user.command("another encoding", user.picking("old Mac"))
    user.settle()
    user.press("Ctrl+W")
    user.open(tmp_path / "a.txt")
    assert (user.document.text[:16], user.spans()) == ("Der König grüßte", [("ad hoc", "la")])


def test_work_moves_to_a_source_that_has_changed_and_the_old_project_is_kept(start, sample_book):
    user = start(sample_book)
    user.find("ex tempore")
    user.press("L", "Ctrl+W")
    sample_book.write_bytes(sample_book.read_bytes().replace(b"Es war kaum", b"Nun war es noch kaum"))
    user.open(sample_book)
    assert "has changed on disk" in user.notices
    user.command("Move my work")
    user.settle()
    assert ("Nun war es" in user.document.text, user.spans()) == (True, [("ex tempore", "la")])
    assert "Es war kaum" in start(sample_book.with_name("book.xml.earlier-1.antiqua")).document.text
