"""Handing out files, and `antiqua merge`. The annotators are simulated."""

import pytest

from app.cli.main import main
from app.operations.session import Session
from app.operations.tagging import tag_document
from app.operations.team_handing import hand_out
from app.operations.team_merging import read_copy
from corpus_io import corrections
from corpus_io.errors import UserError
from corpus_io.runs import Origin
from corpus_io.team.assignments import assignment_of, share_out
from tests.guessed import guess
from tests.invented import spans_of, tei
from tests.invented_team import Person


@pytest.fixture
def editor(tmp_path):
    return Person.starting(tmp_path).label("de facto", "la")


def handed_out(editor, names=("Anna", "Ben"), overlap=0.2):
    assignments = share_out(editor.document, names, (0, len(editor.document)), overlap, blind=True)
    paths = hand_out(
        read_copy(editor.path, editor.session.book),
        editor.document,
        assignments,
        editor.path.parent / "team",
        "Editor",
    )
    return [Person(Session.open(path), name) for path, name in zip(paths, names, strict=True)]


def run(*arguments):
    return main(["merge", *map(str, arguments[:-1]), "-o", str(arguments[-1])])


def test_the_parts_cover_the_text_in_whole_passages_and_hold_the_work_so_far(editor):
    anna, ben = handed_out(editor)
    first, second = assignment_of(anna.document), assignment_of(ben.document)
    edges = [*first.overlap, *first.part, *second.part]
    assert (edges[0], edges[1], edges[3], edges[5]) == (0, edges[2], edges[4], len(editor.document.text))
    assert editor.document.text[edges[1] :].startswith("Sie las")
    assert anna.checked() == [("de facto", "la")]


def test_without_an_overlap_a_file_opens_at_its_part(editor):
    _, ben = handed_out(editor, overlap=0)
    assert ben.document.text[ben.session.position :].startswith("Das war")


def test_a_blind_overlap_never_shows_or_stores_a_prediction(editor):
    editor.do(corrections.accept_all(guess(editor.document, "ad hoc", "la", 0.9)))
    guess(guess(editor.document, "par hazard", "fr", 0.9), "en passant", "fr", 0.9)
    anna, _ = handed_out(editor)
    assert spans_of(anna.document) == [("de facto", "la"), ("en passant", "fr")]
    tag_document(anna.document)
    anna.session.close()
    document = Session.open(anna.path).document
    origins, end = document.layer("language").origin, document.passage_at(0)[1]
    assert (origins[:end].max(), origins[end]) == (Origin.NONE, Origin.PREDICTED)
    editor.merge(anna)
    assert spans_of(editor.document)[0] == ("ad hoc", "la")
    assert not assignment_of(editor.document)


def test_handing_out_again_replaces_nothing(editor):
    handed_out(editor)
    with pytest.raises(UserError, match="exists already"):
        handed_out(editor, ("Cleo", "Ben"))
    assert not list(editor.path.parent.rglob("*Cleo*"))


def test_the_command_reports_agreement_and_keeps_who_did_what(editor, tmp_path, capsys):
    anna, ben = handed_out(editor)
    anna.label("ad hoc", "la").label("par hazard", "fr").confirm("ad hoc")
    ben.label("ad hoc", "la").label("par hazard", "it").confirm("ad hoc")
    inputs = [person.path.read_bytes() for person in (anna, ben)]
    assert run(anna.path, ben.path, tmp_path / "out.antiqua") == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Anna and Ben language 8 0.7500 0.6364 0.5000" in lines
    assert "Anna and Ben language la 1 1 1 1.0000" in lines
    assert lines[-1] == "Conflicts: 1"
    assert inputs == [person.path.read_bytes() for person in (anna, ben)]

    result = Person(Session.open(tmp_path / "out.antiqua"), "Editor")
    assert (result.conflicts(), assignment_of(result.document)) == (
        [("par hazard", [["Anna"], ["Ben"]])],
        None,
    )
    kept = {(deed.author, deed.made, deed.edit.name) for deed in read_copy(result.path).lineage.standing()}
    assert kept >= {(step.author, step.made, step.name) for step in ben.session.project.history(1)}
    again = result.merge(anna, ben)
    assert not again.has_news
    assert [row[1:4] for row in again.tables[0].rows] == [("language", 8, 0.75)]


def test_the_command_refuses_what_it_cannot_merge(editor, tmp_path, capsys):
    anna, out = editor.copy_for("Anna"), tmp_path / "out.antiqua"
    stranger = Person.starting(tmp_path, content=tei("<p>Anders</p>"), file="other.xml")
    (tmp_path / "shelf").mkdir()
    (tmp_path / "shelf" / "a.xml").write_text(tei("<p>Eins</p>"))
    Session.open(tmp_path / "shelf").close()
    (tmp_path / "broken.antiqua").write_text("no database")
    for arguments, cause in (
        ((editor.path, anna.path, anna.path), "exists already"),
        ((editor.path, anna.path, tmp_path / "out.xml"), "must end in .antiqua"),
        ((editor.path, stranger.path, out), "another text"),
        ((editor.path, tmp_path / "shelf" / "corpus.antiqua", out), "whole folder"),
        ((editor.path, tmp_path / "book.xml", out), "is not a project"),
        ((editor.path, tmp_path / "broken.antiqua", out), "damaged"),
        ((editor.path, tmp_path / "missing.antiqua", out), "cannot be read"),
        ((editor.path, out), "two projects"),
    ):
        assert run(*arguments) == 1
        assert cause in capsys.readouterr().err
    assert not out.exists()


def test_a_book_of_a_corpus_is_handed_out_and_merged_by_itself(editor, tmp_path):
    (tmp_path / "shelf").mkdir()
    (tmp_path / "shelf" / "a.xml").write_text(tei("<p>Eins</p>"))
    (tmp_path / "shelf" / "b.xml").write_bytes(editor.document.source.data.replace(b"Er kam", b"Es kam"))
    Session.open(tmp_path / "shelf").close()
    keeper = Person(Session.open(tmp_path / "shelf" / "b.xml"), "Editor").label("de facto", "la")
    anna, _ = handed_out(keeper)
    keeper.merge(anna.label("ad hoc", "la"))
    assert keeper.session.corpus
    assert keeper.checked() == [("ad hoc", "la"), ("de facto", "la")]
