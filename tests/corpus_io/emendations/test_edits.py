"""Correcting invented text."""

import pytest
from hypothesis import given

from corpus_io import corrections
from corpus_io.dictionary.preview import preview
from corpus_io.edit import Edit
from corpus_io.emendations import edits
from corpus_io.emendations.copies import corrected_copy, uncorrected_copy
from corpus_io.emendations.readings import corrections_in, is_corrected, reading_of
from corpus_io.errors import UserError
from corpus_io.writers.table import one_line
from tests.corpus_io.dictionary.labelled import dictionary, labels
from tests.corpus_io.emendations.correcting import changes, correct, corrected, selection, state
from tests.invented import document_of, label, spans_of, tokens_of


def book(text):
    document = document_of(text, "invented.txt")
    document.settings["matrix"] = "de"
    return document


def label_token(document, reading, name):
    [token] = [n for n in range(len(document)) if reading_of(document, n, n + 1).strip() == reading]
    corrections.label(document, "language", token, token + 1, name).apply(document)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("in aqna pura", "aqna", "aqua", "in aqua pura"),
        ("in aquapura est", "aquapura", "aqua pura", "in aqua pura est"),
        ("in a qua pura", "a qua", "aqua", "in aqua pura"),
        ("in a\nqna pura", "a\nqna", "aqua", "in aqua pura"),
        ("aqua , pura", "aqua ,", "aqua,", "aqua, pura"),
        ("aqua,pura", "aqua,pura", "aqua, pura", "aqua, pura"),
        ("in in aqua", "in in", "in", "in aqua"),
        ("aqua xx pura", "xx", "", "aqua pura"),
        ("aqua xx, pura", "xx", "", "aqua, pura"),
        ("aqua ,pura", ",", "", "aqua pura"),
        ("ein Biſ-\nſcn Brodt", "Biſ-\nſcn", "Biſſen", "ein Biſ-\nſen Brodt"),
        ("Haus-\nund Hof", "Haus-\nund", "Haus- und", "Haus- und Hof"),
        ("eins zwei\ndrei vier", "eins zwei\ndrei vier", "eins zwo drei vier", "eins zwo\ndrei vier"),
        ("aqna", "aqna", "aq\x00ua\t", "aqua"),
    ],
)
def test_the_text_reads_as_it_was_corrected(text, old, new, expected):
    document = book(text)
    correct(document, old, new)
    assert (corrected(document), document.text) == (expected, text)


def test_only_the_words_that_differ_are_marked():
    document = book("die aqna iſt pnra heute")
    correct(document, document.text, "die aqua iſt pura heute")
    assert [each.text for each in corrections_in(document)] == ["aqua", "pura"]


def test_a_correction_and_an_insertion_leave_other_labels_and_can_be_undone():
    document = label(label(book("mit aqna pura und par hazard"), "aqna pura", "la"), "par hazard", "fr")
    before = state(document)
    done = [correct(document, "aqna", "aqua"), edits.insert(document, 3, "zwar")]
    done[1].apply(document)
    assert corrected(document) == "mit aqua pura und zwar par hazard"
    assert spans_of(corrected_copy(document)) == [("aqua pura", "la"), ("par hazard", "fr")]
    for edit in reversed(done):
        edit.reversed().apply(document)
    assert state(document) == before


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [("undaqua", "und aqua", "aqua"), ("und", "und aqua", "aqua"), ("und", "aqua und", "aqua")],
)
def test_a_new_word_takes_a_label_of_its_own(old, new, word):
    document = book(f"Wein {old} Brodt")
    correct(document, old, new)
    label_token(document, word, "la")
    assert spans_of(corrected_copy(document)) == [(word, "la")]
    assert uncorrected_copy(document).strings() == ["Wein", old, "Brodt"]


def test_a_lent_letter_goes_back_with_its_words_label():
    document = label(book("Wein aqua Brodt"), "aqua", "la")
    correct(document, "aqua", "oder aqua")
    label_token(document, "oder", "")
    assert spans_of(uncorrected_copy(document)) == [("aqua", "la")]


def test_an_inserted_word_keeps_its_label_when_another_joins_it():
    document = book("Wein oder Brodt")
    correct(document, "oder", "oder aqua")
    label_token(document, "aqua", "la")
    correct(document, "oder", "oder aqua und")
    assert spans_of(corrected_copy(document)) == [("aqua", "la")]


@pytest.mark.parametrize(
    ("token", "typed", "before", "expected"),
    [
        (0, "gut", True, "gut Wein, Brodt"),
        (1, "aqua", False, "Wein, aqua Brodt"),
        (0, "gut", False, "Wein gut, Brodt"),
        (2, ".", False, "Wein, Brodt."),
    ],
)
def test_insertions_are_spaced(token, typed, before, expected):
    document = book("Wein, Brodt")
    edits.insert(document, token, typed, before=before).apply(document)
    assert corrected(document) == expected
    assert len(document) == 3 + typed.isalpha()


def test_a_real_hyphen_is_kept_and_let_go():
    document = book("die Nord¬\nsee hier")
    for expected in ("die Nord-see hier", document.text):
        edits.keep_hyphen(document, 1, 2).apply(document)
        assert corrected(document) == expected
    with pytest.raises(UserError, match="hyphenated"):
        edits.keep_hyphen(document, 0, 1)


def test_a_correction_stays_in_its_passage_and_is_short():
    with pytest.raises(UserError, match="one passage"):
        edits.correct(book("eins\n\nzwei"), 0, 2, "drei")
    with pytest.raises(UserError, match="characters"):
        edits.correct(book("wort " * 300), 0, 300, "drei")


def test_cutting_a_corrected_word_does_not_repeat_it():
    document = book("zu maintcniren hier")
    correct(document, "maintcniren", "mainteniren")
    tokens_of(document, "ren")
    assert corrected(document) == "zu mainteniren hier"


def test_an_entry_survives_the_deletion_of_its_first_word():
    document = dictionary("{formlem aqua} {def Wasser}.", "{formlem xx ignis}{def Feuer}.")
    correct(document, "xx", "")
    correct(document, "Wasser", "Waſſer")
    copy = corrected_copy(document)
    assert [copy.text_of(*entry) for entry in copy.entries()] == ["aqua Waſſer.", "ignisFeuer."]
    assert labels(copy)[:3] == [("formlem", "aqua"), ("def", "Waſſer"), ("formlem", "ignis")]
    assert "Waſſer" in preview(document, *document.entries()[0])[1]
    assert "xx" not in preview(document, *document.entries()[1])[1]


@given(changes)
def test_any_corrections_read_as_typed_and_can_be_undone_and_restored(steps):
    document = label(book("𝔄 in aq-\nna, pura et uͤber\nignis.\n\nZwei a qua 12 (b)"), "pura et", "la")
    history = []
    for share, count, typed in steps:
        first, last = selection(document, share, count)
        extent, before = document.extent(first, last), state(document)
        edit = Edit.from_json(edits.correct(document, first, last, typed).to_json())
        edit.apply(document)
        assert one_line(reading_of(document, *document.token_range(*extent))) == typed
        history.append((edit, before))
    source = uncorrected_copy(document)
    assert not is_corrected(source)
    assert (spans_of(source), source.strings()) == ([("pura et", "la")], book(document.text).strings())
    for edit, before in reversed(history):
        edit.reversed().apply(document)
        assert state(document) == before
