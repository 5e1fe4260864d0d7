"""`antiqua forecast` and `antiqua train-forecast`, on invented books."""

import json
import random
import subprocess
import sys

import pytest

from app.cli.main import main
from app.operations.session import Session

TALE = "Das Kind lief in den Wald und weinte leise. "
TREATISE = "Wie der gelehrte Autor in seinem Buche schreibt: "
LATIN = "quod omnes homines natura scire desiderant"


def write_book(path, body, header=""):
    text = f'<text xml:lang="de"><pb n="7"/><p>{body}</p></text>'
    path.write_text(f"<TEI><teiHeader>{header}</teiHeader>{text}</TEI>", encoding="utf-8")
    return str(path)


def forecast(capsys, *arguments):
    assert main(["forecast", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture
def neural():
    for module in ("onnx", "sklearn", "torch"):
        pytest.importorskip(module)


def test_what_the_tagger_finds_is_left_unread(tmp_path, capsys):
    (tmp_path / "with.txt").write_text(f"{TALE}{TREATISE}{LATIN}. {TALE}")
    (tmp_path / "without.txt").write_text(f"{TALE}{TREATISE}. {TALE}")
    results = [forecast(capsys, tmp_path / name) for name in ("with.txt", "without.txt")]
    assert 0 < results[0]["hosts_switching"] == results[1]["hosts_switching"] < 1
    assert {"la", "fr", "grc"} <= set(results[0]["languages"])


def test_misread_greek_is_listed_with_its_page(tmp_path, capsys):
    misread = '<seg xml:lang="de">xzi rov Aoyov Bxlos</seg>'  # so that the tagger leaves it alone
    book = write_book(tmp_path / "a.xml", f"{TALE}Die Griechen nennen es {misread} und meinen die Tiefe.")
    (place,) = forecast(capsys, book)["expected_switches"]
    assert place["page"] == "7"
    assert "rov Aoyov Bxlos" in place["text"]
    assert main(["forecast", book]) == 0
    assert f"page 7: {place['text']}" in capsys.readouterr().out


def test_a_book_that_is_not_german_gets_a_warning(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("It was the evening of a long day, and they were all very tired of it.")
    assert main(["forecast", str(tmp_path / "a.txt")]) == 0
    assert "know only German books. This one is in English" in capsys.readouterr().err


def test_a_folder_is_refused_with_what_to_do(tmp_path, capsys):
    assert main(["forecast", str(tmp_path)]) == 1
    assert "is a folder, but this takes one file" in capsys.readouterr().err


def test_forecasting_needs_no_training_library(tmp_path):
    script = (
        "import sys; from app.cli.main import main; "
        "sys.exit(main(sys.argv[1:]) or bool({'torch', 'sklearn', 'onnx'} & set(sys.modules)))"
    )
    book = write_book(tmp_path / "a.xml", TALE)
    subprocess.run([sys.executable, "-c", script, "forecast", book], check=True, capture_output=True)


def test_retrained_models_are_scored_saved_and_used(tmp_path, capsys, neural):
    (books := tmp_path / "books").mkdir()
    bodies = [TALE * 8, f'{TREATISE}<hi rend="antiqua">{LATIN}</hi>. ' * 4]
    for number in range(10):
        write_book(books / f"{number}.xml", bodies[number % 2])
    write_book(books / "roman.xml", TALE, "<typeDesc><p>Antiqua</p></typeDesc>")
    test = [write_book(tmp_path / f"{number}.xml", body * 2) for number, body in enumerate(bodies)]
    assert main(["train-forecast", str(books), "-o", str(tmp_path / "models"), "--test", *test]) == 0
    printed = capsys.readouterr()
    assert "roman.xml: left out" in printed.err
    assert printed.out.count("The paper's LSTM, ") == 4
    by_book, by_character = (line.split() for line in printed.out.splitlines() if line.startswith("Antiqua"))
    assert float(by_book[3]) == 1
    assert float(by_character[3]) > 0.9
    tale, treatise = (forecast(capsys, books / f"{n}.xml", "--model", tmp_path / "models") for n in (0, 1))
    assert tale["hosts_switching"] < 0.5 < treatise["hosts_switching"]


def test_the_books_of_a_corpus_project_are_all_read(tmp_path, capsys, neural):
    (books := tmp_path / "books").mkdir()
    for number in range(3):
        write_book(books / f"{number}.xml", TALE * (number + 1))
    session = Session.open(books)
    session.close()
    assert main(["train-forecast", str(session.project.path)]) == 1
    assert "different authors or books, not 3" in capsys.readouterr().err


def test_posts_get_the_forecast_by_word(tmp_path, capsys, neural):
    choose = random.Random(0).choices
    posts = [
        "".join(f"{word}\tlang1\n" for word in choose(["we", "go", "home", "now"], k=6))
        + "so\tlang1\n!\tother\n"
        + "".join(f"{word}\tlang2\n" for word in choose(["vamos", "ya", "casa"], k=3))
        for _ in range(900)
    ]
    (tmp_path / "posts.conll").write_text("\n".join(posts))
    assert main(["train-forecast", str(tmp_path / "posts.conll")]) == 0
    heading, _, row = capsys.readouterr().out.strip().splitlines()
    assert "the next word" in heading
    assert float(row.split()[-2]) > 0.9


@pytest.mark.parametrize(("number", "message"), [(2, "at least 5 different"), (10, "nothing to learn")])
def test_a_corpus_that_cannot_teach_is_refused(tmp_path, capsys, neural, number, message):
    for name in range(number):
        write_book(tmp_path / f"{name}.xml", f"{TREATISE}{LATIN}.")
    assert main(["train-forecast", str(tmp_path), "-o", str(tmp_path / "models")]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "models").exists()
