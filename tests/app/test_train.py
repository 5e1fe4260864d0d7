import pytest

from app.cli.main import main
from corpus_io.readers import read
from models.dictionary.tagger import load_model
from tests.models.dictionary.invented import accuracy, bare, entries, jsonl, renamed


@pytest.fixture(autouse=True)
def gold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.jsonl").write_text(jsonl(renamed(entries(30), cittrans="equivalent")))
    return tmp_path / "gold.jsonl"


def test_a_trained_model_tags_another_volume(tmp_path):
    tested = renamed(entries(10, seed=1), cittrans="equivalent")
    (tmp_path / "two.jsonl").write_text(jsonl(bare(tested)))
    (tmp_path / "latin.txt").write_text("arbor\nager\n")
    assert (
        main(["train", "gold.jsonl", "-o", "one.model", "--text=two.jsonl", "--word-list=lat=latin.txt"]) == 0
    )
    assert list(load_model(tmp_path / "one.model").lexicon.word_lists) == ["la"]
    assert main(["tag", "two.jsonl", "--as", "dictionary", "--model", "one.model", "-o", "out.jsonl"]) == 0
    assert accuracy(read(tmp_path / "out.jsonl"), tested) > 0.95


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "Wald, m."}', "has no labels"),
        (
            '{"text": "Wald", "spans": [{"start": 0, "end": 9, "layer": "structure", "label": "x"}]}',
            "outside",
        ),
    ],
)
def test_bad_gold_gives_a_message_and_no_model(gold, capsys, content, cause):
    gold.write_text(content)
    assert main(["train", "gold.jsonl", "-o", "one.model"]) == 1
    message = capsys.readouterr().err
    assert "gold.jsonl" in message
    assert cause in message
    assert not gold.with_name("one.model").exists()


def test_the_gold_is_never_overwritten(gold):
    before = gold.read_bytes()
    assert main(["train", "gold.jsonl", "-o", str(gold)]) == 1
    assert gold.read_bytes() == before
