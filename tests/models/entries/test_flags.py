import random

from corpus_io.document import Kind
from corpus_io.layer import STRUCTURE, Layout
from corpus_io.runs import Runs, Span
from models.entries.flags import NO_HEADWORD, OUT_OF_ORDER, flag_entries
from tests.models.entries.invented import CYRILLIC, entries, opened


def dictionary(texts):
    document = opened("\n".join(texts))
    document.settings["kind"] = Kind.DICTIONARY
    starts = [0, *(offset for offset, character in enumerate(document.text) if character == "\n")]
    document.mark_passages(starts, [Layout.ENTRY] * len(starts))
    return document


def flagged(document):
    return {document.text_of(token, token + 1): reason for token, reason in flag_entries(document).items()}


def test_only_an_entry_far_from_its_place_is_flagged():
    texts = entries()
    texts[50], texts[51] = texts[51], texts[50]
    texts.insert(20, "Zucca, f.")
    assert flagged(dictionary(texts)) == {"Zucca": OUT_OF_ORDER}


def test_i_and_j_u_and_v_sort_as_one():
    words = "Hora Iam Janua Ibi Jecur Ignis Tu Vacca Ubi Vel Ulmus Vox Urbs Zona"
    assert not flagged(dictionary(words.split()))


def test_other_orders_raise_no_alarm():
    assert not flagged(dictionary(entries(1000, CYRILLIC)))
    assert not flagged(dictionary(random.Random(0).sample(entries(), 150)))
    assert not flagged(opened("No entries."))


def test_only_a_labelled_entry_can_lack_its_headword():
    document = dictionary(["Alfa uno", "Beta due", "Gamma tre"])
    document.write(Runs.from_spans(STRUCTURE, [Span(0, 4, "formlem"), Span(9, 17, "def")]))
    assert flagged(document) == {"Beta": NO_HEADWORD}
