import shutil
import subprocess

import pytest
from lxml import etree

from app.window.features.checking import Checking
from app.window.features.previewing import Previewing
from corpus_io.runs import Origin, Runs, Span
from corpus_io.scheme import Label, Scheme
from tests.driver import wait_until
from tests.invented import tokens_of
from tests.shared_data import shared


def entries(user):
    return [user.document.text_of(*entry) for entry in user.document.entries()]


def label_of(user, text, layer="structure"):
    return user.document.layer(layer).name_at(tokens_of(user.document, text)[0])


def test_from_plain_text_through_corrections_and_retraining_to_valid_lex0(start, sample_dictionary, tmp_path):
    user = start(sample_dictionary, models=True)
    assert len(entries(user)) == 50
    assert label_of(user, "Mühle") == "formlem"
    assert label_of(user, "le moulin") != "note"
    for french in (
        "le soir",
        "le champ",
        "l'aigle",
        "la nourrice",
        "la pomme",
        "le ruisseau",
        "le gobelet",
        "le pont",
    ):
        user.find(french)
        user.press("O", "Shift+F", "Return")
    user.settle()
    assert (label_of(user, "le moulin"), label_of(user, "moulin", "language")) == ("note", "fr")

    user.export(tmp_path / "out.xml")
    reviewed = [entry.get("ana") for entry in etree.parse(tmp_path / "out.xml").iter("{*}entry")]
    assert (reviewed.count("antiqua:reviewed"), len(reviewed)) == (8, 50)
    if shutil.which("jing"):
        command = ["jing", shared("schemas/lex-0-v0.9.5.rng"), tmp_path / "out.xml"]
        assert subprocess.run(command, capture_output=True, text=True).stdout == ""


def test_entries_are_split_joined_and_excluded_by_key(start, sample_dictionary):
    user = start(sample_dictionary, models=True)
    before = entries(user)
    user.find("Gegen Abend")
    user.press("Ctrl+Shift+B")
    assert entries(user)[0] == "Abend, m. veſper, le ſoir."
    user.press("Ctrl+Shift+J")
    assert entries(user) == before
    user.press("Ctrl+Shift+X")
    assert user.document.left_out()[user.editor.token]
    user.press("Ctrl+Shift+X")
    assert not user.document.left_out()[user.editor.token]


@pytest.fixture
def labelled(start, tmp_path):
    """An invented dictionary that has predictions already."""
    guess = 'resp="antiqua:predicted" cert="0.80"'
    body = "".join(
        f"<entry><form><orth {guess}>{word}</orth></form> <def {guess}>ein Ding</def> "
        f"<ref {guess}>{other}</ref></entry>"
        for word, other in (("Abend", "Acker"), ("Acker", "Nirgends"))
    )
    (tmp_path / "d.xml").write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>'
    )
    return start(tmp_path / "d.xml")


def test_the_entry_being_edited_keeps_its_labels_until_it_is_left(labelled):
    user = labelled
    user.editor.receive(
        Runs.from_spans("structure", [Span(0, len(user.document.text), "note", Origin.PREDICTED)])
    )
    assert (label_of(user, "Abend"), label_of(user, "Nirgends")) == ("formlem", "note")
    user.press("Right", "E", "Ctrl+Down")
    assert (label_of(user, "Abend"), label_of(user, "ein")) == ("note", "citex")


def test_confirming_keeps_what_was_seen_not_what_was_held_back(labelled):
    user = labelled
    user.editor.receive(
        Runs.from_spans("structure", [Span(0, len(user.document.text), "note", Origin.PREDICTED)])
    )
    user.press("Return")
    assert label_of(user, "Abend") == "formlem"


def test_every_one_of_forty_labels_is_two_keys_away_at_most(labelled):
    user = labelled
    scheme = Scheme("Large", ()).including(Label("structure", f"part{number}") for number in range(40))
    user.editor.change_settings("Scheme", scheme=scheme.as_data())
    for label in scheme.labels:
        keys = label.key.split(", ")
        user.press(*keys)
        assert (label_of(user, "Abend"), len(keys) <= 2) == (label.name, True)


def test_the_preview_follows_the_grouping(labelled):
    user, preview = labelled, labelled.window.feature(Previewing)
    wait_until(lambda: "<orth" in preview.tei.toPlainText())
    senses = preview.tei.toPlainText().count("<sense")
    user.press("Right", "Right", "E", "Ctrl+R")
    wait_until(lambda: preview.tei.toPlainText().count("<sense") == senses + 1)
    assert preview.formatted.toPlainText().startswith("Abend")


def test_an_unresolved_reference_is_one_key_away(labelled):
    user = labelled
    user.press("F8")
    user.settle()
    user.press("F8")
    assert (user.selected, len(user.window.feature(Checking).problems)) == ("Nirgends", 1)


def test_validation_asks_for_a_schema_and_then_passes(labelled):
    user = labelled
    user.command("Validate the Lex-0")
    assert "needs the schema" in user.notices
    user.window.preferences.set("schema_folder", str(shared("schemas")))
    user.command("Validate the Lex-0")
    user.settle()
    assert "is valid TEI Lex-0" in user.notices


def test_the_header_form_reaches_the_export(labelled, tmp_path):
    user = labelled

    def fill(_form):
        user.press(*["Tab"] * 5)
        user.type("CC0 <& so>")
        user.press("Return")

    user.command("Header of the export", fill)
    user.export(tmp_path / "out.xml")
    assert etree.parse(tmp_path / "out.xml").findtext(".//{*}licence") == "CC0 <& so>"


def test_the_guess_can_be_overruled_and_markers_declared(start, tmp_path):
    (tmp_path / "d.txt").write_text("Abend, {vesper} der | Abend.\nAcker, {ager} das Feld.\n")
    user = start(tmp_path / "d.txt", models=True)
    user.command("Treat as a dictionary")

    def declare(_dialog):
        user.type("|")
        user.press("Return")

    user.command("Markers of the", declare)
    user.settle()
    assert (len(entries(user)), label_of(user, "|"), label_of(user, "|", "layout")) == (2, "lb", "marker")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (user.document.kind, entries(user)) == ("book", [])


def test_words_that_a_span_gives_up_never_become_punctuation(start, sample_dictionary):
    user = start(sample_dictionary, models=True)
    user.find("le champ")
    user.press("T", "Alt+Left")
    assert label_of(user, "champ") == ""


def test_lex0_can_leave_out_unreviewed_entries_and_takes_a_languages_name(labelled, tmp_path):
    user = labelled
    user.editor.change_settings("Header", header={"language": "German"})
    user.press("Return")
    user.export(tmp_path / "out.xml", "Tab", "Tab", "Tab", "Space")
    [entry] = etree.parse(tmp_path / "out.xml").iter("{*}entry")
    assert (entry.findtext(".//{*}orth"), entry.get("{http://www.w3.org/XML/1998/namespace}lang")) == (
        "Abend",
        "de",
    )


@pytest.mark.parametrize("name", ["pc", "sign"])
def test_tab_passes_over_punctuation_under_any_name(start, sample_dictionary, name):
    user = start(sample_dictionary, models=True)
    user.editor.change_settings(
        "Scheme", scheme=Scheme("Own", (Label("structure", name, tei="pc"),)).as_data()
    )
    user.find("Abend")
    comma = user.document.extent(user.editor.token + 1, user.editor.token + 2)
    user.document.write(Runs.from_spans("structure", [Span(*comma, name, Origin.CONFIRMED)]))
    user.press("Tab")
    assert user.selected == "m."
