import re

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from app.window.features.finding import Finding
from app.window.panels.legend import Legend
from corpus_io.corrections import accept_all
from corpus_io.runs import Origin
from models.progress import Progress
from tests.driver import wait_until
from tests.invented import GUESS, body_of, tei

BODY = (
    f'<p>Er sagte <foreign xml:lang="la" {GUESS}>carpe diem</foreign> und ging par hazard heim.</p>'
    f'<p>Da kam <foreign xml:lang="it" {GUESS}>Florindo</foreign> mit <foreign xml:lang="la" {GUESS}>bon mot'
    "</foreign> zu mainteniren, mainteniren, par hazard.</p>"
)


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.xml").write_text(tei(BODY))
    return tmp_path / "book.xml"


def test_a_book_is_tagged_corrected_by_keys_and_exported(start, sample_book, tmp_path):
    source = sample_book.read_bytes()
    user = start(sample_book, models=True)
    assert ("Omnia mea mecum\nporto", "la") in user.spans()
    user.press("Tab", "Return")
    user.find("Venedig")
    user.press("I")
    user.find("Omnia mea mecum porto")
    user.press("Del")
    user.export(tmp_path / "out.xml")

    written = (tmp_path / "out.xml").read_text("utf-8")
    assert '<foreign xml:lang="la">plenus venter non ſtudet<lb/>' in written
    assert '<foreign xml:lang="it">Venedig</foreign>' in written
    assert '"#aq">Omnia mea mecum' in written
    assert 'resp="antiqua:predicted"' in written
    assert re.sub("</?foreign[^>]*>", "", written).encode() == source == sample_book.read_bytes()


@pytest.mark.parametrize(
    ("keys", "selected"),
    [
        ("Right", "sagte"),
        ("Left", "Er"),
        ("Tab", "carpe diem"),
        ("Tab Tab Tab Shift+Tab", "Florindo"),
        ("Tab Left", "carpe"),
        ("Tab Left Tab", "carpe diem"),
        ("Shift+Right Shift+Right Shift+Left", "Er sagte"),
        ("Ctrl+Shift+Right", "Er sagte carpe diem"),
        ("Ctrl+Down", "Da"),
        ("Down", "Da"),
        ("Ctrl+Down Right Ctrl+Up Ctrl+Up", "Er"),
        ("Ctrl+A", "Er sagte carpe diem und ging par hazard heim."),
        ("Ctrl+End Left", "hazard"),
        ("PgDown PgUp Home", "Er"),
    ],
)
def test_moving_and_selecting(start, book, keys, selected):
    user = start(book)
    user.press(*keys.split())
    assert user.selected == selected


@pytest.mark.parametrize(
    ("keys", "first_spans"),
    [
        ("Tab F", [("carpe diem", "fr")]),
        ("Tab Del", [("Florindo", "it")]),
        ("Tab D", [("Florindo", "it")]),
        ("Tab Alt+Right", [("carpe diem und", "la")]),
        ("Tab Alt+Left", [("carpe", "la"), ("Florindo", "it")]),
        ("Tab Alt+Up", [("sagte carpe diem", "la")]),
        ("Tab Alt+Shift+Right", [("diem", "la")]),
        ("Tab Right Ctrl+B", [("carpe", "la"), ("diem", "la")]),
        ("Tab Tab Ctrl+J", [("carpe diem", "la"), ("Florindo mit bon mot", "it")]),
        ("Right L", [("sagte carpe diem", "la")]),
    ],
)
def test_each_correction_and_its_undo_and_redo(start, book, keys, first_spans):
    user = start(book)
    before = user.spans()
    user.press(*keys.split())
    after = user.spans()
    assert after[: len(first_spans)] == first_spans
    user.press("Ctrl+Z")
    assert user.spans() == before
    user.press("Ctrl+Y")
    assert user.spans() == after


def test_one_key_confirms_saves_and_advances(start, book):
    user = start(book)
    user.press("Tab", "Return")
    assert user.selected == "Florindo"
    assert start(book).document.spans("language").rows["origin"].tolist() == [4, 1, 1]


def test_a_label_goes_to_every_identical_string_as_bulk(start, book):
    user = start(book)
    user.find("par hazard")
    user.press("F", "Ctrl+D")
    origins = [span.origin for span in user.document.spans("language") if span.label == "fr"]
    assert origins == [Origin.CONFIRMED, Origin.BULK]


def test_a_hybrid_is_split_and_marked_on_its_stem(start, book, tmp_path):
    user = start(book)
    user.find("mainteniren")
    user.through_dialogs(lambda: user.press("Ctrl+T"), user.picking("mainteni|"))
    user.press("F", "Ctrl+D")
    user.export(tmp_path / "out.xml")
    assert (tmp_path / "out.xml").read_text().count(">mainteni</foreign>ren") == 2


def test_unreviewed_spans_are_counted_and_can_be_left_out(start, book, tmp_path):
    user = start(book)
    user.press("Tab", "Return")

    def leave_out(dialog):
        assert "2 spans are unreviewed" in dialog.state.text()
        dialog.reviewed_only.setFocus()
        user.press("Space", "Return")

    user.through_dialogs(lambda: user.press("Ctrl+E"), leave_out)
    user.settle()
    assert re.findall("<foreign.*?>", body_of((tmp_path / "book.tagged.xml").read_text())) == [
        '<foreign xml:lang="la">'
    ]


def test_the_source_is_not_overwritten_unasked(start, book):
    user = start(book)
    user.press("Tab", "F")

    def aim_at_source(dialog):
        dialog.file.setText(str(book))
        user.press("Return")

    def decline(question):
        assert "is your source file" in question.text()
        user.press("Return")

    user.through_dialogs(lambda: user.press("Ctrl+E"), aim_at_source, decline, lambda _: user.press("Escape"))
    assert book.read_text() == tei(BODY)


def test_reopening_resumes_place_labels_and_undo(start, book):
    user = start(book)
    user.press("Tab", "F", "Tab", "Ctrl+W")
    user.open(book)
    assert (user.selected, user.spans()[0]) == ("Florindo", ("carpe diem", "fr"))
    user.press("Ctrl+Z")
    assert user.spans()[0] == ("carpe diem", "la")


def test_the_main_language_can_be_changed(start, book):
    user = start(book)
    user.command("main language of", user.picking("Latin"))
    assert user.spans() == [("Florindo", "it")]


def test_any_language_can_be_given_by_its_code(start, book):
    user = start(book)
    user.through_dialogs(lambda: user.press("Ctrl+Shift+L"), user.picking("pol"))
    assert user.spans()[0] == ("Er", "pl")


def test_a_key_can_be_rebound_and_stays_so(start, book):
    user = start(book)

    def rebind(_sheet):
        user.type("Remove label")
        user.press("Return", "Ctrl+U", "Escape")

    user.through_dialogs(lambda: user.press("F1"), rebind)
    again = start(book)
    again.press("Tab", "Del")
    assert len(again.spans()) == 3
    again.press("Ctrl+U")
    assert len(again.spans()) == 2


def test_keys_work_on_a_cyrillic_layout(start, book):
    user = start(book)
    user.press("Tab")
    at_place_of_f = QKeyEvent(QEvent.Type.KeyPress, ord("А"), Qt.KeyboardModifier.NoModifier, 41, 0, 0, "а")
    QApplication.sendEvent(user.window.view, at_place_of_f)
    assert user.spans()[0] == ("carpe diem", "fr")


def test_no_two_commands_share_a_key_and_none_needs_altgr(start, book, sample_dictionary):
    for path in (book, sample_dictionary):
        window = start(path).window
        keys = [
            key for each in window.commands.values() if each.is_available() for key in window.keys.keys(each)
        ]
        assert sorted(keys) == sorted(set(keys))
        assert not [key for key in keys if "Ctrl+Alt" in key or set(key) & set("[]{}\\|@~^`'´#")]


def test_the_mouse_selects_a_span(start, book, qtbot):
    user = start(book)
    view, start_of_span = user.window.view, user.document.text.index("carpe")
    block, y = next(view.visible_blocks())
    [box] = block.boxes(start_of_span, start_of_span + 5)
    point = QPointF(view.typography.left + box.left + 5, y + block.line_top(0) + 8).toPoint()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert user.selected == "carpe"
    qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert user.selected == "carpe diem"


def test_a_dropped_file_opens_and_is_then_recent(start, book):
    user, data = start(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(book)])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))
    user.settle()
    user.press("Ctrl+W", "Return")
    user.settle()
    assert user.document.source.path == book


def test_a_bad_file_gives_a_message_and_leaves_the_open_book(start, book, tmp_path):
    (tmp_path / "bad.xml").write_text("<TEI>\n<p>offen</TEI>")
    user = start(book).open(tmp_path / "bad.xml")
    assert "bad.xml, line 2" in user.notices
    assert user.document.source.path == book


def test_find_says_which_of_how_many_matches_is_shown(start, book):
    user = start(book)
    bar = user.window.feature(Finding).bar
    user.press("Ctrl+F")
    user.type("PAR hazard")
    user.press("Return")
    user.settle()
    assert bar.result.text().startswith("1 of 2")
    user.press("Return")
    assert bar.result.text().startswith("2 of 2")
    user.press("Escape", "F", "Ctrl+Home", "Ctrl+F")
    user.settle()
    assert bar.result.text().startswith("2 found")
    user.press("End")
    user.type("s")
    user.press("Return")
    assert bar.result.text() == "Not found"
    user.press("Backspace", "Return")
    user.settle()
    (other := book.with_name("other.xml")).write_text(tei("<p>Nichts davon.</p>"))
    user.open(other).press("Ctrl+F")
    assert " of " not in bar.result.text()


def test_other_work_in_the_background_does_not_keep_a_passage_from_being_confirmed(start, book):
    user = start(book)
    user.window.status.show_progress("an export", Progress("Exporting", 0, 0), lambda: None)
    user.command("Confirm the whole passage")
    assert user.document.layer("language").origin[0] == Origin.CONFIRMED


def test_a_passage_is_not_confirmed_before_the_model_has_labelled_it(start, book):
    user = start(book, models=True)
    user.document.layer("language").origin[:] = Origin.NONE
    user.window.run("predict")
    user.window.run("confirm-passage")
    assert "has no label yet" in user.message


def test_the_legend_says_how_many_spans_were_accepted_unread(start, book):
    user = start(book)
    user.editor.apply(accept_all(user.document))
    wait_until(lambda: "3 accepted in bulk, unread" in user.window.findChild(Legend).summary.text())
