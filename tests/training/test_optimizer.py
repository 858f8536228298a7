import numpy as np
import pytest

from spacy_drop.training.optimizer import make_optimizer

RATE = 1e-3


def moved(name, gradient, start=0.0, **settings):
    optimizer = make_optimizer(RATE, **settings)
    weights = np.full((2, 2), start, dtype="f")
    for _ in range(200):
        weights, _ = optimizer((0, name), weights, np.full((2, 2), gradient, dtype="f"))
    return float(weights[0, 0])


def test_a_word_votes_only_after_real_errors():
    assert moved("score.weight", 1e-5) == pytest.approx(-200 * RATE, rel=0.05)
    assert moved("wording", 0.3) == pytest.approx(-200 * RATE, rel=0.05)
    assert abs(moved("wording", 1e-5)) < RATE


def test_votes_alone_decay():
    assert moved("wording", 0.0, 1.0, wording_decay=5.0) == pytest.approx(np.exp(-1), rel=0.01)
    assert moved("score.weight", 0.0, 1.0, wording_decay=5.0) == 1.0
