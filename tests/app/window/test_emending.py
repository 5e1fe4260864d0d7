"""Correcting invented text by key."""

import pytest
from PySide6.QtWidgets import QFileDialog

from app.window.emending.carrying import Carrying
from app.window.emending.listing import Listing
from app.window.features.viewing import Viewing
from corpus_io.emendations.copies import corrected_copy
from tests.driver import wait_until
from tests.invented import body_of, spans_of, tei

BODY = (
    '<p>𝔄 trank <foreign xml:lang="la">aqna pura</foreign> an der Nord-<lb/>see und und sagte '
    '<foreign xml:lang="fr">par hazard</foreign> nichts.</p>'
)


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.xml"
    path.write_text(tei(BODY), "utf-8")
    return path


def shown(user):
    return user.window.view.block_at(0).display.text


def enter(user, key, text, *keys):
    def fill(_dialog):
        user.type(text)
        user.press(*keys, "Return")

    user.through_dialogs(lambda: user.press(key), fill)


def correct(user, old, new):
    user.find(old)
    enter(user, "F2", new, *([] if new else ["Backspace"]))


def test_correct_aqna_to_aqua_and_insert_a_word(start, book):
    user = start(book)
    untouched = shown(user)
    correct(user, "aqna", "aqua")
    assert "“aqua”  ·  the source has “aqna”" in user.message
    user.find("sagte")
    enter(user, "Shift+F2", "ergo")
    user.press("L")
    assert "aqua pura" in shown(user) and "sagte ergo par" in shown(user)
    expected = [("aqua pura", "la"), ("ergo", "la"), ("par hazard", "fr")]
    assert spans_of(corrected_copy(user.document)) == expected
    user.window.close()
    user = start(book)
    assert spans_of(corrected_copy(user.document)) == expected
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (shown(user), user.spans()) == (untouched, [("aqna pura", "la"), ("par hazard", "fr")])


def test_an_inserted_word_is_painted_in_its_own_place(start, book):
    user = start(book)
    user.find("trank")
    enter(user, "Shift+F2", "gern")
    block = user.window.view.block_at(0)
    [host], [inserted] = (block.boxes(*user.document.extent(token, token + 1)) for token in (1, 2))
    assert host.right < inserted.left
    assert user.document.token_at(block.offset_at(0, inserted.right - 2)) == user.editor.token == 2


def test_a_deleted_word_stays_in_sight_and_can_be_restored(start, book):
    user = start(book)
    correct(user, "und", "")
    assert "und und" in shown(user) and "deleted" in user.message
    assert "see und sagte" in corrected_copy(user.document).text
    user.command("Restore the source")
    assert corrected_copy(user.document).text == user.document.text


def test_a_real_hyphen_is_kept(start, book):
    user = start(book)
    user.press("Ctrl+H")
    assert "hyphenated" in user.message
    user.find("Nordsee")
    user.press("Ctrl+H")
    assert "Nord-see" in shown(user)


def test_historical_characters_are_typed_by_keyboard(start, book):
    user = start(book)
    user.find("sagte")
    enter(
        user, "F2", "", "Home", "Shift+Right", "Down", "Return", "Right", "Down", "Right", "Right", "Return"
    )
    assert "ſaͤgte" in shown(user)

    def by_name(_dialog):
        user.press("Ctrl+F")

    user.through_dialogs(
        lambda: user.press("F2"), by_name, user.picking("small letter thorn"), lambda _: user.press("Return")
    )
    assert "und þ par" in shown(user)


def test_the_list_of_entries_shows_a_corrected_headword(start, sample_dictionary):
    user = start(sample_dictionary, models=True)
    correct(user, "Adler", "Adeler")
    listed = user.window.feature(Viewing).contents.model()
    wait_until(listed.rowCount)
    assert any(listed.index(row, 0).data().startswith("Adeler") for row in range(listed.rowCount()))


def test_find_sees_both_readings(start, book):
    user = start(book)
    correct(user, "aqna", "aqua viva")
    for query in ("aqua viva pura", "aqna pura"):
        user.find(query)
        assert user.selected == "aqna pura"
    user.press("Ctrl+End", "Ctrl+F")
    user.type("viva")
    user.press("Shift+Return")
    assert user.editor.selection == (3, 4)


def test_the_list_leads_to_each_correction(start, book):
    user = start(book)
    user.press("Ctrl+F2")
    assert "no corrections" in user.message
    correct(user, "aqna", "aqua")
    correct(user, "nichts", "etwas")
    user.press("Ctrl+F2", "Up", "Return")
    assert user.selected == "aqna"
    user.press("Ctrl+Z")
    panel = user.window.feature(Listing).panel
    wait_until(lambda: len(panel.places) == 1)
    user.press("Ctrl+F2", "Ctrl+F2")
    assert not panel.is_shown


@pytest.mark.parametrize(
    ("presses", "expected"), [(0, "<corr>aqua</corr>"), (1, ">aqua pura<"), (2, ">aqna pura<")]
)
def test_the_export_dialog_offers_the_three_ways(start, book, tmp_path, presses, expected):
    user = start(book)
    correct(user, "aqna", "aqua")
    user.export(tmp_path / "out.xml", "Alt+C", *["Down"] * presses)
    assert expected in body_of((tmp_path / "out.xml").read_bytes())


def test_work_is_carried_over_to_a_newer_file_in_one_step(start, book, tmp_path, monkeypatch):
    user = start(book)
    correct(user, "aqna", "aqua")
    newer = tmp_path / "newer.xml"
    newer.write_text(tei("<p>Neu: Er trank aqna pura an der Nordsee und sagte gar nichts.</p>"), "utf-8")
    user.open(newer)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(book), ""))
    user.command("Carry over work")
    user.settle()
    assert spans_of(corrected_copy(user.document)) == [("aqua pura", "la")]
    assert "1 could not be placed" in user.notices
    assert "par hazard" in user.window.feature(Carrying).panel.places[0].title
    user.press("Return")
    assert user.selected == "gar"
    user.press("Ctrl+Z")
    assert (user.spans(), "aqna" in shown(user)) == ([], True)
