"""Answers a data file's questions, and scores the answers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..api import answered
from ..datasets import Item, is_subtraction
from ..extensions import reasoning_of
from ..metrics.calibration import calibration_error, confident_half_accuracy
from ..metrics.drop import best_scores
from ..metrics.squad import squad_f1
from ..metrics.strict import strict_match
from ..pipeline.answer import DropAnswer
from ..records import Reasoning


@dataclass(frozen=True)
class Scored:
    item: Item
    reasoning: Reasoning
    f1: float
    em: float
    strict: bool

    @classmethod
    def of(cls, item: Item, reasoning: Reasoning) -> "Scored":
        if not item.answers:
            right = reasoning.declined is not None
            return cls(item, reasoning, float(right), float(right), right)
        scores = best_scores(reasoning.parts, item.answers)
        strict = bool(reasoning.parts) and any(
            strict_match(reasoning.parts, a) for a in item.answers
        )
        return cls(item, reasoning, scores.f1, scores.em, strict)

    @property
    def right(self) -> bool:
        return self.strict

    @property
    def operation(self) -> str:
        """The outermost operation of the program that answered."""
        if self.reasoning.declined or not self.reasoning.program:
            return "declined"
        return (
            "relocate"
            if "(relocate(" in self.reasoning.program
            else self.reasoning.program.split("(")[0]
        )


@contextmanager
def unguarded(nlp: Language) -> Iterator[float]:
    """Answer with no threshold. Gives the one that the pipeline has otherwise."""
    component = next(own for _, own in nlp.pipeline if isinstance(own, DropAnswer))
    threshold, component.threshold = component.threshold, 0.0
    try:
        yield threshold
    finally:
        component.threshold = threshold


def answer_all(
    nlp: Language, items: Sequence[Item], processes: int = 1
) -> Iterator[tuple[Scored, Doc]]:
    """Every question, in order. One that is declined counts as wrong, unless that is right."""
    docs = answered(nlp, ((item.passage, item.question) for item in items), processes)
    for item, doc in zip(tqdm(items, unit="question", mininterval=5), docs, strict=True):
        yield Scored.of(item, reasoning_of(doc) or Reasoning(declined="There is no question.")), doc


def report(scored: Sequence[Scored], tuned_on: frozenset[str] = frozenset()) -> dict[str, Any]:
    """Percentages overall and by group. Calibration leaves out the passages in `tuned_on`."""
    unseen = [s for s in scored if s.item.passage_id not in tuned_on]
    subsets = {
        "all": scored,
        "without tune passages": unseen if len(unseen) < len(scored) else [],
        "subtraction": [s for s in scored if is_subtraction(s.item)],
    }
    figures: dict[str, Any] = {
        "overall": {name: _means(subset) for name, subset in subsets.items() if subset},
        "answer type": _grouped(scored, lambda s: s.item.answer_type),
        "question type": _grouped(scored, lambda s: s.item.tag),
        "program": _grouped(scored, lambda s: s.operation),
    }
    if unseen:
        sure = [0.0 if s.reasoning.declined else s.reasoning.confidence for s in unseen]
        right = [s.em == 1 for s in unseen]
        figures["confidence"] = {
            "calibration error": round(calibration_error(sure, right), 4),
            "EM of the more confident half": round(100 * confident_half_accuracy(sure, right), 2),
        }
    return figures


def mean_squad_f1(scored: Sequence[Scored]) -> float:
    """As a percentage, for `doc._.answer` as one string."""
    scores = (
        squad_f1(", ".join(s.reasoning.parts), map(" ".join, s.item.answers or [()]))
        for s in scored
    )
    return round(100 * fmean(scores), 2)


def _grouped(
    scored: Sequence[Scored], key: Callable[[Scored], str | None]
) -> dict[str, dict[str, float]]:
    groups = defaultdict(list)
    for one in scored:
        if name := key(one):
            groups[name].append(one)
    return {name: _means(groups[name]) for name in sorted(groups, key=lambda n: -len(groups[n]))}


def _means(scored: Sequence[Scored]) -> dict[str, float]:
    means = {
        m: round(100 * fmean(getattr(s, m) for s in scored), 2) for m in ("f1", "em", "strict")
    }
    return {"questions": len(scored), **means}
