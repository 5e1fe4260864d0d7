"""The bundled sequential forecast, on invented text."""

import numpy as np
import pytest

from corpus_io.errors import UserError
from models.forecast.sequence import BLOCK, FILE_NAME, SequenceModel, bundled_sequence_model
from models.forecast.storage import BUNDLED

GERMAN = "Der alte Mann ging langſam uͤber die Wieſe und ſah ſich nach ſeinen Kindern um. "
LATIN = "Quod enim omnes homines natura ſcire deſiderant, id nemo ſapiens negabit. "
TEXT = (GERMAN * 5 + "𝔄 ſagt: " + LATIN) * 4


def forecast(*arguments):
    return bundled_sequence_model().probabilities(*arguments)


def test_latin_is_expected_to_go_on_and_german_is_not():
    chances = forecast(GERMAN + LATIN)
    assert chances[: len(GERMAN)].mean() < 0.1
    assert chances[len(GERMAN) + 15 : -2].mean() > 0.8


@pytest.mark.parametrize("cut", [0, 1, 410, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK - 100])
def test_a_forecast_sees_neither_its_own_character_nor_any_later_one(cut):
    whole = forecast(TEXT)
    other = forecast(TEXT[:cut] + "λ" * (len(TEXT) - cut))
    assert np.array_equal(other[: cut + 1], whole[: cut + 1])
    assert other[cut + 1] != whole[cut + 1]
    assert forecast(TEXT[: cut + 1]) == pytest.approx(whole[: cut + 1], abs=1e-5)


def test_a_range_has_the_values_that_it_has_in_the_whole():
    text = TEXT * 8
    whole = forecast(text)
    assert len(whole) == len(text)
    for start, end in [(0, 1), (700, 900), (BLOCK, 2 * BLOCK), (12_000, 10**6), (5, 5)]:
        assert forecast(text, start, end) == pytest.approx(whole[start:end], abs=1e-5)


def test_a_damaged_or_newer_model_is_explained(tmp_path):
    path = tmp_path / FILE_NAME
    with pytest.raises(UserError, match="cannot be read"):
        SequenceModel.load(tmp_path)
    for damaged in (b"", (BUNDLED / FILE_NAME).read_bytes()[:5000], (BUNDLED / "book.npz").read_bytes()):
        path.write_bytes(damaged)
        with pytest.raises(UserError, match="is damaged"):
            SequenceModel.load(tmp_path)
    np.savez(path, **dict(np.load(BUNDLED / FILE_NAME)) | {"network": np.ones(9, np.uint8)})
    with pytest.raises(UserError, match="is damaged"):
        SequenceModel.load(tmp_path)
    np.savez(path, format=2)
    with pytest.raises(UserError, match="newer Antiqua"):
        SequenceModel.load(tmp_path)
