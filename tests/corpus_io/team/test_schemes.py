from dataclasses import replace

import pytest

from app.operations.exporting import ExportOptions, Format, render
from app.operations.tagging import apply_prediction
from corpus_io import corrections
from corpus_io.errors import UserError
from corpus_io.runs import Origin, Runs, Span
from corpus_io.scheme import Label, read_scheme, scheme_of, write_scheme
from corpus_io.team.schemes import adopt, with_label, without_label
from tests.guessed import guess
from tests.invented import document_of, label, spans_of, tei


@pytest.fixture
def dictionary():
    """An invented entry."""
    document = document_of("Abend selten veſper ſpät", "invented.txt")
    document.settings["kind"] = "dictionary"
    corrections.start_entry(document, 0).apply(document)
    for text, name in (("Abend", "formlem"), ("selten", "hint"), ("veſper", "def")):
        label(document, text, name, "structure")
    return guess(document, "ſpät", "hint", 0.8, "def", "structure")


def changed(document, name, /, layer="structure", **fields):
    scheme = scheme_of(document)
    old = scheme.find(layer, name)
    edit = adopt(document, with_label(scheme, old, replace(old, **fields)), "Change")
    edit.apply(document)
    return edit


def names(document):
    return [name for _, name in spans_of(document, "structure")]


def test_labels_and_predictions_follow_a_new_name_and_its_undo(dictionary):
    scheme, exported = scheme_of(dictionary), render(dictionary, ExportOptions(Format.LEX0)).data
    edit = changed(dictionary, "hint", name="usage")
    assert names(dictionary) == ["formlem", "usage", "def", "usage"]
    assert not scheme_of(dictionary).find("structure", "hint")
    assert render(dictionary, ExportOptions(Format.LEX0)).data.count(b"<usg") == exported.count(b"<usg") == 2
    apply_prediction(dictionary, Runs.from_spans("structure", [Span(20, 24, "hint", Origin.PREDICTED)]))
    assert names(dictionary)[-1] == "usage"
    edit.reversed().apply(dictionary)
    assert (names(dictionary), scheme_of(dictionary)) == (["formlem", "hint", "def", "hint"], scheme)


def test_merged_labels_keep_their_spans_and_origins(dictionary):
    scheme = scheme_of(dictionary)
    merged = without_label(scheme, scheme.find("structure", "hint"), scheme.find("structure", "def"))
    adopt(dictionary, merged, "Merge").apply(dictionary)
    assert names(dictionary) == ["formlem", "def", "def", "def"]
    assert dictionary.spans("structure").rows["origin"].tolist() == [4, 4, 4, 1]


def test_a_former_name_can_be_used_again(dictionary):
    changed(dictionary, "hint", name="usage")
    adopt(dictionary, with_label(scheme_of(dictionary), None, Label("structure", "hint")), "Add").apply(
        dictionary
    )
    apply_prediction(dictionary, Runs.from_spans("structure", [Span(20, 24, "hint", Origin.PREDICTED)]))
    assert names(dictionary) == ["formlem", "usage", "def", "hint"]


def test_a_key_that_is_taken_is_swapped_and_no_other_changes(dictionary):
    before = {each.name: each.key for each in scheme_of(dictionary).of_layer("structure")}
    changed(dictionary, "hint", key="D")
    after = {each.name: each.key for each in scheme_of(dictionary).of_layer("structure")}
    assert after == before | {"hint": "D", "def": "U"}


@pytest.mark.parametrize("element", ["note", "seg"])
def test_the_tei_mapping_decides_the_element(dictionary, element):
    changed(dictionary, "hint", tei=element)
    assert f">selten</{element}>".encode() in render(dictionary, ExportOptions(Format.LEX0)).data


@pytest.mark.parametrize(
    ("name", "cause"), [("def", "merge them"), ("two words", "no spaces"), ("", "short name")]
)
def test_bad_names_are_refused(dictionary, name, cause):
    with pytest.raises(UserError, match=cause):
        changed(dictionary, "hint", name=name)


def test_a_language_needs_a_code_and_the_main_one_keeps_its_own():
    book = document_of(tei("<p>ad hoc</p>"))
    with pytest.raises(UserError, match="its code"):
        changed(book, "la", "language", name="<la>")
    with pytest.raises(UserError, match="main language"):
        changed(book, "de", "language", name="gmh")


def test_a_shared_file_renames_a_colleagues_labels(dictionary, tmp_path):
    colleague = dictionary.copy()
    changed(dictionary, "hint", name="usage", title='Über "<b>"')
    write_scheme(scheme_of(dictionary), tmp_path / "ours.toml")
    adopt(colleague, read_scheme(tmp_path / "ours.toml"), "Load").apply(colleague)
    assert (scheme_of(colleague), names(colleague)) == (scheme_of(dictionary), names(dictionary))
