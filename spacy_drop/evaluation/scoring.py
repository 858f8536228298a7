"""Answers a data file's questions, and scores the answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..api import answered
from ..datasets import Item
from ..extensions import reasoning_of
from ..metrics.drop import Scores, best_scores
from ..metrics.numbers import matches_execution, matches_form
from ..metrics.strict import strict_match
from ..metrics.tatqa import tatqa_scores
from ..pipeline.answer import DropAnswer
from ..records import Reasoning
from ..text.units import asked_scale


@dataclass(frozen=True)
class Scored:
    item: Item
    reasoning: Reasoning
    f1: float
    em: float
    strict: bool
    right: bool
    """The verdict of the item's own metric."""

    @classmethod
    def of(cls, item: Item, reasoning: Reasoning) -> "Scored":
        if not item.answers or not reasoning.parts:
            right = not item.answers and reasoning.declined is not None
            return cls(item, reasoning, float(right), float(right), right, right)
        scores = best_scores(reasoning.parts, item.answers)
        right = strict = any(strict_match(reasoning.parts, form) for form in item.answers)
        if item.metric == "forms":
            right = any(matches_form(reasoning, form) for form in item.answers)
        elif item.metric == "tatqa":
            scale = asked_scale(item.question)
            scores = tatqa_scores(reasoning, item.answers[0], item.scale, scale)
            right = scores.em == 1
        elif item.metric == "finqa":
            right = matches_execution(reasoning, item.answers[0][0])
            scores = Scores(float(right), float(right))
        return cls(item, reasoning, scores.f1, scores.em, strict, right)

    def guarded(self, threshold: float) -> "Scored":
        """As it would be, had the pipeline declined below this confidence."""
        if self.reasoning.declined or self.reasoning.confidence >= threshold:
            return self
        return Scored.of(self.item, Reasoning(declined="The confidence is too low."))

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
