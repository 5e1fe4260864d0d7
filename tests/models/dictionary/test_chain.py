import itertools
import tempfile

import numpy as np
import pycrfsuite
import pytest

from models.dictionary.chain import marginals, train_chain


@pytest.fixture
def example():
    generator = np.random.default_rng(0)
    states = generator.integers(3, size=60)
    features = np.array([1 + (states + generator.integers(2, size=60)), 10 + generator.integers(4, size=60)])
    return features.astype(np.uint32), states, np.isin(np.arange(60), [0, 7, 8, 30])


def test_numpy_gives_the_marginals_and_the_path_that_crfsuite_gives(example, tmp_path):
    features, states, opens = example
    chain = train_chain(features, states, opens, 3, "lbfgs", {"c2": 0.1})
    sequences = np.split(np.arange(60), np.flatnonzero(opens)[1:])
    items = [[list(map(str, features[:, token])) for token in tokens] for tokens in sequences]
    trainer = pycrfsuite.Trainer("lbfgs", {"c2": 0.1}, verbose=False)
    for tokens, sequence in zip(sequences, items, strict=True):
        trainer.append(sequence, list(map(str, states[tokens])))
    trainer.train(str(tmp_path / "model"))
    path, expected = [], []
    with pycrfsuite.Tagger().open(str(tmp_path / "model")) as tagger:
        for sequence in items:
            path += map(int, tagger.tag(sequence))
            expected += [[tagger.marginal(state, i) for state in "012"] for i in range(len(sequence))]
    scores = chain.scores(features)
    assert marginals(scores, chain.transitions, opens) == pytest.approx(np.array(expected), abs=1e-3)
    assert marginals(scores, chain.transitions, opens, best_path=True).argmax(axis=1).tolist() == path


def test_cohesion_counts_where_a_state_goes_on():
    generator = np.random.default_rng(1)
    scores, transitions, cohesion = (generator.normal(size=size) for size in ((4, 2), (2, 2), 4))
    expected = np.zeros((4, 2))
    for path in itertools.product(range(2), repeat=4):
        links = enumerate(itertools.pairwise(path), 1)
        total = sum(transitions[a, b] + cohesion[i] * (a == b) for i, (a, b) in links)
        expected[range(4), path] += np.exp(total + scores[range(4), path].sum())
    found = marginals(scores, transitions, np.arange(4) == 0, cohesion=cohesion)
    assert found == pytest.approx(expected / expected.sum(axis=1, keepdims=True), abs=1e-5)


def test_training_works_where_the_temporary_folder_has_an_accent(example, tmp_path, monkeypatch):
    usual = train_chain(*example, 3, "lbfgs", {})
    (tmp_path / "Ljubešić").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Ljubešić"))
    assert np.array_equal(train_chain(*example, 3, "lbfgs", {}).weights, usual.weights)
