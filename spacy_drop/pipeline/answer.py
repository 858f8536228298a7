"""`drop_answer`: picks among the candidates, or declines."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ..extensions import reasoning_of, record, write
from ..metrics.drop import best_scores
from ..records import Reasoning
from .links import Followed, Follower
from .source import needed
from .span_qa import SpanReader
from .storage import Stored
from .weighing import Verdict, confidence, could_change, weigh

ANSWERS = "spacy_drop_answers"
"""The key of the accepted answers in a reference Doc's `user_data`."""
_NOTHING = "No program could be run on this passage."


class DropAnswer(Follower, Stored, Pipe):
    def __init__(
        self, name: str, threshold: float, decline_above: float, decomposed_weight: float
    ) -> None:
        self.name, self.threshold = name, threshold
        self.decline_above, self.decomposed_weight = decline_above, decomposed_weight
        self.cfg = {"calibration": {"chance": 1.0}}
        self.span_qa: SpanReader | None = None

    def follow(self, earlier: Followed) -> None:
        if isinstance(earlier, SpanReader):
            self.span_qa = earlier

    def __call__(self, doc: Doc) -> Doc:
        source = needed(doc, "source", self.name)
        if source is None:
            return doc
        if source["refused"]:
            reasoning = Reasoning(declined=source["refused"])
        else:
            for field in ("template", "spans", "program"):
                needed(doc, field, self.name)
            self._read_if_needed(doc)
            reasoning = self.decide(record(doc))
        write(doc, answer=", ".join(reasoning.parts) or None, reasoning=reasoning.to_dict())
        return doc

    def _read_if_needed(self, doc: Doc) -> None:
        results = record(doc)
        if not results.get("deferred"):
            return
        if could_change(results, self.decomposed_weight, self.decline_above):
            if self.span_qa is None:
                raise ValueError(
                    f"{self.name} needs span_qa to read this Doc's subquestions. Add span_qa "
                    'before it, or set its read_subquestions to "always".'
                )
            self.span_qa.read_deferred(doc)

    def decide(self, results: Mapping[str, Any]) -> Reasoning:
        verdict = weigh(results, self.decomposed_weight)
        if not verdict.answers or (verdict.decline and verdict.decline.chance > self.decline_above):
            return _declined(verdict)
        best = Reasoning.from_dict(verdict.answers[0].best)
        sure = confidence(verdict.features(), self.cfg["calibration"])
        if sure >= self.threshold:
            return replace(best, confidence=sure)
        reason = f"The confidence, {sure:.2f}, is below the threshold of {self.threshold}."
        return Reasoning(confidence=sure, declined=reason, program=best.program, steps=best.steps)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        scores = [
            best_scores(
                (reasoning_of(example.predicted) or Reasoning()).parts,
                example.reference.user_data[ANSWERS],
            )
            for example in examples
            if ANSWERS in example.reference.user_data
        ]
        if not scores:
            return {"drop_f1": None, "drop_em": None}
        return {
            "drop_f1": sum(s.f1 for s in scores) / len(scores),
            "drop_em": sum(s.em for s in scores) / len(scores),
        }


def _declined(verdict: Verdict) -> Reasoning:
    if verdict.decline is None:
        return Reasoning(declined=_NOTHING)
    return replace(Reasoning.from_dict(verdict.decline.best), confidence=0.0)


@Language.factory(
    "drop_answer",
    default_config={"threshold": 0.0, "decline_above": 0.6, "decomposed_weight": 0.2},
    assigns=["doc._.answer", "doc._.reasoning"],
    default_score_weights={"drop_f1": 1.0, "drop_em": 0.0},
)
def make_answer(
    nlp: Language, name: str, threshold: float, decline_above: float, decomposed_weight: float
) -> DropAnswer:
    shares = {
        "threshold": threshold,
        "decline_above": decline_above,
        "decomposed_weight": decomposed_weight,
    }
    for setting, value in shares.items():
        if not 0 <= value <= 1:
            raise ValueError(f"The {setting} of {name} must be from 0 to 1, not {value}.")
    return DropAnswer(name, **shares)
