"""Fits the confidence of `drop_answer` to how often its answers are right on tune data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from spacy.language import Language

from ..datasets import Item
from ..extensions import record
from ..pipeline.answer import DropAnswer
from .scoring import answer_all, unguarded

Observed = tuple[Mapping[str, float], bool]
"""What the confidence in an answer is a function of, and whether the answer was right."""
_PRIOR = {"chance": 1.0}
_PENALTY = 5.0
"""Pulls the weights towards `_PRIOR`, so that a rare program's few cases do not rule its own."""


def calibrate(nlp: Language, items: Sequence[Item], processes: int = 1) -> None:
    # In a memory zone, so that the vocabulary does not keep the rows' words.
    with unguarded(nlp), nlp.memory_zone():
        observed = [
            (record(doc)["features"], scored.right)
            for scored, doc in answer_all(nlp, items, processes)
            if "features" in record(doc)
        ]
    if not observed:
        raise ValueError("None of the tune questions got an answer, so there is nothing to fit.")
    component = next(own for _, own in nlp.pipeline if isinstance(own, DropAnswer))
    component.cfg["calibration"] = fitted(observed)


def fitted(observed: Sequence[Observed]) -> dict[str, float]:
    """The weights of a logistic regression."""
    names = sorted({name for row, _ in observed for name in row})
    features = np.array([[row.get(name, 0.0) for name in names] for row, _ in observed])
    right = np.array([float(right) for _, right in observed])
    prior = np.array([_PRIOR.get(name, 0.0) for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        scores, gap = features @ weights, weights - prior
        value = np.logaddexp(0, scores).sum() - scores @ right + _PENALTY * gap @ gap / 2
        return value, features.T @ (expit(scores) - right) + _PENALTY * gap

    weights = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return dict(zip(names, weights.round(4).tolist(), strict=True))
