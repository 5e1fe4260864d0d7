import json

import pytest

from app.cli.main import main
from tests.models.dictionary.invented import entries, jsonl


@pytest.fixture
def command(tmp_path):
    (tmp_path / "gold.jsonl").write_text(jsonl(entries(8)))
    return ["evaluate", str(tmp_path / "gold.jsonl"), "--folds", "2", "--recipe", "paper"]


def test_every_experiment_is_printed_as_a_table(command, capsys):
    assert main([*command, "--ablation", "--learning-curve"]) == 0
    printed = capsys.readouterr().out
    for title in ("accuracy 0.", "confusion", "accuracy by feature set", "learning curve"):
        assert f"Structure: {title}" in printed or f"Language: {title}" in printed


def test_json_holds_the_same_figures_as_the_tables(command, capsys):
    main([*command, "--json"])
    report = json.loads(capsys.readouterr().out)
    main(command)
    assert (report["entries"], report["folds"]) == (8, 2)
    words = report["cross_validation"]["structure"]["accuracy"]["words"]
    assert f"Structure: accuracy {words:.4f} on words" in capsys.readouterr().out
