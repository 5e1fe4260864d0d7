"""All texts here are invented."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_io.errors import UserError
from corpus_io.layer import STRUCTURE
from corpus_io.markers import breaks, clean_text, marker_evidence, marker_ranges, marker_runs, parse_markers
from corpus_io.readers.text import read_text
from corpus_io.source import Source
from corpus_io.tokens import unhyphenate

MARKERS = [
    {"meaning": "lb", "open": "|", "close": ""},
    {"meaning": "cb", "open": "||"},
    {"meaning": "pb", "open": "[p.", "close": "]"},
    {"meaning": "la", "open": "_", "close": "_"},
    {"meaning": "citation", "open": "{c", "close": "}"},
    {"meaning": "italic", "open": "{i", "close": "}"},
]


def marked(text):
    document = read_text(Source(Path("a.txt"), b""), text)
    document.settings["markers"] = MARKERS
    for runs in marker_runs(document):
        document.write(runs)
    return document


def cleaned(text):
    document = marked(text)
    return clean_text(document, 0, len(document))


def evidence(text):
    document = marked(text)
    kept = ~document.left_out()
    return dict(zip(document.strings(kept), marker_evidence(document)[kept].tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acqua, _aqua_, vo|da", "Acqua, aqua, voda"),
        ("vo[p. 12]da || bistra", "voda bistra"),
        ("_aqua_ _viva_", "aqua viva"),
        ("{cOvid.} |\nvoda", "Ovid.\nvoda"),
        ("half } a _pair [p. and no end", "half } a _pair [p. and no end"),
        ("|", ""),
    ],
)
def test_markers_are_no_text(text, expected):
    assert cleaned(text) == expected


def test_a_word_hyphenated_at_a_marked_break_closes_up():
    assert unhyphenate(cleaned("vo-||da")) == "voda"


def test_the_innermost_pair_is_the_evidence():
    found = evidence("a {cb _c_ {id} e} f")
    assert found == {"a": "", "b": "citation", "c": "la", "d": "italic", "e": "citation", "f": ""}


def test_a_stray_sign_does_not_turn_later_pairs_inside_out():
    assert evidence("_a b _c_ d _e_") == {"_": "", "a": "", "b": "", "c": "la", "d": "", "e": "la"}


def test_breaks_are_listed_once_each():
    document = marked("a|b |\nc-\nd||e\f[p. 3]")
    found = [(document.text[start:end], kind) for start, end, kind in breaks(document)]
    assert found == [("|", "lb"), ("|", "lb"), ("\n", "lb"), ("||", "cb"), ("\f", "pb"), ("[p. 3]", "pb")]
    assert [span.label for span in document.spans(STRUCTURE)] == ["lb", "lb", "cb", "pb"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("|", "must be a list"),
        ([{"meaning": "lb", "open": 1}], "Marker 1 needs"),
        ([{"meaning": "Latin", "open": "<", "close": ">"}], "neither a language code"),
        ([{"meaning": "lb", "open": ""}], "no opening sign"),
        ([{"meaning": "lb", "open": " |"}], "with a space"),
        ([{"meaning": "la", "open": "<"}], "needs a closing sign"),
        ([*MARKERS, {"meaning": "pb", "open": "|"}], "Marker 7 uses a sign of marker 1"),
    ],
)
def test_a_bad_declaration_is_explained(data, cause):
    with pytest.raises(UserError, match=cause):
        parse_markers(data)


@given(st.lists(st.sampled_from(["a", " ", "\n", "-", "|", "_", "[p.", "]", "{c", "{i", "}"])).map("".join))
def test_every_character_is_text_or_marker(text):
    document = marked(f"a{text}")
    characters = list(document.text)
    for start, end in marker_ranges(document):
        assert all(characters[start:end])
        characters[start:end] = [""] * (end - start)
    assert "".join(clean_text(document, 0, len(document)).split()) == "".join("".join(characters).split())
