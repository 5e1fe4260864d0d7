"""Bulk changes, and the index that must stay true through them."""

import shutil
import tempfile
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.operations.corpus import span_table
from app.operations.corpus.bulk import Verdict
from app.operations.corpus.changing import change, tables_of
from app.operations.corpus.concordance import Needle, Query, find_spans
from app.operations.corpus.counting import count_books
from app.operations.corpus.folded_text import stored_text
from app.operations.corpus.text_search import TextSearch
from app.operations.session import Session
from corpus_io import corrections
from corpus_io.errors import UserError
from corpus_io.project.store import Project
from tests.invented import tokens_of
from tests.invented_corpus import index_by_list, listed, tagged, write_book, write_corpus

REJECT, ACCEPT = Verdict(""), Verdict()


@pytest.fixture
def session(tmp_path):
    tagged(write_corpus(tmp_path))
    with closing(Session.open(tmp_path)) as opened:
        yield opened


def tables(session):
    own = span_table.table_of(session.document, session.book, session.corpus.vocabulary)
    return tables_of(session, own, whole_corpus=True)


def judge(session, text, verdict, *, in_all_text=False, rows=slice(None)):
    query, vocabulary = Query(Needle(text), in_all_text), session.corpus.vocabulary
    if in_all_text:
        text_of = partial(stored_text, session.corpus.path)
        search = TextSearch(query.needle, vocabulary, session.corpus.path)
        *_, (groups, _) = search.run(query, tables(session), text_of, threading.Event())
    else:
        groups = find_spans(query, tables(session), vocabulary)
    outcome = change(session, groups.rows[rows], verdict, tables(session), vocabulary, remember=True)
    session.save()
    return outcome


def in_books(session, text=""):
    """From the books themselves, read afresh."""
    vocabulary = session.corpus.vocabulary
    with closing(Project(session.corpus.path)) as project:
        found = (
            span_table.table_of(project.document(book), book, vocabulary) for book in session.corpus.books
        )
        return [span for table in found for span in listed(table, vocabulary) if text in span[0]]


def in_index(session):
    return [span for table in tables(session).values() for span in listed(table, session.corpus.vocabulary)]


def test_a_rejection_spans_all_books_spares_the_source_and_is_one_step(session):
    before = in_books(session)
    assert judge(session, "florindo", REJECT) == (4, 3, 1, 1)
    assert in_books(session, "Florindo") == [("Florindo", "it", "SOURCE")]
    assert in_index(session) == in_books(session)
    assert session.undo().name == "Reject 4 places, in 3 books"
    assert in_index(session) == in_books(session) == before


def test_unread_places_are_bulk_and_one_read_place_is_confirmed(session):
    judge(session, "ad hoc", ACCEPT)
    assert in_books(session, "ad hoc") == [("ad hoc", "la", "BULK")] * 2
    judge(session, "ad hoc", Verdict("fr", "language", is_read=True), rows=slice(1, 2))
    assert judge(session, "ad hoc", Verdict("it", "language")).spared == 1
    assert in_books(session, "ad hoc") == [("ad hoc", "it", "BULK"), ("ad hoc", "fr", "CONFIRMED")]


def test_untagged_text_is_labelled_unless_a_person_has_seen_it(session):
    session.apply(corrections.confirm_passage(session.document, *session.document.passage_at(0)))
    session.save()
    session.store_state()
    with closing(Session.in_corpus(session.corpus, 2)) as other:
        assert judge(other, "par hazard", Verdict("fr", "language"), in_all_text=True)[:3] == (1, 1, 1)
        assert in_books(other, "hazard") == [("par hazard", "fr", "BULK")]
        assert judge(other, "dubio", Verdict("fr", "language"), in_all_text=True)[:3] == (0, 0, 2)


def test_the_main_language_as_a_label_removes_the_span(session):
    judge(session, "ad hoc", Verdict("de", "language"))
    assert in_books(session, "ad hoc") == []
    assert in_index(session) == in_books(session)


@pytest.mark.parametrize("is_undone_first", [False, True])
def test_a_rejection_holds_for_a_later_book_and_undo_takes_it_back(session, tmp_path, is_undone_first):
    judge(session, "florindo", REJECT)
    if is_undone_first:
        session.undo()
    write_book(tmp_path / "d.xml", "Fink", 1700, "<p>Auch Florindo kam ad hoc.</p>")
    with closing(Session.open(tmp_path)) as later:
        index_by_list(later.corpus)
        if is_undone_first:
            assert len(in_books(later, "Florindo")) == 6
            later.redo()
        assert (len(in_books(later, "Florindo")), len(in_books(later, "ad hoc"))) == (1, 3)
        later.undo()
        index_by_list(later.corpus, [4])
        assert len(in_books(later, "Florindo")) == 6
        assert in_index(later) == in_books(later)


def test_rejecting_part_of_a_group_is_not_remembered(session):
    assert judge(session, "florindo", REJECT, rows=slice(0, 2)).remembered == 0


def test_undo_restores_the_spans_of_a_book_that_was_open_meanwhile(session):
    before = in_books(session)
    judge(session, "florindo", REJECT)
    session.store_state()
    Session.in_corpus(session.corpus, 3).close()
    session.undo()
    assert in_books(session) == before


def test_after_a_kill_the_edited_book_is_due_and_not_listed(session, tmp_path):
    session.apply(corrections.label(session.document, "language", *tokens_of(session.document, "kam"), "nl"))
    session.save()
    with closing(Session.open(tmp_path / "b.xml")) as reopened:
        assert (reopened.corpus.due(), sorted(reopened.corpus.tables)) == ([1], [2, 3])
        index_by_list(reopened.corpus)
        assert ("kam", "nl", "CONFIRMED") in in_index(reopened)


def test_many_changes_keep_the_index_small(session):
    for number in range(40):
        judge(session, "bon mot", Verdict(("fr", "it")[number % 2], "language"))
    assert session.project.database.rows("SELECT count(*) FROM spans WHERE book = 2")[0][0] <= 18
    session.undo()
    assert ("bon mot", "fr", "BULK") in in_index(session)


def test_an_edit_costs_the_same_after_5000_edits_over_200_books(tmp_path):
    """The cost is counted in SQLite's own instructions."""
    for number in range(200):
        write_book(tmp_path / f"{number}.xml", "Fink", 1700, f"<p>Das Buch {number}</p>")
    with closing(Session.open(tmp_path)) as session:
        edit, costs = corrections.label(session.document, "language", 0, 1, "la"), []
        for edits in (200, 4_800):
            with session.project.revising():
                for number in range(edits):
                    session.project.record("Label", "", {number % 200 + 1: edit})
            instructions = []
            session.corpus.sync(session.project)
            session.project.database.connection.set_progress_handler(partial(instructions.append, 0), 10)
            session.apply(edit)
            session.save()
            session.corpus.sync(session.project)
            session.undo()
            costs.append(len(instructions))
    assert costs[1] <= costs[0] * 1.1


def test_counts_follow_a_bulk_change(session):
    def italian():
        return [book.counts.languages.get("it", 0) for book in list(count_books(session.corpus.path))[-1]]

    assert italian() == [2, 2, 1]
    judge(session, "florindo", REJECT)
    assert italian() == [0, 1, 0]
    assert [book.year for book in next(count_books(session.corpus.path))] == ["1650", "1610", "1790"]


def test_another_windows_edit_refuses_a_bulk_change(session, tmp_path):
    with closing(Session.open(tmp_path)) as other:
        judge(other, "bon mot", ACCEPT)
    with pytest.raises(UserError, match="Another window"):
        judge(session, "florindo", REJECT)
    assert len(in_books(session, "Florindo")) == 5


WORDS = st.sampled_from(
    ["Florindo", "ad hoc", "hoc", "par hazard", "sine dubio", "hazard ad hoc", "Nur", "o"]
)
VERDICTS = st.sampled_from([None, "", "la", "fr", "de"]).map(Verdict)
ACTIONS = st.one_of(
    st.tuples(st.just("judge"), WORDS, VERDICTS, st.booleans(), st.none() | st.integers(0, 3)),
    st.tuples(st.just("label"), st.integers(0, 6), st.sampled_from(["", "la", "fr"])),
    st.tuples(st.sampled_from(["undo", "redo"])),
    st.tuples(st.sampled_from(["open", "kill"]), st.integers(1, 3)),
)


def act(session, verb, *details):
    if verb == "judge":
        text, verdict, in_all_text, only = details
        rows = slice(None) if only is None else slice(only, only + 1)
        judge(session, text, verdict._replace(is_read=only is not None), in_all_text=in_all_text, rows=rows)
    elif verb == "label":
        session.apply(corrections.label(session.document, "language", details[0], details[0] + 2, details[1]))
    elif verb in ("open", "kill"):
        session.close() if verb == "open" else session.project.close()
        session = Session.in_corpus(session.corpus, details[0])
    elif getattr(session.project, f"next_{verb}")():
        getattr(session, verb)()
    session.save()
    return session


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return tagged(write_corpus(tmp_path_factory.mktemp("corpus"))).folder


@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(ACTIONS, min_size=4, max_size=10))
def test_the_index_equals_the_books_after_any_history(pristine, actions):
    with tempfile.TemporaryDirectory() as folder:
        session = Session.open(shutil.copytree(pristine, Path(folder, "corpus")))
        before = in_books(session)
        for action in actions:
            session = act(session, *action)
            session.corpus.set_open(session.book)
            index_by_list(session.corpus)
            for book in session.corpus.books.keys() - {session.book}:
                vocabulary = session.corpus.vocabulary
                with closing(Project(session.corpus.path)) as project:
                    true = span_table.table_of(project.document(book), book, vocabulary)
                assert listed(session.corpus.tables[book], vocabulary) == listed(true, vocabulary)
        while session.project.next_undo():
            session.undo()
        index_by_list(session.corpus)
        assert in_index(session) == in_books(session) == before
        session.close()
