"""Many books on the command line, and corpus export."""

import csv
import json
import os
import threading

import pytest

from app.cli.main import main
from app.operations import batch
from app.operations.corpus.exporting import export_corpus, preview
from app.operations.exporting import ExportOptions, Format
from app.operations.pool import Failure, on_all_cores
from corpus_io.errors import UserError
from tests.invented_corpus import tagged, write_book, write_corpus

TEI = ExportOptions(Format.TEI)


@pytest.fixture
def folder(tmp_path):
    return write_corpus(tmp_path / "books")


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(batch, "on_all_cores", lambda work, jobs, *_: ((job, work(job)) for job in jobs))


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_crashed_worker_costs_only_its_own_input():
    results = dict(on_all_cores(eval, ["1 + 1", "__import__('os')._exit(9)", "1 / 0", "2 + 2"], jobs=1))
    assert [results["1 + 1"], results["2 + 2"]] == [2, 4]
    assert sorted("stopped" in each.message for each in results.values() if isinstance(each, Failure)) == [
        False,
        True,
    ]


@pytest.mark.usefixtures("in_this_process")
def test_a_second_run_skips_only_what_is_unchanged(folder, tmp_path, capsys):
    def redone(*options):
        assert main(["tag", str(folder), "-o", str(tmp_path / "out"), *options]) == 0
        lines = capsys.readouterr().err.splitlines()
        return [line.rpartition(os.sep)[2] for line in lines if "done earlier" not in line]

    assert (redone(), redone()) == (["a.xml", "b.xml", "c.xml"], [])
    write_book(folder / "a.xml", "Amsel", 1650, "<p>Anders</p>")
    (tmp_path / "out" / "sub" / "c.xml").write_text("spoilt")
    assert redone() == ["a.xml", "c.xml"]
    assert redone("--reviewed-only") == ["a.xml", "b.xml", "c.xml"]
    assert files(tmp_path / "out") == ["a.xml", "b.xml", "sub/c.xml"]


@pytest.mark.usefixtures("in_this_process")
def test_the_command_line_exports_every_book_of_a_corpus(folder, tmp_path, capsys):
    project = str(tagged(folder).path)
    assert main(["export", project, "-o", str(tmp_path / "one.xml")]) == 1
    assert main(["export", project, "-o", str(tmp_path / "out")]) == 0
    assert files(tmp_path / "out") == ["a.xml", "all-spans.csv", "b.xml", "sub/c.xml"]
    assert ">ad hoc</foreign>" in (tmp_path / "out" / "sub" / "c.xml").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "out" / "all-spans.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["file"], row["text"]) for row in rows[3:5]] == [
        ("a.xml", "ſine dubio"),
        ("b.xml", "bon mot"),
    ]
    assert len(rows) == 10
    assert main(["export", str(folder), "-o", str(tmp_path / "bare")]) == 0
    assert "corrections are in corpus.antiqua" in capsys.readouterr().err


@pytest.mark.usefixtures("in_this_process")
def test_a_cancelled_or_misplaced_export_leaves_nothing(folder, tmp_path):
    corpus, stop = tagged(folder), threading.Event()
    before = files(tmp_path)
    for _ in export_corpus(corpus, tmp_path / "out", TEI, stop):
        stop.set()
    for target, cause in ((folder / "out", "inside the corpus"), (tmp_path, "exists already")):
        with pytest.raises(UserError, match=cause):
            next(export_corpus(corpus, target, TEI, stop))
    assert (files(tmp_path), list(tmp_path.iterdir())) == (before, [folder])


def test_metrics_count_every_book_of_a_corpus(folder, capsys):
    assert main(["metrics", str(tagged(folder).path), "--json"]) == 0
    assert [each["year"] for each in json.loads(capsys.readouterr().out)["files"]] == ["1650", "1610", "1790"]


def test_the_preview_shows_the_lines_that_change(folder):
    project = tagged(folder).path
    _, old, new = preview(project, 2, TEI).splitlines()
    assert ("Ein bon mot" in old, 'Ein <foreign xml:lang="la"' in new) == (True, True)
    assert (
        preview(project, 2, ExportOptions(Format.TEI, reviewed_only=True)) == "Nothing changes in this file."
    )
