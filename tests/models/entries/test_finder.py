import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io.layer import LAYOUT, Layout
from corpus_io.markers import clean_text, marker_runs
from corpus_io.readers import read
from corpus_io.runs import NO_LABEL, Origin, Runs, Span
from models.entries.finder import find_entries
from tests.benchmarks.entries import f1, gold, our_starts
from tests.models.entries.invented import CYRILLIC, entries, opened, wrapped
from tests.shared_data import shared

ENTRIES = entries()
MARKERS = [
    {"meaning": "lb", "open": "|"},
    {"meaning": "la", "open": "{", "close": "}"},
    {"meaning": "entry", "open": "@"},
]


def found(document):
    document.write(find_entries(document), keep_from=Origin.BULK)
    return [" ".join(clean_text(document, *entry).split()) for entry in document.entries()]


def excluded(document):
    return document.strings(document.layer(LAYOUT).has([Layout.EXCLUDED]))


def decide(document, offset, label):
    token = document.token_at(offset)
    document.write(
        Runs.from_spans(LAYOUT, [Span(*document.extent(token, token + 1), label, Origin.CONFIRMED)])
    )


def paged(head, lines_a_page=30):
    lines = "\n".join(wrapped(ENTRIES)).split("\n")
    pages = ["\n".join(lines[first : first + lines_a_page]) for first in range(0, len(lines), lines_a_page)]
    return "\n".join(head(number, page) + page for number, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ENTRIES),
        "\n\n".join(wrapped(ENTRIES)),
        "\n".join(wrapped(ENTRIES)),
        "\r\n".join(wrapped(ENTRIES, 70)),
        "\n".join(wrapped(ENTRIES, initial_indent="\t")),
        "\n".join(wrapped(ENTRIES, subsequent_indent="  ")),
        "\n".join(wrapped(ENTRIES)).replace("\n", "\n\n"),
    ],
    ids=["a line", "blank lines", "no separator", "CRLF", "indent", "hanging", "double-spaced"],
)
def test_entries_are_found_in_any_layout(text):
    document = opened(text)
    assert found(document) == ENTRIES
    assert not excluded(document)


def test_two_alphabets_that_unicode_sorts_otherwise():
    both = entries(letters=CYRILLIC) * 2
    assert found(opened("\n".join(wrapped(both)))) == both


@pytest.mark.parametrize(("lines", "separator"), [(ENTRIES, "\n"), (wrapped(ENTRIES), "\n\n")])
def test_a_plain_layout_needs_no_order(lines, separator):
    shuffled = random.Random(0).sample(lines, len(lines))
    assert found(opened(separator.join(shuffled))) == [" ".join(entry.split()) for entry in shuffled]


@pytest.mark.parametrize(
    "head",
    [
        lambda number, page: f"- {number} -\n",
        lambda number, page: f"{page[:3].upper()} {number} {page[-4:-1].upper()}\n",
        lambda number, page: f"{number}\n\n{page[:3].upper()}\n",
        lambda number, page: "VOCABOLARIO\n",
        lambda number, page: f"\f{page[:2].upper()}-{page[-3:-1].upper()}\n",
    ],
    ids=["number", "guide letters and number", "on two lines", "title", "form feed"],
)
def test_running_heads_are_excluded_also_inside_entries(head):
    assert (
        found(opened(paged(lambda number, page: head(number, "".join(filter(str.isalpha, page)))))) == ENTRIES
    )


def test_a_word_hyphenated_over_a_running_head_closes_up():
    text = paged(lambda number, page: f"PAGE {number}\n").replace("\nPAGE 3\n", " zu-\nPAGE 3\nzu ")
    document = opened(text)
    assert "zu- zu" in " ".join(found(document))
    assert excluded(document)[4:6] == ["PAGE", "3"]


def test_front_matter_and_letter_headings_are_excluded():
    text = "\n".join(wrapped(ENTRIES))
    first_with_d = next(entry for entry in wrapped(ENTRIES) if entry[0] == "D")
    document = opened(
        "THE WORDS\n\nof nowhere.\n\nRagusa, 1785.\n\n" + text.replace(first_with_d, f"D.\n{first_with_d}")
    )
    assert found(document) == ENTRIES
    assert "".join(excluded(document)) == "THEWORDSofnowhere.Ragusa,1785.D."


def test_numbered_senses_are_no_page_numbers():
    senses = "".join(f"\n{number}\n{'lorem ipsum ' * 30}" for number in range(1, 5))
    document = opened("\n\n".join(entry + senses for entry in ENTRIES[:40]))
    assert len(found(document)) == 40
    assert not excluded(document)


def test_corrections_are_kept_and_teach_the_rest():
    derived = (f"{entry}\n+ {entry.split(',')[0]}ro, f. Sub." for entry in wrapped(ENTRIES))
    document = opened("\n".join(derived))
    signs = [offset for offset, character in enumerate(document.text) if character == "+"]
    for label, count in ((NO_LABEL, len(ENTRIES)), (Layout.ENTRY, 2 * len(ENTRIES))):
        for offset in signs[5:100:8]:
            decide(document, offset, label)
        assert len(found(document)) == pytest.approx(count, abs=5)


def test_two_corrections_teach_an_exclusion_and_two_withdraw_it():
    document = opened("\n".join(f"{entry}\n* * *" if len(entry) % 9 == 0 else entry for entry in ENTRIES))
    stars = [offset for offset in range(len(document.text)) if document.text.startswith("* * *", offset)]
    for label, count in ((Layout.EXCLUDED, 3 * len(stars)), (NO_LABEL, 0)):
        for offset in stars[:2]:
            decide(document, offset, label)
        found(document)
        assert len(excluded(document)) == count


def test_marked_breaks_are_lines_and_an_entry_may_open_with_a_marker():
    lines = ["{" + entry.replace(",", "},", 1) for entry in wrapped(ENTRIES)]
    document = opened(" | ".join(lines).replace("\n", " | "))
    document.settings["markers"] = MARKERS
    assert found(document) == ENTRIES
    assert set(document.strings(document.left_out())) == set("{|}")


def test_an_entry_marker_is_obeyed_inside_a_line():
    document = opened("@Zeta, f. Una. @Alfa, m.\nDue. @Mu")
    document.settings["markers"] = MARKERS
    assert found(document) == ["Zeta, f. Una.", "Alfa, m. Due.", "Mu"]


@settings(deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*"AaЖ1 \n\n\f.,-|{}@\0\u0364𝔄", "Ab, m.\n", "-\n"])).map("".join))
def test_any_text_is_covered_and_a_second_run_changes_nothing(text):
    document = opened(text)
    document.settings["markers"] = MARKERS
    runs = find_entries(document)
    document.write(runs, keep_from=Origin.BULK)
    layout = document.layer(LAYOUT)
    assert (layout.origin == Origin.PREDICTED).all()
    assert ((layout.confidence >= 0.5) & (layout.confidence <= 1)).all()
    marked = sum(span.end - span.start for span in marker_runs(document)[0])
    assert len("".join(document.strings(layout.has([Layout.MARKER])))) == marked
    before = layout.cells.copy()
    document.write(find_entries(document), keep_from=Origin.BULK)
    assert np.array_equal(document.layer(LAYOUT).cells, before)


@pytest.mark.parametrize(
    ("name", "file", "least"), [("ruland-1612", ".entries", 0.95), ("vuk-1818", "", 0.97)]
)
def test_real_dictionaries(name, file, least):
    document = read(shared(f"dictionaries/{name}.txt"))
    assert f1(gold(name + file), document.text, our_starts(document)) >= least
