import json
from dataclasses import replace

import numpy as np
import pytest

from corpus_io.errors import UserError
from models.dictionary.tagger import load_model, save_model, train
from tests.models.dictionary.invented import bare, document_of, entries, tagged


@pytest.fixture(scope="module")
def model():
    return train([document_of(entries(20), word_lists={"la": ["arbor"]})])


@pytest.fixture
def path(model, tmp_path):
    save_model(model, tmp_path / "volume1.model")
    return tmp_path / "volume1.model"


def rewrite(path, header=(), **arrays):
    with np.load(path) as old:
        fields = json.loads(old["header"].tobytes()) | dict(header)
        arrays = {**old, **arrays, "header": np.frombuffer(json.dumps(fields).encode(), np.uint8)}
    with path.open("wb") as file:
        np.savez(file, **arrays)


def test_a_loaded_model_labels_another_volume_as_the_original_does(model, path):
    original, loaded = (tagged(bare(entries(10, seed=2)), each) for each in (model, load_model(path)))
    for layer in ("structure", "language"):
        assert np.array_equal(original.layer(layer).cells, loaded.layer(layer).cells)


def test_a_recipes_own_arrays_are_kept(model, path):
    save_model(replace(model, arrays={"head": np.arange(3)}), path)
    assert load_model(path).arrays["head"].tolist() == [0, 1, 2]


def test_a_newer_model_asks_for_an_update(path):
    rewrite(path, {"format": 99})
    with pytest.raises(UserError, match=r"volume1\.model: .*newer"):
        load_model(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("a letter"),
        lambda path: path.write_bytes(path.read_bytes()[:-300]),
        lambda path: path.write_bytes(path.read_bytes()[:3000] + bytes(50) + path.read_bytes()[3050:]),
        lambda path: rewrite(path, {"labels": {"structure": ["one"]}}),
        lambda path: rewrite(path, {"recipe": "other"}),
        lambda path: rewrite(path, **{"structure/weights": np.array([{"pickled": 1}], object)}),
        lambda path: rewrite(path, **{"signs/transitions": np.load(path)["signs/transitions"] * np.nan}),
    ],
)
def test_a_damaged_file_is_named(path, damage):
    damage(path)
    with pytest.raises(UserError, match=r"volume1\.model: .*damaged"):
        load_model(path)
