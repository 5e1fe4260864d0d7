import numpy as np
import pytest

from corpus_io.errors import UserError
from models.dictionary.evaluation import Experiments
from tests.models.dictionary.invented import document_of, entries, entry, renamed

GOLD = entries(24)


def test_every_labelled_token_is_tested_once():
    result = Experiments([document_of(GOLD[:9]), document_of(GOLD[9:])], folds=3).cross_validate()[
        "structure"
    ]
    confusion = np.array(result.confusion)
    assert confusion.sum() == len(document_of(GOLD))
    assert result.accuracy.tokens == pytest.approx(confusion.trace() / confusion.sum())
    assert result.accuracy.words > 0.9


def test_an_entry_is_never_tested_on_what_it_taught():
    records = [entry([(f"Wald{number}", f"label{number}", f"x-{number}")]) for number in range(4)]
    results = Experiments([document_of(records)]).cross_validate()
    assert [result.accuracy.words for result in results.values()] == [0, 0]


def test_precision_and_recall_follow_the_confusion():
    gold = GOLD[:-1] + renamed(GOLD[-1:], formlem="rare")
    scores = Experiments([document_of(gold)], folds=3).cross_validate()["structure"].scores
    headword, rare = (next(score for score in scores if score.label == name) for name in ("formlem", "rare"))
    assert (rare.count, rare.recall, rare.f1) == (1, 0, 0)
    assert (headword.precision, headword.recall, headword.f1) == pytest.approx((23 / 24, 1, 46 / 47))


def test_the_ablation_has_the_rows_of_the_papers_tables():
    tables = Experiments([document_of(GOLD[:10])], folds=2).ablation()
    assert [len(tables[layer]) for layer in ("language", "structure")] == [11, 15]
    assert tables["language"][5].features == "ltoken prevNtoken nextNtoken N=1..2"
    assert tables["structure"][0].accuracy.words < tables["structure"][-1].accuracy.words


def test_the_learning_curve_rises_and_progress_is_reported():
    reports = []
    curve = Experiments([document_of(GOLD)], folds=2, report=reports.append).learning_curve(shares=(0.1, 1))
    few, many = curve["structure"]
    assert (few.entries, many.entries) == (1, 12)
    assert few.accuracy.words < many.accuracy.words
    assert reports[-1].done == reports[-1].total


def test_one_entry_is_too_few():
    with pytest.raises(UserError, match="two labelled entries"):
        Experiments([document_of(GOLD[:1])])
