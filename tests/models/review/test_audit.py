"""The texts and their guesses are invented."""

import json

import numpy as np
import pytest

from corpus_io import corrections
from corpus_io.errors import UserError
from models.review import audit
from models.review.sampling import draw, estimate_total
from tests.guessed import guess
from tests.invented import document_of, label, tei


def guessed_book(text):
    document = document_of(tei(f"<p>{text}</p>"))
    return guess(document, document.text, "", 0.999)


def confirm(document, start, end):
    corrections.confirm(document, "language", *document.token_range(start, end)).apply(document)


def test_units_are_drawn_as_often_as_their_chances_say():
    random, sizes = np.random.default_rng(1), np.array([50.0, 1, 1, 2, 2, 4])
    draws = [draw(sizes, 3, random) for _ in range(2000)]
    assert all(len(set(chosen)) == 3 for chosen, _ in draws)
    expected = np.array([1, 0.2, 0.2, 0.4, 0.4, 0.8])
    assert np.bincount(np.concatenate([chosen for chosen, _ in draws])) / 2000 == pytest.approx(
        expected, abs=0.03
    )
    assert draws[0][1] == pytest.approx(expected[draws[0][0]])


@pytest.mark.parametrize("share", [0.01, 0.05, 0.5])
def test_the_estimate_is_unbiased_and_its_interval_holds_for_clustered_errors(share):
    random = np.random.default_rng(2)
    sizes = random.random(3000) + 0.3
    errors = (random.random(3000) < share * sizes) * random.geometric(0.3, 3000).astype(float)
    samples = [draw(sizes, 100, random) for _ in range(500)]
    values, lows, highs = np.array([estimate_total(errors[chosen], chances) for chosen, chances in samples]).T
    assert values.mean() == pytest.approx(errors.sum(), rel=0.12)
    assert np.mean((lows <= errors.sum()) & (errors.sum() <= highs)) >= 0.9


def test_finding_no_error_does_not_prove_that_there_is_none():
    value, low, high = estimate_total(np.zeros(100), np.full(100, 0.01))
    assert value == low == 0
    assert 300 < high < 800


def test_a_span_that_crosses_two_stretches_counts_once():
    document = guessed_book(f"{'Wort ' * 46}non sequitur ergo sum {'Wort ' * 44}bon mot")
    sample = audit.Population(guess(document, "bon", "fr", 0.9)).sample(10, np.random.default_rng(0))
    assert len(sample.stretches) == 2
    confirm(label(label(document, "non sequitur ergo sum", "la"), "bon mot", "fr"), 0, len(document.text))
    result = audit.result_of(document, sample)
    assert result.wrong == (5 / 96,) * 3
    assert result.missed == (0.5,) * 3


def test_an_audit_ended_early_needs_enough_stretches_and_scales_them_up():
    document = guessed_book("Wort " * 4800)
    sample = audit.Population(document).sample(50, np.random.default_rng(0))
    document.settings[audit.SAMPLE_SETTING] = json.loads(json.dumps(sample))
    for number, stretch in enumerate(sample.stretches[:25]):
        assert (audit.result_of(document, sample) is None) == (number < audit.FEWEST_FOR_A_RESULT)
        first, _ = document.token_range(stretch.start, stretch.end)
        corrections.label(document, "language", first, first + 12, "la").apply(document)
        confirm(document, stretch.start, stretch.end)
    assert audit.result_of(document, audit.open_sample(document)).wrong.value == pytest.approx(0.25)


def test_checked_text_is_never_drawn():
    document = guessed_book("Wort " * 480)
    confirm(document, 0, 1200)
    sample = audit.Population(document).sample(50, np.random.default_rng(0))
    assert min(stretch.start for stretch in sample.stretches) == 1200
    confirm(document, 1200, len(document.text))
    with pytest.raises(UserError, match="nothing is left"):
        audit.Population(document)
