import json
from dataclasses import replace

import pytest

from app.operations.exporting import ExportOptions, Format, render
from corpus_io import corrections
from corpus_io.edit import Edit
from corpus_io.emendations import edits
from corpus_io.emendations.copies import corrected_copy
from corpus_io.emendations.readings import is_corrected
from corpus_io.scheme import scheme_of
from corpus_io.team import notes
from corpus_io.team.schemes import adopt, with_label
from tests.guessed import guess
from tests.invented import spans_of, tokens_of
from tests.invented_team import Person


@pytest.fixture
def team(tmp_path):
    editor = Person.starting(tmp_path).label("de facto", "la")
    return editor, editor.copy_for("Anna"), editor.copy_for("Ben")


def change_label(person, name, /, **fields):
    scheme = scheme_of(person.document)
    old = scheme.find("language", name)
    person.do(adopt(person.document, with_label(scheme, old, replace(old, **fields)), "Change"))


def test_agreements_and_separate_work_merge_as_one_step(team):
    editor, anna, ben = team
    anna.label("ad hoc", "la").label("par hazard", "fr")
    ben.label("ad", "la").label("hoc", "la").correct("aqna", "aqua")
    assert editor.merge(anna, ben).conflicts == 0
    assert editor.checked() == [("ad hoc", "la"), ("par hazard", "fr"), ("de facto", "la")]
    assert "aqua pura" in corrected_copy(editor.document).text
    assert editor.session.undo().name == "Merge the work of Anna, Ben"
    assert (editor.checked(), is_corrected(editor.document)) == ([("de facto", "la")], False)
    assert editor.merge(anna).has_news


def test_an_old_decision_that_only_one_has_changed_is_no_conflict(team):
    editor, anna, ben = team
    anna.label("de facto", "it")
    ben.confirm("de facto")
    editor.merge(anna, ben)
    assert (editor.checked(), editor.conflicts()) == ([("de facto", "it")], [])


@pytest.mark.parametrize("swapped", [False, True])
def test_an_undo_counts_even_after_further_work(team, swapped):
    _, anna, ben = team
    anna.session.undo()
    anna.label("ad hoc", "la")
    first, second = (ben, anna) if swapped else (anna, ben)
    first.merge(second)
    assert first.checked() == [("ad hoc", "la")]


def test_work_that_is_merged_undone_and_redone_follows_each_time(team):
    editor, anna, _ = team
    for step, count in (
        (lambda: anna.label("ad hoc", "la"), 2),
        (anna.session.undo, 1),
        (anna.session.redo, 2),
    ):
        step()
        editor.merge(anna)
        assert len(editor.checked()) == count


def test_a_person_outranks_bulk_and_two_unread_guesses_cancel(team):
    editor, anna, ben = team
    for person, label in ((anna, "it"), (ben, "es")):
        guess(person.document, "en passant", label, 0.9)
    guess(anna.document, "ad hoc", "it", 0.9)
    for person in (anna, ben):
        person.do(corrections.accept_all(person.document))
    ben.label("ad hoc", "la")
    assert editor.merge(anna, ben).conflicts == 0
    assert spans_of(editor.document) == [("ad hoc", "la"), ("de facto", "la")]


def test_a_conflict_is_not_checked_until_it_is_settled_and_then_stays_settled(team):
    editor, anna, ben = team
    editor.merge(anna.label("ad hoc", "la"), ben.label("ad hoc", "it"))
    assert editor.conflicts() == [("ad hoc", [["Anna"], ["Ben"]])]
    record = json.loads(render(editor.document, ExportOptions(Format.JSONL)).data.splitlines()[0])
    assert [span["origin"] for span in record["spans"]] == ["predicted"]
    editor.take("Ben")
    assert not editor.merge(anna, ben).has_news
    editor.merge(anna.label("en passant", "fr"))
    assert editor.checked() == [("ad hoc", "it"), ("de facto", "la"), ("en passant", "fr")]
    anna.merge(editor)
    assert (anna.checked(), anna.conflicts()) == (editor.checked(), [])


def test_later_opinions_join_an_open_conflict(team):
    editor, anna, ben = team
    cleo, dora = editor.copy_for("Cleo"), editor.copy_for("Dora")
    for person, label in ((anna, "la"), (ben, "it"), (cleo, "fr"), (dora, "it")):
        editor.merge(person.label("ad hoc", label))
    [(text, authors)] = editor.conflicts()
    assert (text, sorted(map(sorted, authors))) == ("ad hoc", [["Anna"], ["Ben", "Dora"], ["Cleo"]])
    assert editor.take("Cleo").checked()[0] == ("ad hoc", "fr")


def test_a_conflict_that_two_people_settle_differently_is_open_again(team):
    editor, anna, ben = team
    editor.merge(anna.label("ad hoc", "la"), ben.label("ad hoc", "it"))
    cleo = editor.copy_for("Cleo").take("Ben")
    editor.take("Anna").merge(cleo)
    assert editor.conflicts() == [("ad hoc", [["Cleo"], ["Editor"]])]


def test_labelling_by_hand_settles_a_conflict(team):
    editor, anna, ben = team
    editor.merge(anna.label("ad hoc", "la"), ben.label("ad hoc", "it"))
    assert editor.label("ad hoc", "es").conflicts() == []


def test_the_same_label_with_other_edges_is_a_conflict(team):
    editor, anna, ben = team
    anna.label("ad hoc", "la")
    ben.label("ad hoc", "la").do(
        corrections.split_span(ben.document, "language", tokens_of(ben.document, "hoc")[0])
    )
    editor.merge(anna, ben)
    assert editor.take("Ben").checked()[:2] == [("ad", "la"), ("hoc", "la")]


@pytest.mark.parametrize(("name", "reading"), [("Anna", "war Insel und"), ("Ben", "war in See und")])
def test_corrections_of_the_text_are_disputed_whole(team, name, reading):
    editor, anna, ben = team
    editor.merge(anna.correct("in sel", "Insel"), ben.correct("sel", "See"))
    assert editor.conflicts() == [("in sel", [["Anna"], ["Ben"]])]
    assert not is_corrected(editor.document)
    assert reading in corrected_copy(editor.take(name).document).text


def test_a_word_that_was_split_and_restored_is_whole_again(team):
    editor, anna, _ = team
    words = len(editor.document)
    editor.merge(anna.correct("Vademecum", "Vade mecum"))
    assert len(editor.document) == words + 1
    editor.merge(anna.do(edits.restore(anna.document, [tokens_of(anna.document, "Vademecum")])))
    assert len(editor.document) == words


def test_copies_under_one_name_are_told_apart_by_their_files(team):
    editor, *_ = team
    one, two = editor.copy_for("student", "one"), editor.copy_for("student", "two")
    editor.merge(one.label("ad hoc", "la"), two.label("ad hoc", "it"))
    assert editor.conflicts() == [("ad hoc", [["student"], ["student (two)"]])]


def test_notes_at_one_place_are_both_kept(team):
    editor, anna, ben = team
    for person, text in ((anna, "Latin?"), (ben, "See the scan")):
        person.do(notes.add_note(person.document, 2, person.session.author, text))
    assert editor.merge(anna, ben).conflicts == 0
    assert notes.note_at(editor.document, 2) == "Anna: Latin?\nBen: See the scan"
    for format in set(Format) - {Format.LEX0}:
        assert b"the scan" not in render(editor.document, ExportOptions(format)).data


def test_settings_merge_field_by_field_or_conflict(team):
    editor, anna, ben = team
    anna.do(Edit.planned("Set", anna.document, settings={"header": {"title": "A"}, "chosen_matrix": "nl"}))
    ben.do(Edit.planned("Set", ben.document, settings={"header": {"editor": "B"}, "chosen_matrix": "en"}))
    editor.merge(anna, ben)
    assert editor.document.settings["header"] == {"title": "A", "editor": "B"}
    assert editor.conflicts() == [("chosen_matrix", [["Anna"], ["Ben"]])]
    assert (editor.take("Ben").document.matrix, editor.conflicts()) == ("en", [])


def test_work_under_an_old_name_follows_the_editors_renaming(team):
    editor, anna, ben = team
    change_label(editor, "la", name="gmh")
    change_label(ben, "fr", colour="#123456")
    assert editor.merge(anna.label("ad hoc", "la"), ben).conflicts == 0
    assert editor.checked() == [("ad hoc", "gmh"), ("de facto", "gmh")]
    assert scheme_of(editor.document).find("language", "fr").colour == "#123456"


def test_two_new_names_for_one_label_are_one_conflict(team):
    editor, anna, ben = team
    change_label(anna, "la", name="gmh")
    change_label(ben.label("ad hoc", "la"), "la", name="goh")
    editor.merge(anna, ben)
    assert editor.conflicts() == [("scheme", [["Anna"], ["Ben"]])]
    assert editor.take("Ben").checked() == [("ad hoc", "goh"), ("de facto", "goh")]
