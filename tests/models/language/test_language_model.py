"""The model file, and the numerical parts under the tagger."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_io.errors import UserError
from corpus_io.tokens import tokenise
from models.language.lexicon import Lexicon
from models.language.model import FORMAT, SHIPPED, Model
from models.language.smoothing import smooth
from models.language.spelling import Spellings
from models.language.stream import Gap, Stream


def test_the_shipped_model_is_small():
    assert SHIPPED.stat().st_size <= 15e6


@pytest.mark.parametrize("kept", [0, 3, 100_000])
def test_a_damaged_model_is_named(tmp_path, kept):
    path = tmp_path / "language.npz"
    path.write_bytes(SHIPPED.read_bytes()[:kept])
    with pytest.raises(UserError, match=r"language\.npz: is damaged"):
        Model(path)


def test_a_newer_model_is_refused(tmp_path):
    np.savez(tmp_path / "language.npz", format=FORMAT + 1)
    with pytest.raises(UserError, match="another version"):
        Model(tmp_path / "language.npz")


@given(st.text("ab.-\n \0ſ𝔄"))
def test_a_stream_holds_each_token_once_and_the_gap_before_it(text):
    starts, ends, _ = tokenise(text)
    stream = Stream.of(text, starts, ends)
    assert [stream.words[word] for word in stream.types] == [
        text[a:b] for a, b in zip(starts, ends, strict=True)
    ]
    assert len(set(stream.words)) == len(stream.words)
    between = [text[a:b] for a, b in zip(ends[:-1], starts[1:], strict=True)]
    assert list(stream.gaps[1:]) == [Gap.LINE if "\n" in gap else Gap(bool(gap)) for gap in between]


def test_old_spellings_share_an_entry_in_the_lexicon():
    keys = Spellings.of(["Cæſar", "cae-\nsar", "uͤber", "ÜBER", "anders"]).keys()
    lexicon = Lexicon.of([(keys[:1], np.array([9])), (keys[2:3], np.array([1]))])
    levels = Lexicon.unpacked(lexicon.packed()).look_up(keys)
    assert levels[:, :2].tolist() == [[3, 0], [3, 0], [0, 1], [0, 1], [0, 0]]


def test_smoothing_matches_a_sum_over_all_paths():
    likelihoods, prior = np.random.default_rng(0).random((6, 2)), np.array([0.8, 0.2])
    redraw = np.array([1, 0.1, 0.3, 1, 0.1, 0.1])
    expected = np.zeros((6, 2))
    for path in map(np.array, itertools.product((0, 1), repeat=6)):
        moves = redraw * prior[path] + (1 - redraw) * (path == np.roll(path, 1))
        expected[range(6), path] += np.prod(moves * likelihoods[range(6), path])
    expected /= expected.sum(axis=1, keepdims=True)
    # Repeated, so that it spans several rows.
    smoothed = smooth(np.tile(likelihoods, (50, 1)), np.tile(redraw, 50), prior)
    assert np.allclose(smoothed, np.tile(expected, (50, 1)), atol=1e-5)
