"""Any labelling at all exports as valid TEI, loses no text, and reads back with its labels and origins."""

from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.dictionary.p5 import write_p5
from corpus_io.dictionary.preview import preview
from corpus_io.dictionary.vocabulary import GROUPING, Grouping
from corpus_io.document import Document, Kind
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin, Runs
from corpus_io.scheme import bundled_scheme
from corpus_io.source import Source
from corpus_io.tokens import SPACE, character_classes
from corpus_io.writers.xml_text import escape
from tests.corpus_io.dictionary.labelled import LEX0_SCHEMA, P5_SCHEMA, jing, reopened

WORDS = ["aqua", "Aqua", "uͤber", "ἀρχή", "𝔄x", "מים", "a", "i", "1", "2", "m", "vo-\nda", "vo¬ \r\nda", "ſ"]
SIGNS = [*".,;()[]|<&\"'-\x01\ufffe", "]]>"]
SPACES = [" "] * 6 + ["", "", "\n", "\n\n", "\f", "\u00a0", "\u200b", "\x0b", "\r\n", "\t", "\u2028"]
LABELS = {
    STRUCTURE: [label.name for label in bundled_scheme("general").labels] + ["", "", "?", 'my <"own">'],
    LANGUAGE: ["", "", "la", "it", "hr", "?", "Old Norse", "x<y"],
    LAYOUT: [""] * 18 + [Layout.ENTRY] * 2 + [Layout.PARAGRAPH, Layout.EXCLUDED, Layout.MARKER],
    GROUPING: [""] * 20 + list(Grouping),
}


@st.composite
def dictionaries(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    tokens = draw(st.lists(st.sampled_from(WORDS + SIGNS) | st.text(min_size=1, max_size=3), max_size=8))
    tokens += random.choice(np.array(WORDS * 2 + SIGNS, object), draw(st.integers(1, 80))).tolist()
    text = "".join(token + SPACES[random.integers(len(SPACES))] for token in tokens)
    document = Document(Source(Path("invented.txt"), b""), text)
    document.settings = {
        "kind": Kind.DICTIONARY,
        "markers": [{"meaning": "lb", "open": "|"}][: len(text) % 2],
    }
    document.cut(random.integers(0, len(text), 3))
    size = len(document)
    for layer, names in LABELS.items():
        # Labels and origins come in runs of their own, so that spans are long and half corrected.
        labels, origins = (
            random.integers(0, choices, size)[np.cumsum(random.random(size) < change).clip(max=size - 1)]
            for choices, change in (
                (len(names), 1 if layer in (LAYOUT, GROUPING) else 0.6),
                (len(Origin), 0.4),
            )
        )
        columns = {"origin": origins, "confidence": random.random(size), "begins": random.random(size) < 0.2}
        document.write(Runs.from_columns(layer, names, document.starts, document.ends, labels, **columns))
    if draw(st.integers(0, 9)):
        document.mark_passages([0], [Layout.ENTRY])
    return document


def visible(text):
    return "".join(np.array([*text], object)[character_classes(text) != SPACE])


def text_of_tokens(document, chosen):
    text = visible("".join(document.strings(chosen)))
    return "".join("\ufffd" if escape(letter) == "\ufffd" else letter for letter in text)


def body_text(xml):
    return visible("".join(etree.fromstring(xml).find(".//{*}body").itertext()))


def by_character(document, layer_name, chosen):
    """For each visible character of the chosen tokens: its label, and how far that is trusted."""
    layer = document.layer(layer_name)
    return [
        (layer.name_at(token), min(max(layer.origin[token], Origin.PREDICTED), Origin.SOURCE), token)
        for token in np.flatnonzero(chosen)
        for _ in visible(document.text_of(token, token + 1))
    ]


def in_entries(document):
    inside = np.zeros(len(document), bool)
    for first, last in document.entries():
        inside[first:last] = True
    return inside


def test_any_labelling_exports_as_valid_tei_with_all_its_text(tmp_path):
    lex0, p5 = [], []

    @given(dictionaries())
    def export(document):
        lex0.append(write_lex0(document))
        p5.append(write_p5(document))
        assert body_text(lex0[-1]) == text_of_tokens(document, ~document.left_out())
        assert body_text(p5[-1]) == text_of_tokens(document, ~document.layer(LAYOUT).has([Layout.MARKER]))

    export()
    assert jing(LEX0_SCHEMA, lex0, tmp_path) == ""
    assert jing(P5_SCHEMA, p5, tmp_path) == ""


@given(dictionaries(), st.sampled_from([write_lex0, write_p5]))
def test_labels_and_their_origins_read_back(document, write):
    kept = in_entries(document) & ~document.left_out()
    if not text_of_tokens(document, kept):
        return
    again = reopened(write(document))
    for layer in (STRUCTURE, LANGUAGE):
        pairs = zip(
            by_character(document, layer, kept), by_character(again, layer, in_entries(again)), strict=True
        )
        for (label, origin, token), (label_again, origin_again, _) in pairs:
            if layer == STRUCTURE or document.is_word[token]:
                assert label_again == label
                assert origin_again == origin or not label


@given(dictionaries())
@settings(max_examples=30)
def test_any_passage_has_a_well_formed_preview(document):
    for first, last in document.passages():
        html, tei = preview(document, first, last)
        etree.fromstring(f"<html>{html}</html>")
        shown = visible("".join(etree.fromstring(f"<body>{tei}</body>").itertext()))
        assert shown == text_of_tokens(document, first + np.flatnonzero(~document.left_out()[first:last]))
