"""Review by doubt and the audit, by keys. The texts and their guesses are invented."""

import json

import pytest

from app.window.review.auditing import Auditing
from app.window.review.guiding import Guiding
from corpus_io.runs import Origin, Runs, Span
from models.review import audit
from tests.guessed import guess
from tests.invented import tei

PARAGRAPHS = [
    "Er sagte carpe diem und ging heim.",
    "Da kam Florindo mit dem Wagen.",
    "Sie traf ihn par hazard am Tor.",
]
ENTRIES = ["Aal m. eel", "Berg m. mountain", "Dach n. roof"]


@pytest.fixture
def reader(start, tmp_path):
    (tmp_path / "book.xml").write_text(tei("".join(f"<p>{text}</p>" for text in PARAGRAPHS)))
    user = start(tmp_path / "book.xml")
    guess(user.document, user.document.text, "", 0.999)
    guess(user.document, "carpe diem", "la", 0.99, "")
    guess(user.document, "Florindo", "it", 0.55, "")
    guess(user.document, "par hazard", "", 0.9, "fr")
    return user


def ask(user, key):
    user.press(key)
    user.settle()


def start_audit(user):
    user.through_dialogs(lambda: user.press("F7"), user.picking("Rough"))
    user.settle()


def marked(user):
    return user.document.text[slice(*user.editor.marked)]


def test_the_key_goes_from_doubt_to_doubt_and_says_why(reader):
    ask(reader, "Ctrl+N")
    assert reader.message == "“Florindo” may be German, not Italian. Ctrl+I flips it."
    reader.press("Ctrl+N")
    assert reader.selected == "par hazard"
    assert "missed span of French" in reader.message
    reader.press("Ctrl+N")
    assert reader.selected == "carpe diem"
    ask(reader, "Ctrl+N")
    assert reader.selected == "Florindo"


def test_the_marked_stretch_keeps_its_labels_until_she_has_answered(reader):
    guess(reader.document, "Wagen", "", 0.5, "fr")
    guess(reader.document, "dem", "", 0.9, "fr")
    guess(reader.document, "Florindo", "", 0.999)
    ask(reader, "Ctrl+Shift+N")
    assert (marked(reader), reader.selected) == ("dem Wagen", "Wagen")
    start = reader.document.text.index("dem")
    reader.editor.receive(Runs.from_spans("language", [Span(start, start + 3, "la", Origin.PREDICTED)]))
    reader.press("Return")
    assert ("dem", "la") not in reader.spans()


def test_a_doubt_that_has_been_settled_since_the_sorting_is_passed_over(reader):
    ask(reader, "Ctrl+N")
    guess(reader.document, "par hazard", "fr", 0.999)
    reader.press("Ctrl+N")
    assert reader.selected == "carpe diem"


def test_a_flip_is_a_decision_that_can_be_flipped_back_and_undone(reader):
    ask(reader, "Ctrl+N")
    reader.press("Ctrl+I")
    assert reader.spans() == [("carpe diem", "la")]
    assert reader.document.layer("language").origin[reader.editor.token] == Origin.CONFIRMED
    reader.press("Ctrl+I")
    assert ("Florindo", "it") in reader.spans()
    assert reader.document.layer("language").origin[reader.editor.token] == Origin.PREDICTED
    reader.press("Ctrl+I", "Ctrl+Home", "F")
    reader.find("Florindo")
    reader.press("Ctrl+I")
    assert ("Florindo", "it") in reader.spans()
    reader.press(*["Ctrl+Z"] * 3)
    assert reader.document.layer("language").origin[reader.editor.token] == Origin.PREDICTED
    reader.press("Ctrl+Home", "Ctrl+I")
    assert "no second choice" in reader.message


def test_the_label_that_is_offered_is_the_one_that_a_flip_gives(reader):
    ask(reader, "Ctrl+N")
    guess(reader.document, "par hazard", "", 0.7, "es")  # after the sorting
    reader.press("Ctrl+N")
    assert "missed span of Spanish" in reader.message
    reader.press("Ctrl+I")
    assert ("par hazard", "es") in reader.spans()


def test_the_reason_stays_until_the_user_acts(reader, qtbot):
    reader.window.status._message_timer.setInterval(1)
    ask(reader, "Ctrl+N")
    reader.editor.changed.emit()
    qtbot.wait(20)
    assert "may be German" in reader.message
    reader.press("F")
    assert "French (confirmed)" in reader.message


def test_enter_follows_the_doubts_until_none_is_left(reader):
    ask(reader, "Ctrl+Shift+N")
    reader.press("Ctrl+I", "Return")
    assert marked(reader) == "par hazard"
    reader.press("Ctrl+I", "Return")
    ask(reader, "Return")
    assert "Nothing is left" in reader.message
    assert reader.spans() == [("carpe diem", "la"), ("par hazard", "fr")]
    assert {span.origin for span in reader.document.spans("language")} == {Origin.CONFIRMED}
    assert reader.window.feature(Guiding).banner.isHidden()


def test_enter_leaves_a_stretch_alone_that_the_user_has_left(start, tmp_path):
    (tmp_path / "book.xml").write_text(tei(f"<p>{'Wort ' * 40}Florindo</p>"))
    user = start(tmp_path / "book.xml")
    guess(user.document, "Florindo", "it", 0.55, "")
    ask(user, "Ctrl+Shift+N")
    user.press("Ctrl+Home")
    ask(user, "Return")
    assert user.document.layer("language").origin.max() == Origin.PREDICTED


def test_in_a_dictionary_enter_confirms_the_whole_entry(start, tmp_path):
    head = {"start": 0, "end": 1, "layer": "structure", "label": "formlem", "origin": "predicted"}
    records = [{"text": text, "spans": [head | {"end": len(text)}]} for text in ENTRIES]
    (tmp_path / "words.jsonl").write_text("\n".join(map(json.dumps, records)))
    user = start(tmp_path / "words.jsonl")
    guess(user.document, "roof", "def", 0.5, "cittrans", layer="structure")
    guess(user.document, "eel", "def", 0.9, "cittrans", layer="structure")
    ask(user, "Ctrl+Shift+N")
    assert "“roof” may be Translation, not Definition" in user.message
    user.press("Ctrl+I", "Return")
    assert user.selected == "eel"
    confirmed = [span for span in user.document.spans("structure") if span.origin == Origin.CONFIRMED]
    assert [span.label for span in confirmed] == ["formlem", "cittrans"]


def correct_the_stretch(user):
    for words, key in (("Florindo", "Del"), ("par hazard", "F")):
        if words in marked(user):
            user.find(words)
            user.press(key)
    user.press("Return")


def test_an_audit_counts_the_errors_that_stood_when_it_was_drawn(reader):
    start_audit(reader)
    start = reader.document.text.index("par hazard")
    reader.editor.receive(Runs.from_spans("language", [Span(start, start + 10, "fr", Origin.PREDICTED)]))
    for _ in PARAGRAPHS:
        correct_the_stretch(reader)
    assert "Words still wrong: 15%" in reader.message
    assert "Spans missed: 50%" in reader.window.feature(Auditing).panel.findings.text()
    assert reader.window.feature(Auditing).panel.wrong.plot.series[0].y == [3 / 20]
    reader.press("Ctrl+Z")
    assert audit.open_sample(reader.document)
    assert reader.window.feature(Auditing).panel.wrong.is_empty


def test_an_audit_survives_closing_and_follows_undo(reader, start, tmp_path):
    start_audit(reader)
    first = marked(reader)
    reader.press("Return")
    second = marked(reader)
    reader.press("Ctrl+Z")
    assert marked(reader) == first != second
    correct_the_stretch(reader)
    reader.window.close()

    user = start(tmp_path / "book.xml")
    assert "An audit is under way" in user.notices
    user.press("F7")
    assert marked(user) == second
    correct_the_stretch(user)
    correct_the_stretch(user)
    user.window.close()
    [result] = audit.past_results(start(tmp_path / "book.xml").document)
    assert result.wrong.value == 3 / 20


def test_an_audit_can_be_paused_undone_or_given_up(reader):
    start_audit(reader)
    reader.press("Ctrl+Z")
    assert not reader.editor.marked
    start_audit(reader)
    reader.press("F7")
    assert "paused" in reader.message
    reader.command(
        "End the audit early", lambda box: next(b for b in box.buttons() if "End" in b.text()).click()
    )
    assert not audit.open_sample(reader.document)
    assert not audit.past_results(reader.document)
