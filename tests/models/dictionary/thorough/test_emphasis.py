"""The directions that go with a word's surroundings, on invented vectors."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from models.dictionary.thorough.emphasis import find_emphasis  # noqa: E402
from models.dictionary.thorough.panel import Panel  # noqa: E402

WIDTH, TELLING = 48, 5


def emphasis_from(words):
    """One dimension says which of two places a word stands in, and the others are noise."""
    random = np.random.default_rng(0)
    places = random.integers(2, size=words)
    vectors = random.normal(0, 20, (words, WIDTH))
    vectors[:, TELLING] = 32 * places - 16 + random.normal(0, 12, words)
    panel = Panel.untrained(("a", "b"), np.array([7], np.uint32), np.zeros(WIDTH), np.full(WIDTH, 20))
    return panel, find_emphasis(panel, vectors.astype(np.int8), (places[:, None] + 1).astype(np.uint32))


def test_what_goes_with_the_surroundings_grows_louder():
    _, emphasis = emphasis_from(6000)
    loudness = emphasis.applied(torch.eye(WIDTH)).norm(dim=1).numpy()
    assert loudness[TELLING] > 3
    assert np.delete(loudness, TELLING) == pytest.approx(1, abs=0.1)


def test_a_short_text_changes_nothing():
    assert torch.equal(emphasis_from(500)[1].applied(torch.eye(WIDTH)), torch.eye(WIDTH))


def test_saved_heads_need_no_emphasis():
    panel, emphasis = emphasis_from(6000)
    vectors, features = torch.linspace(-1, 1, 9 * WIDTH).view(9, WIDTH), torch.ones(1, 9, 1, dtype=torch.long)
    for trained, saved in zip(panel.heads, emphasis.built_into(panel).heads, strict=True):
        expected = trained(emphasis.applied(vectors.clone())[None], features)
        assert torch.allclose(saved(vectors[None], features), expected, atol=1e-4)
