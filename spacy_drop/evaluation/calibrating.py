"""Fits the confidence of `drop_answer` to how often its answers are right on tune data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ..datasets import Item
from ..pipeline.answer import DropAnswer
from ..pipeline.weighing import weigh
from ..records import Reasoning
from .scoring import Scored

_PRIOR = {"chance": 1.0}
_PENALTY = 2.0
"""Pulls the weights towards `_PRIOR`, so that a rare program's few cases do not rule its own."""


def calibrate(component: DropAnswer, cases: Sequence[tuple[Item, Mapping[str, Any]]]) -> None:
    """A logistic regression against exact match. Each case is a question and its Doc's record."""
    rows, right = [], []
    for item, results in cases:
        if (
            "template" in results
            and (verdict := weigh(results, component.decomposed_weight)).answers
        ):
            rows.append(verdict.features())
            right.append(Scored.of(item, Reasoning.from_dict(verdict.answers[0].best)).em)
    if not rows:
        raise ValueError("None of the tune questions got an answer, so there is nothing to fit.")
    names = sorted({name for row in rows for name in row})
    features = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    prior = np.array([_PRIOR.get(name, 0.0) for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        scores, gap = features @ weights, weights - prior
        value = np.logaddexp(0, scores).sum() - scores @ right + _PENALTY * gap @ gap / 2
        return value, features.T @ (expit(scores) - right) + _PENALTY * gap

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    component.cfg["calibration"] = dict(zip(names, fitted.round(4).tolist(), strict=True))
