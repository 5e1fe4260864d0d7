"""`antiqua tag` and `antiqua export`."""

import json
import re
import shutil
import subprocess
import sys
import unicodedata

import pytest

import resources
from app.cli.main import main
from tests.invented import GUESS, tei
from tests.shared_data import shared

SAMPLE = resources.FOLDER / "samples" / "sample-book.xml"


def antiqua(*arguments):
    return main([str(argument) for argument in arguments])


def spans(path):
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    return [(r["text"][s["start"] : s["end"]], s["label"], s["origin"]) for r in records for s in r["spans"]]


def jing(schema, *files):
    if not shutil.which("jing"):
        pytest.skip("jing is not installed")
    return subprocess.run(
        ["jing", shared(f"schemas/{schema}"), *files], capture_output=True, text=True
    ).stdout


def test_a_real_book_gains_only_tags_stays_valid_and_is_stable(tmp_path):
    book, first, second = (
        shared("books/weise_ertznarren_1672.TEI-P5.xml"),
        tmp_path / "1.xml",
        tmp_path / "2.xml",
    )
    assert antiqua("tag", book, "-o", first) == antiqua("tag", first, "-o", second) == 0
    assert first.read_bytes().count(b"<foreign") > 100
    assert re.sub(b"</?foreign[^>]*>", b"", first.read_bytes()) == re.sub(
        b"</?foreign[^>]*>", b"", book.read_bytes()
    )
    assert first.read_bytes() == second.read_bytes()
    assert antiqua("export", second, "-o", tmp_path / "back.jsonl") == 0
    assert {origin for _, label, origin in spans(tmp_path / "back.jsonl") if label == "la"} == {"predicted"}
    assert len(jing("tei_all.rng", first).splitlines()) == len(jing("tei_all.rng", book).splitlines())


def test_every_kind_of_new_tei_is_valid(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Er sagte <laut>: omnia mea mecum porto\nund ging.\n\n\fNeue Seite", "utf-8"
    )
    (tmp_path / "b.jsonl").write_text(
        '{"text": "ja doch", "matrix": "de"}\n{"text": "mais oui", "matrix": "fr"}'
    )
    runs = [(tmp_path / "a.txt", "tei"), (tmp_path / "a.txt", "standoff"), (tmp_path / "b.jsonl", "tei")]
    for number, (source, chosen) in enumerate([*runs, (SAMPLE, "tei"), (SAMPLE, "standoff")]):
        assert antiqua("tag", source, "-o", tmp_path / f"{number}.xml", "--format", chosen) == 0
    assert jing("tei_all.rng", *tmp_path.glob("*.xml")) == ""


def test_existing_labels_stay_unless_markup_is_ignored(tmp_path):
    (tmp_path / "a.xml").write_text(
        tei('<p>Er ging in das <foreign xml:lang="fr">Haus</foreign> hinein.</p>')
    )
    antiqua("tag", tmp_path / "a.xml", "-o", tmp_path / "kept.jsonl")
    antiqua("tag", tmp_path / "a.xml", "-o", tmp_path / "ignored.jsonl", "--ignore-markup")
    assert (spans(tmp_path / "kept.jsonl"), spans(tmp_path / "ignored.jsonl")) == (
        [("Haus", "fr", "source")],
        [],
    )


def test_unreviewed_spans_can_be_left_out(tmp_path):
    (tmp_path / "a.xml").write_text(tei(f'<p>Er <foreign xml:lang="la" {GUESS}>ad hoc</foreign></p>'))
    antiqua("export", tmp_path / "a.xml", "-o", tmp_path / "b.xml", "--reviewed-only")
    assert (tmp_path / "b.xml").read_text() == tei("<p>Er ad hoc</p>")


def test_the_source_is_overwritten_only_when_asked(tmp_path, capsys):
    book = shutil.copy(SAMPLE, tmp_path / "a.xml")
    (tmp_path / "link.xml").symlink_to(book)
    assert antiqua("tag", book, "-o", tmp_path / "link.xml") == 1
    assert "is the source" in capsys.readouterr().err
    assert book.read_bytes() == SAMPLE.read_bytes()
    assert antiqua("tag", book, "-o", book, "--overwrite-source") == 0
    assert b"<foreign" in book.read_bytes()


@pytest.mark.parametrize(
    ("target", "message"),
    [("locked.xml", "is read-only"), ("gone/out.xml", "no such file"), ("out.pdf", "names no format")],
)
def test_a_bad_target_gets_one_message_and_no_output(tmp_path, capsys, target, message):
    (tmp_path / "locked.xml").write_text("mine")
    (tmp_path / "locked.xml").chmod(0o444)
    assert antiqua("export", SAMPLE, "-o", tmp_path / target) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"locked.xml": "mine"}


def test_a_bad_file_among_many_is_reported_and_the_rest_are_written(tmp_path, capsys):
    (tmp_path / "bad.xml").write_text("<TEI>")
    assert antiqua("tag", tmp_path / "bad.xml", SAMPLE, "-o", tmp_path / "out", "--jobs", 2) == 1
    assert "bad.xml, line 1" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "out").glob("*.xml")] == [SAMPLE.name]


def test_tagging_needs_no_utf8_locale_and_loads_neither_torch_nor_qt(tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    script = "import sys; from app.cli.main import main; main(sys.argv[1:]);"
    script += "print({'torch', 'PySide6'} & {*sys.modules})"
    command = [sys.executable, "-c", script, "tag", SAMPLE, "-o", tmp_path / "c.xml"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "set()\n"
    antiqua("tag", SAMPLE, "-o", tmp_path / "utf8.xml")
    assert (tmp_path / "c.xml").read_bytes() == (tmp_path / "utf8.xml").read_bytes()


def test_the_same_text_gets_the_same_labels_however_it_is_saved(tmp_path):
    text = "Der König grüßte und sagte: je suis très fâché de vous\nvoir déjà partir. Dann ging er hinaus.\n"
    variants = {encoding: text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")}
    variants |= {name: text.replace("\n", end).encode() for name, end in (("crlf", "\r\n"), ("cr", "\r"))}
    variants |= {"decomposed": unicodedata.normalize("NFD", text).encode(), "mac": text.encode("mac-roman")}
    found = set()
    for name, data in variants.items():
        (tmp_path / "a.txt").write_bytes(data)
        antiqua(
            "tag", tmp_path / "a.txt", "-o", tmp_path / "a.jsonl", *["--encoding=mac-roman"] * (name == "mac")
        )
        found.add(
            tuple((unicodedata.normalize("NFC", span[0]), span[1]) for span in spans(tmp_path / "a.jsonl"))
        )
    assert found == {(("je suis très fâché de vous\nvoir déjà partir", "fr"),)}


def test_old_german_with_no_other_language_and_a_number_at_its_end_has_no_spans(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Vnd als die Buͤrger ſolches vernahmen/ lieffen ſie zuhauff/ vnd begehrten von jhrem Rath zu wiſſen/ "
        "warumb man das Thor bey hellem Tage verſchloſſen haͤtte. Geſchehen im Jahr 1700",
        "utf-8",
    )
    assert antiqua("tag", tmp_path / "a.txt", "-o", tmp_path / "a.jsonl") == 0
    assert spans(tmp_path / "a.jsonl") == []
