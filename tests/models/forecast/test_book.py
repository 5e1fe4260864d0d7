"""The book forecast and the expected switches, on invented text."""

from pathlib import Path

import numpy as np
import pytest

from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source
from models.forecast.book import forecast_book
from models.forecast.embedded import set_apart
from models.forecast.expected import expected_switches

TALE = "Das Mädchen lief in den Wald, und als es Abend wurde, weinte es leise und dachte an die Mutter. "
TREATISE = "Es iſt aber von denen Gelehrten/ wie oben im Capitel gemeldet/ dieſe Wurtzel beſchrieben worden. "


def book(body, matrix="de"):
    xml = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text xml:lang="{matrix}"><p>{body}</p></text></TEI>'
    return read_source(Source(Path("book.xml"), xml.encode()))


def roman(text):
    return f'<hi rendition="#aq">{text}</hi>'


def marked(document):
    return "".join(np.where(set_apart(document), list(document.text), "."))


def test_roman_type_and_greek_script_are_embedded_without_the_space_around_them():
    assert marked(book(f"Er {roman('per se ')}und ὁ λόγος da")) == "...per se.....ὁ λόγος..."
    assert marked(book("ὁ λόγος", "grc")) == "......."
    assert marked(book(roman("Ganz in Antiqua"))) == "." * 15


def test_embedded_words_have_no_say():
    plain = forecast_book(book(f"{TALE} {TALE}"))
    embedded = (
        f'{roman("ad hoc")} {roman("mainteni")}ren λόγος <foreign xml:lang="fr">tout de suite</foreign>'
    )
    assert forecast_book(book(f"{TALE} {embedded} {TALE}")) == plain


def test_an_old_treatise_is_likelier_to_switch_than_a_tale():
    tale, treatise = forecast_book(book(TALE * 150)), forecast_book(book(TREATISE * 150))
    assert 0 <= tale.hosts_switching < treatise.hosts_switching <= 1
    assert next(iter(treatise.languages)) == "la"
    assert not tale.warnings


def test_words_that_read_as_if_others_were_missing_raise_the_chance():
    whole = "Er nennt die Wurzel und den Saft in dem Buche von der Kraft. "
    broken = "Er nennt die und den in dem von der Wurzel Saft Buche Kraft. "
    chances = [forecast_book(book(TALE * 100 + part * 10)).hosts_switching for part in (whole, broken)]
    assert chances[0] < chances[1]


def test_short_and_foreign_books_get_a_warning():
    language, length = forecast_book(book("It was a dark night.", "en")).warnings
    assert "only German books. This one is in English" in language
    assert "whole books" in length


def test_a_book_without_matrix_words_is_refused():
    with pytest.raises(UserError, match=r"book\.xml: has no words in its matrix language"):
        forecast_book(book("λόγος 12"))


def test_expected_switches_are_the_likely_words_that_nobody_has_tagged_or_settled():
    document = book("Das Bxlos, kai und ergo und Plato und x und Tis")
    chances = np.zeros(len(document.text), np.float32)
    for part, chance in [("Bxlos, kai", 0.75), ("ergo und", 1), ("Plato", 1), (" x ", 1), ("Tis", 1)]:
        chances[document.text.index(part) :][: len(part)] = chance
    labels = [Span(19, 23, "la", Origin.PREDICTED), Span(28, 33, "", Origin.CONFIRMED)]
    document.write(Runs.from_spans(LANGUAGE, labels))
    assert expected_switches(document, chances, 0.5) == [(44, 47, 1), (4, 14, 0.75)]
    assert expected_switches(document, chances[4:13], 0.5, start=4) == [(4, 9, 0.75)]
    assert expected_switches(document, chances[:0], 0.5) == []
