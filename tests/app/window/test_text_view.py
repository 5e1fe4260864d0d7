import json

import pytest

from app.window.text.block import block_range
from app.window.text.display_text import DisplayText
from tests.invented import document_of, tei


@pytest.fixture
def showing(start, tmp_path):
    def show(text):
        (tmp_path / "a.jsonl").write_text(json.dumps({"text": text, "matrix": "de"}))
        return start(tmp_path / "a.jsonl")

    return show


def boxes(user, text):
    offset = user.document.text.index(text)
    return user.window.view.block_at(offset).boxes(offset, offset + len(text))


def test_the_painted_range_is_right_after_a_character_beyond_utf16(showing):
    user = showing("𝔄 sagt ad hoc")
    [box], line = boxes(user, "ad hoc"), user.window.view.block_at(0).lines[0]
    assert (box.left, box.right) == pytest.approx((line.cursorToX(8)[0], line.cursorToX(14)[0]), abs=1.5)


def test_a_span_from_hebrew_into_latin_covers_its_words_and_no_other(showing):
    user = showing("Er schrieb אחד שנים שלשה ad hoc")
    [first], [second], [third] = (boxes(user, word) for word in ("אחד", "שנים", "שלשה"))
    assert third.left < second.left < first.left

    def covers(word):
        return any(
            box.left <= (word.left + word.right) / 2 <= box.right for box in boxes(user, "שנים שלשה ad")
        )

    assert [covers(word) for word in (first, second, third, *boxes(user, "ad"))] == [False, True, True, True]


def test_two_middle_words_of_an_arabic_line_are_one_box(showing):
    user = showing("واحد اثنان ثلاثة أربعة")
    [middle], [first], [last] = (boxes(user, text) for text in ("اثنان ثلاثة", "واحد", "أربعة"))
    assert last.right <= middle.left < middle.right <= first.left


def test_a_label_changes_the_picture_but_never_moves_the_text(showing):
    user = showing("eins zwei drei " * 30)
    before, picture = boxes(user, "drei"), user.window.view.viewport().grab().toImage()
    user.press("L")
    assert boxes(user, "drei") == before
    assert user.window.view.viewport().grab().toImage() != picture


def test_a_huge_passage_is_cut_into_blocks_that_tile_it():
    document = document_of("Ein Wort folgt dem andern. " * 1_000 + "x" * 10_000, "a.txt")
    reached, count = 0, 0
    while reached < len(document.text):
        start, end = block_range(document, reached)
        assert (start, end - start < 6_000) == (reached, True)
        reached, count = end, count + 1
    assert count > 8


def test_hyphenated_words_are_rejoined_unless_lines_are_kept():
    document = document_of(tei("<p>Frucht-<lb/>barkeit im Röhr-<lb/>Kasten<lb/>dort</p>"))
    shown = [DisplayText(document, 0, len(document.text), keep).text for keep in (False, True)]
    assert shown == [
        "Fruchtbarkeit im Röhr-Kasten dort",
        "Frucht-\u2028barkeit im Röhr-\u2028Kasten\u2028dort",
    ]
