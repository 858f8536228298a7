"""The scorer of `drop_answer`, for `nlp.evaluate` and `spacy evaluate`."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from spacy.training import Example

from ..extensions import reasoning_of
from ..metrics.drop import best_scores
from ..records import Reasoning

ANSWERS = "spacy_drop_answers"
"""The key of the accepted answers in a reference Doc's `user_data`. None at all means: decline."""


def score_answers(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    scores = [_scores(example) for example in examples if ANSWERS in example.reference.user_data]
    f1, em = map(fmean, zip(*scores, strict=True)) if scores else (None, None)
    return {"drop_f1": f1, "drop_em": em}


def _scores(example: Example) -> tuple[float, float]:
    parts = (reasoning_of(example.predicted) or Reasoning()).parts
    if not (answers := example.reference.user_data[ANSWERS]):
        return float(not parts), float(not parts)
    scores = best_scores(parts, answers)
    return scores.f1, scores.em
