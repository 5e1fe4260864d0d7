"""The texts and their guesses are invented."""

import pytest

from corpus_io import corrections
from corpus_io.document import Kind
from corpus_io.layer import LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin
from models.review.queue import Queue, Reason
from tests.guessed import guess
from tests.invented import document_of, label, tei, tokens_of


def book(*paragraphs):
    document = document_of(tei("".join(f"<p>{text}</p>" for text in paragraphs)))
    return guess(document, document.text, "", 0.999)


def dictionary(*entries):
    document = book(*entries)
    document.settings["kind"] = Kind.DICTIONARY
    document.mark_passages(document.starts[document.passage_bounds[:-1]], [Layout.ENTRY] * len(entries))
    return guess(document, document.text, "def", 1.0, layer=STRUCTURE)


def queued(document):
    return [(document.text[slice(*item.focus)], item.reason) for item in Queue(document)]


def test_a_doubtful_edge_is_read_together_with_its_span():
    document = guess(book("Er kam in medias res dazu."), "medias res", "la", 0.99)
    [item] = Queue(guess(document, "in", "", 0.6, "la"))
    assert document.text[slice(*item.extent)] == "in medias res"
    assert (document.text[slice(*item.focus)], item.reason, item.rival) == ("in", Reason.MISSED, "la")


def test_a_string_that_is_a_span_elsewhere_is_offered_in_matrix_text():
    document = book("Erst ad hoc hier.", "Dann ad hoc da.", "Und ad hoc dort, nicht ad acta.")
    for after in (0, 20):
        guess(document, "ad hoc", "la", 0.99, after=after)
    item = next(iter(Queue(document)))
    assert item.focus[0] == document.text.index("ad hoc dort")
    assert (item.reason, item.rival, item.places) == (Reason.TWO_WAYS, "la", 2)


def test_a_common_word_is_not_doubted_because_of_one_span():
    document = guess(book("die Frau, die Magd, die Kuh", "sine die"), "die", "la", 0.99, after=30)
    assert queued(document) == [("die", Reason.TWO_WAYS)]


def test_a_persons_own_contradiction_is_offered():
    document = label(book("Er rief bravo.", "Sie rief bravo!"), "bravo", "it")
    corrections.label(document, "language", len(document) - 2, len(document) - 1, "fr").apply(document)
    assert queued(document) == [("bravo", Reason.SLIP)] * 2


def test_the_same_doubt_is_not_offered_many_times_in_a_row():
    document = book(*["Da kam Florindo heim."] * 5, "Da kam Rosaura heim.")
    for first, _ in list(document.passages())[:5]:
        guess(document, "Florindo", "it", 0.55, after=int(document.starts[first]))
    guess(document, "Rosaura", "it", 0.6)
    assert [text for text, _ in queued(document)[:3]] == ["Florindo", "Rosaura", "Florindo"]


def test_entries_come_by_doubt_for_each_word_and_checked_ones_never():
    document = dictionary("Aal " + " ".join(f"w{n}" for n in range(40)) + " fish", "Berg hill", "Dach roof")
    guess(document, "fish", "cittrans", 0.5, "def", STRUCTURE)
    guess(document, "hill", "cittrans", 0.8, "def", STRUCTURE)
    corrections.confirm_passage(document, *tokens_of(document, "Dach roof")).apply(document)
    assert queued(document) == [("hill", Reason.DOUBT), ("fish", Reason.DOUBT)]


@pytest.mark.parametrize(
    ("word", "kind", "reason"), [("Berg", Layout.ENTRY, Reason.MAY_NOT_START), ("hill", "", Reason.MAY_START)]
)
def test_a_doubtful_entry_boundary_is_offered(word, kind, reason):
    document = guess(dictionary("Aal eel", "Berg hill"), word, kind, 0.6, layer=LAYOUT)
    assert queued(document)[0] == (word, reason)


@pytest.mark.parametrize("make", [book, dictionary])
@pytest.mark.parametrize("text", ["?!", "Wort"])
def test_text_that_no_model_has_labelled_gives_nothing(make, text):
    document = make(text)
    for name in corrections.layers_of(document):
        document.layer(name).origin[:] = Origin.NONE
    assert not queued(document)
    assert Queue(document).is_complete == (text == "?!")


@pytest.mark.parametrize(("recipe", "reason"), [("quick", Reason.DOUBT), ("thorough", Reason.UNCHECKED)])
def test_a_small_doubt_counts_for_more_from_a_recipe_that_is_too_sure(recipe, reason):
    document = guess(dictionary("Wald silva"), "silva", "cittrans", 0.98, "def", layer=STRUCTURE)
    document.settings["recipe"] = recipe
    assert [item.reason for item in Queue(document)] == [reason]
