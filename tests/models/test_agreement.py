import pytest

from models.agreement import agreement
from tests.guessed import guess
from tests.invented import document_of, label, tei

WORDS = [f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(50)]


def annotated(*spans):
    document = document_of(tei(f"<p>{' '.join(WORDS)}.</p>"))
    for first, last, name in spans:
        label(document, " ".join(WORDS[first:last]), name)
    return document


def test_kappa_is_cohens():
    """Both say Latin 20 times and neither 15 times: 0.7 observed, and 0.5 by chance."""
    first = annotated((0, 25, "la"), (25, 50, ""))
    second = annotated((0, 20, "la"), (20, 25, ""), (25, 35, "la"), (35, 50, ""))
    found = agreement(first, second, "language")
    assert (found.words, found.observed, found.kappa) == (50, 0.7, pytest.approx(0.4))


def test_spans_match_only_with_the_same_words_and_label():
    first = annotated((0, 50, ""), (0, 2, "la"), (4, 6, "la"), (8, 9, "fr"), (49, 50, "it"))
    second = annotated((0, 50, ""), (0, 2, "la"), (4, 7, "la"), (8, 9, "la"))
    label(second, f"{WORDS[49]}.", "it")
    found = agreement(first, second, "language")
    assert {name: counts.f1 for name, counts in found.by_label.items()} == {"la": 0.4, "fr": 0, "it": 1}
    assert found.spans.f1 == 0.5


def test_only_words_that_both_have_decided_count():
    first, second = annotated((0, 5, "la")), guess(annotated((3, 9, "la")), WORDS[0], "fr", 0.9)
    found = agreement(first, second, "language")
    assert (found.words, found.observed, found.kappa) == (2, 1, None)
    assert agreement(first, annotated((5, 9, "la")), "language") is None
