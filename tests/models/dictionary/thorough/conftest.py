import pytest

from tests.models.dictionary.thorough.tiny import build_encoder


@pytest.fixture(scope="session")
def encoder_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    build_encoder(folder)
    return folder


@pytest.fixture
def encoder(encoder_files, monkeypatch):
    """The tiny encoder, as the user's own, with a short training."""
    from models.dictionary.thorough import training
    from models.dictionary.thorough.encoder import current_encoder

    monkeypatch.setenv("ANTIQUA_ENCODER", str(encoder_files))
    monkeypatch.setattr(training, "_STEPS_PER_ROUND", 3)
    monkeypatch.setattr(training, "_ROW", 16)
    monkeypatch.setattr(training, "_WARM_UP", 3)
    return current_encoder()
