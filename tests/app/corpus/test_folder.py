"""A folder as one project: what happens to its files, and to earlier corrections."""

import shutil
from contextlib import closing

import pytest

from app.operations.corpus.finding import open_corpus
from app.operations.opening import open_document, open_documents
from app.operations.session import Session
from corpus_io import corrections
from corpus_io.errors import UserError
from tests.invented import spans_of, tokens_of
from tests.invented_corpus import tagged, write_book, write_corpus


@pytest.fixture
def folder(tmp_path):
    return write_corpus(tmp_path / "books")


def correct(path, text, label="nl"):
    with closing(Session.open(path)) as session:
        session.apply(
            corrections.label(session.document, "language", *tokens_of(session.document, text), label)
        )
        session.save()


def opened(path):
    with closing(Session.open(path)) as session:
        return session


def names(corpus):
    return [book.path.name for book in corpus.books.values()]


def test_a_folder_resumes_and_takes_in_later_books(folder):
    assert tagged(folder).due() == []
    write_book(folder / "d.xml", "Fink", 1700, "<p>Neu</p>")
    for name in ("a.tagged.xml", ".hidden/e.xml"):
        write_book(folder / name, "Fink", 1700, "<p>Kein Buch</p>")
    corpus, _ = open_corpus(folder)
    assert (names(corpus), corpus.due()) == (["a.xml", "b.xml", "d.xml", "c.xml"], [4])
    assert corpus.notices == ["Added: d.xml."]
    assert corpus.facts[1][:4] == ("Invented a", "Amsel", "1650", 12)


def test_a_moved_folder_and_a_renamed_book_keep_their_corrections(folder, tmp_path):
    tagged(folder)
    correct(folder, "kam")
    moved = folder.rename(tmp_path / "moved")
    (moved / "a.xml").rename(moved / "z.xml")
    session = opened(moved)
    assert (session.document.source.path, session.notices) == (moved / "z.xml", [])
    assert ("kam", "nl") in spans_of(session.document)


def test_corrections_of_a_books_own_project_are_taken_over_once(folder):
    correct(folder / "a.xml", "kam")
    assert "taken over for: a.xml" in opened(folder).notices[0]
    correct(folder / "a.xml.antiqua", "zu")
    opened(folder)
    with closing(Session.open(folder)) as session:
        assert (spans_of(session.document), session.notices) == ([("kam", "nl"), ("zu", "nl")], [])
        assert len(session.project.history(session.book)) == 2


def test_corrections_of_an_older_version_and_of_an_inner_corpus_are_kept(folder):
    correct(folder / "a.xml", "kam")
    correct(folder / "sub", "ging")
    write_book(folder / "a.xml", "Amsel", 1650, "<p>Ganz anders</p>")
    assert "the project's copy is used: a.xml" in opened(folder).notices[0]
    a, _, c = open_documents(folder / "corpus.antiqua")
    assert (spans_of(a), spans_of(c)) == ([("kam", "nl")], [("ging", "nl")])


@pytest.mark.parametrize("part", ["sub", "sub/c.xml"])
def test_part_of_a_corpus_opens_in_that_corpus(folder, part):
    tagged(folder)
    correct(folder / part, "ging")
    assert [path.name for path in folder.rglob("*.antiqua")] == ["corpus.antiqua"]
    assert ("ging", "nl") in spans_of(opened(folder).document)


def test_changed_and_vanished_sources_are_said(folder):
    tagged(folder)
    correct(folder, "kam")
    for name in ("a.xml", "b.xml"):
        write_book(folder / name, "Fink", 1700, "<p>Ganz anders</p>")
    (folder / "sub" / "c.xml").unlink()
    session = opened(folder)
    assert session.corpus.file_states == {1: "File has changed", 3: "File is gone"}
    assert all(
        part in session.notices[0] for part in ("is used: a.xml", "read again: b.xml", "project: c.xml")
    )
    assert ["anders" in each.text for each in open_documents(session.corpus.path)] == [False, True, False]


def test_a_project_carried_away_does_not_take_in_its_new_surroundings(folder, tmp_path):
    tagged(folder)
    write_book(tmp_path / "desk" / "other.xml", "Fink", 1700, "<p>Fremd</p>")
    session = opened(shutil.copy(folder / "corpus.antiqua", tmp_path / "desk" / "copy.antiqua"))
    assert names(session.corpus) == ["a.xml", "b.xml", "c.xml"]


def test_a_project_elsewhere_is_found_again(folder, tmp_path):
    open_corpus(folder, tmp_path / "mine.antiqua")
    assert opened(folder).project.path == tmp_path / "mine.antiqua"


def test_a_bad_file_is_skipped_until_it_is_mended(folder):
    (folder / "0.xml").write_text("<TEI>")
    session = opened(folder)
    assert (session.document.title, "0.xml, line 1" in session.corpus.problems[1]) == ("Invented a", True)
    write_book(folder / "0.xml", "Fink", 1700, "<p>Geheilt</p>")
    assert len(tagged(folder).tables) == 4


def test_a_folder_without_books_gets_no_project(tmp_path):
    with pytest.raises(UserError, match="holds no books"):
        Session.open(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_corpus_is_never_taken_for_its_first_book(folder):
    with pytest.raises(UserError, match="corpus of 3 books"):
        open_document(tagged(folder).path)
