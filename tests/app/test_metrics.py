"""`antiqua metrics`, on invented files."""

import json

import pytest

from app.cli.main import main

GERMAN = "Der alte Mann ging langsam über die Wiese und sagte zu seinen Kindern"
LATIN = "quod omnes homines natura scire desiderant et nemo sapiens negabit"


def measured(capsys, *paths):
    assert main(["metrics", *map(str, paths), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def write_record(path, text, **span):
    spans = [{"start": 0, "end": 3, "layer": "language", "label": "fr", **span}] if span else []
    path.write_text(json.dumps({"matrix": "de", "text": text, "spans": spans}), encoding="utf-8")
    return path


def test_span_jsonl_is_counted_as_given(tmp_path, capsys):
    result = measured(capsys, write_record(tmp_path / "a.jsonl", f"{GERMAN} {LATIN}"))
    assert result["languages"] == {"de": 23}
    assert (result["m_index"], result["i_index"], result["unreviewed_share"]) == (None, 0, 0)
    assert result["undefined"]["burstiness"] == "there is only one language"


def test_exported_predictions_stay_unreviewed(tmp_path, capsys):
    result = measured(capsys, write_record(tmp_path / "a.jsonl", f"Oui {GERMAN}", origin="predicted"))
    assert (result["unreviewed_share"], result["unreviewed_embedded_share"]) == (1, 1)


def test_a_book_is_tagged_and_keeps_its_own_labels(tmp_path, capsys):
    body = f'<p>{GERMAN}: {LATIN}. {GERMAN} <foreign xml:lang="ell">logos</foreign>.</p>'
    (tmp_path / "a.xml").write_text(f'<TEI><text xml:lang="de">{body}</text></TEI>', encoding="utf-8")
    result = measured(capsys, tmp_path / "a.xml")
    assert result["languages"] == {"de": 26, "la": 10, "grc": 1}
    assert result["unreviewed_embedded_share"] == pytest.approx(10 / 11)


def test_a_folder_is_one_corpus(tmp_path, capsys):
    (tmp_path / "a.conll").write_text("a\tde\nb\tla\nc\tde\n")
    (tmp_path / "b.conll").write_text("a\tde\nb\tde\n")
    result = measured(capsys, tmp_path)
    assert (result["words"], result["i_index"]) == (5, 0.5)
    assert [file["i_index"] for file in result["files"]] == [1, 0]


def test_the_report_for_people_says_what_is_undefined(tmp_path, capsys):
    assert main(["metrics", str(write_record(tmp_path / "a.jsonl", GERMAN))]) == 0
    report = capsys.readouterr().out
    assert "undefined: there is only one language" in report
    assert "German              13 (100.00%)" in report


def test_a_bad_file_gives_no_figures(tmp_path, capsys):
    good = write_record(tmp_path / "a.jsonl", GERMAN)
    assert main(["metrics", str(good), str(tmp_path / "absent.xml")]) == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert "absent.xml: cannot be read" in printed.err
