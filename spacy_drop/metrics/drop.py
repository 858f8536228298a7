"""DROP's exact match and F1 (Dua et al. 2019, section 5), with the official script's quirks.

The quirks are kept so that figures compare with published ones: `-5` is `5`, `$5.7` is `57`, and
`1,234.5` is not `1234.5`. `metrics.strict` has none of them.
"""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment  # type: ignore[import-untyped, unused-ignore]

_SEPARATOR = re.compile("[ -]")
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
_DELETE_PUNCTUATION = str.maketrans("", "", string.punctuation)


@dataclass(frozen=True, slots=True)
class Scores:
    """Exact match and F1, each from 0 to 1."""

    em: float
    f1: float


def drop_scores(predicted: Sequence[str], gold: Sequence[str]) -> Scores:
    """Score the predicted spans against one gold answer. No spans on either side scores 0."""
    if isinstance(predicted, str) or isinstance(gold, str):
        raise TypeError("Expected a sequence of spans but got a str: wrap it in a list.")
    if not predicted or not gold:
        return Scores(em=0.0, f1=0.0)
    ours = [normalise(span) for span in predicted]
    theirs = [normalise(span) for span in gold]
    exact = len(ours) == len(theirs) and set(ours) == set(theirs)
    return Scores(em=float(exact), f1=_aligned_f1(ours, theirs))


def best_scores(predicted: Sequence[str], golds: Sequence[Sequence[str]]) -> Scores:
    """The best EM and the best F1 over the accepted answers. Anything blank scores 0."""
    scores = [
        drop_scores(predicted, gold)
        for gold in golds
        if not _is_blank(predicted) and not _is_blank(gold)
    ]
    return Scores(
        em=max((score.em for score in scores), default=0.0),
        f1=max((score.f1 for score in scores), default=0.0),
    )


def normalise(text: str) -> str:
    """Lower-case, drop articles and punctuation, and spell each number as a float."""
    tokens = (_normalise_token(token) for token in _SEPARATOR.split(text.lower()))
    return " ".join(" ".join(tokens).split())


def _normalise_token(token: str) -> str:
    if not _is_number(token):
        token = token.translate(_DELETE_PUNCTUATION)
    return str(float(token)) if _is_number(token) else _ARTICLE.sub(" ", token)


def _aligned_f1(predicted: Sequence[str], gold: Sequence[str]) -> float:
    """Mean F1 under the best one-to-one pairing of spans. A span left over counts as 0."""
    f1 = np.array([[_span_f1(ours, theirs) for ours in predicted] for theirs in gold])
    rows, columns = linear_sum_assignment(f1, maximize=True)
    paired = np.zeros(max(f1.shape))
    paired[rows] = f1[rows, columns]
    # NumPy's rounding, as in the official script: Python's differs on some ties, such as 0.225.
    return float(np.round(paired.mean(), 2))


def _span_f1(predicted: str, gold: str) -> float:
    ours, theirs = set(predicted.split()), set(gold.split())
    gold_numbers = set(filter(_is_number, theirs))
    if gold_numbers and gold_numbers.isdisjoint(ours):
        return 0.0
    shared = len(ours & theirs)
    precision = shared / len(ours) if ours else 1.0
    recall = shared / len(theirs) if theirs else 1.0
    return 2 * precision * recall / (precision + recall) if precision or recall else 0.0


def _is_number(token: str) -> bool:
    try:
        float(token)
    except ValueError:
        return False
    return True


def _is_blank(spans: Sequence[str]) -> bool:
    return not any(span.strip() for span in spans)
