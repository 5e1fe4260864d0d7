import json
import subprocess
import sys

import pytest

import resources
from app.cli.main import main
from corpus_io.errors import UserError
from models.dictionary.tagger import predict, train
from models.dictionary.thorough import location
from tests.models.dictionary.invented import document_of, entries


@pytest.fixture(autouse=True)
def no_encoder(monkeypatch, tmp_path):
    monkeypatch.delenv(location.VARIABLE, raising=False)
    monkeypatch.setattr(location, "_PACKAGES", ())
    monkeypatch.setattr(location, "_downloaded", lambda: None)


def folder_at(path, **config):
    path.mkdir()
    for name in location.FILES:
        (path / name).write_text(json.dumps({"model_type": "xlm-roberta", **config}))
    return path


def test_the_variable_goes_before_the_choice_and_that_before_the_bundle(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "FOLDER", tmp_path)
    assert "--download" in location.readiness().problem
    assert folder_at(tmp_path / "encoder") == location.readiness().folder
    location.choose_folder(folder_at(tmp_path / "mein Köder"))
    assert location.readiness().folder == tmp_path / "mein Köder"
    monkeypatch.setenv(location.VARIABLE, str(folder_at(tmp_path / "lab")))
    assert location.readiness() == (tmp_path / "lab", "", True)


def test_a_folder_without_a_usable_encoder_is_refused_and_not_remembered(tmp_path):
    pickled, damaged = folder_at(tmp_path / "pickled"), folder_at(tmp_path / "damaged")
    (pickled / location.WEIGHTS).rename(pickled / "pytorch_model.bin")
    (damaged / location.CONFIG).write_text("{")
    causes = {
        tmp_path / "gone": "no such folder",
        pickled: "lacks model.safetensors",
        damaged: "config.json: is damaged",
        folder_at(tmp_path / "decoder", model_type="gpt2"): "kind of model",
    }
    for folder, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            location.choose_folder(folder)
    assert "--download" in location.readiness().problem


def test_without_the_extra_quick_serves_and_the_user_is_told(monkeypatch):
    monkeypatch.setattr(location, "_PACKAGES", ("a_package_that_is_absent",))
    assert not location.readiness().has_extra
    results = []
    with pytest.raises(UserError, match="neural"):
        results.extend(predict(document_of(entries(5), recipe="thorough")))
    assert results
    with pytest.raises(UserError, match="neural"):
        train([document_of(entries(5))], "thorough")


def test_asking_for_readiness_loads_no_torch():
    script = "import sys, models.dictionary.tagger as t; t.readiness(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_command_shows_and_chooses(tmp_path, capsys):
    assert main(["encoder"]) == 1
    assert "--download" in capsys.readouterr().err
    assert main(["encoder", "--folder", str(folder_at(tmp_path / "mine"))]) == main(["encoder"]) == 0
    assert capsys.readouterr().out == f"{tmp_path / 'mine'}\n" * 2


def test_a_download_takes_only_data_files_and_explains_a_failure(tmp_path, monkeypatch, capsys):
    hub = pytest.importorskip("huggingface_hub")

    def offline(*_, **__):
        raise OSError("no connection")

    def fetch(name, allow_patterns):
        assert (name, allow_patterns) == (location.DEFAULT_ENCODER, list(location.FILES))
        return str(folder_at(tmp_path / "snapshot"))

    monkeypatch.setattr(hub, "snapshot_download", offline)
    assert main(["encoder", "--download"]) == 1
    assert "could not be downloaded" in capsys.readouterr().err
    monkeypatch.setattr(hub, "snapshot_download", fetch)
    assert main(["encoder", "--download"]) == 0
    assert location.readiness().folder == tmp_path / "snapshot"
