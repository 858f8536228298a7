"""The factory of `drop_answer`, with its settings."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry


@Language.factory(
    "drop_answer",
    default_config={
        "threshold": 0.3,
        "decline_above": 0.6,
        "decomposed_weight": 0.2,
        "composed_weight": 0.7,
        "scorer": {"@scorers": "spacy_drop.AnswerScorer.v1"},
    },
    requires=["doc._.template", "doc._.program"],
    assigns=["doc._.answer", "doc._.reasoning", "doc.spans"],
    default_score_weights={"drop_f1": 1.0, "drop_em": 0.0},
)
def make_answer(
    nlp: Language,
    name: str,
    threshold: float,
    decline_above: float,
    decomposed_weight: float,
    composed_weight: float,
    scorer: Any,
) -> Pipe:
    from ...pipeline.answer import DropAnswer

    shares = {
        "threshold": threshold,
        "decline_above": decline_above,
        "decomposed_weight": decomposed_weight,
        "composed_weight": composed_weight,
    }
    for setting, value in shares.items():
        if not 0 <= value <= 1:
            raise ValueError(f"The {setting} of {name} must be from 0 to 1, not {value}.")
    return DropAnswer(name, scorer, **shares)


@registry.scorers("spacy_drop.AnswerScorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    from ...pipeline.scorer import score_answers

    return score_answers
