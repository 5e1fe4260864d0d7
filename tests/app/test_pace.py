from datetime import UTC, datetime, timedelta

import pytest

from app.operations.pace import MOST_TOKENS_READ, own_pace, pace_of
from corpus_io import corrections
from corpus_io.edit import Edit
from corpus_io.project.store import FIRST_BOOK, Project
from corpus_io.runs import Origin, Runs, Span
from tests.invented import document_of

NOON = datetime(2020, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def document():
    document = document_of("Wort " * 2 * MOST_TOKENS_READ, "invented.txt")
    document.settings["kind"] = "dictionary"
    return document


def at(minutes):
    return NOON + timedelta(minutes=minutes)


def confirming(document, *steps):
    return [
        (at(minutes), corrections.confirm_passage(document, first, last)) for minutes, first, last in steps
    ]


def test_a_token_counts_once_however_many_layers_and_steps_confirm_it(document):
    steps = confirming(document, (0, 0, 10), (1, 10, 15), (2, 10, 40))
    assert pace_of(document, steps) == (30, 2)
    assert pace_of(document, steps).tokens_a_minute == 15


def test_a_pause_is_left_out_with_the_step_that_ends_it(document):
    assert pace_of(document, confirming(document, (0, 0, 10), (1, 10, 20), (60, 20, 90), (61, 90, 100))) == (
        20,
        2,
    )


def test_bulk_changes_are_left_out(document):
    spans = [Span(50, 54, "la", Origin.CONFIRMED), Span(500, 504, "la", Origin.BULK)]
    everywhere = at(1), Edit.planned("Apply", document, [Runs.from_spans("language", spans)])
    first, unread, last = confirming(document, (0, 0, 10), (2, 200, 201 + MOST_TOKENS_READ), (3, 20, 27))
    assert pace_of(document, [first, everywhere, unread, last]) == (7, 1)


def test_under_a_minute_gives_no_pace(document):
    assert pace_of(document, confirming(document, (0, 0, 10), (0.5, 10, 90))).tokens_a_minute is None
    assert pace_of(document, []).tokens_a_minute is None


def test_only_ones_own_steps_that_stand_are_read_from_the_project(document, tmp_path):
    project = Project.create(tmp_path / "invented.antiqua", document.source)
    steps = confirming(document, (0, 0, 10), (1, 10, 60), (2, 60, 70), (3, 70, 99))
    for (made, edit), author in zip(steps, ("me", "another", "me", "me"), strict=True):
        project.record(edit.name, author, {FIRST_BOOK: edit}, made.isoformat())
    project.set_undone(project.next_undo(), True)
    project.close()
    assert own_pace(document, project.path, FIRST_BOOK, "me") == (10, 2)
