"""Keeps each Doc's workspace, to decide again with another share for the subquestions."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc

from ...decomposition.trees import Decomposition, Node
from ...extensions import reasoning_of, write
from ...pipeline.answer import DropAnswer
from ...pipeline.subanswers import Subanswers
from ...pipeline.weighing import Way, weigh
from ...pipeline.workspace import Workspace, workspace_of
from ...records import Reasoning

_SUBTRACTION = "difference(number, number)"


@dataclass(frozen=True)
class Worked:
    """An answered Doc, with what the components made for it. A refused one has no `work`."""

    doc: Doc
    work: Workspace | None

    @property
    def reasoning(self) -> Reasoning:
        return reasoning_of(self.doc) or Reasoning()


def worked(nlp: Language, pairs: Iterable[tuple[str, str]]) -> Iterator[Worked]:
    """For each (passage, question), lazily and in order."""

    def asking(passage: str, question: str) -> Doc:
        doc = nlp.make_doc(passage)
        write(doc, question=question)
        return doc

    for doc in nlp.pipe((asking(*pair) for pair in pairs), disable=["drop_answer"]):
        work = workspace_of(doc, "papers")
        yield Worked(nlp.get_pipe("drop_answer")(doc), work)


def decided(nlp: Language, one: Worked, decomposed_weight: float) -> Reasoning:
    other = copy(cast(DropAnswer, nlp.get_pipe("drop_answer")))
    other.decomposed_weight = decomposed_weight
    return other.decide(one.doc.copy(), one.work) if one.work else Reasoning()


def without_modules(one: Worked) -> Reasoning:
    """Unlike a weight of 1, this has no answer for a question that was not decomposed."""
    if not (one.work and one.work.choice and one.work.subanswers):
        return Reasoning()
    return _best(one.work.subanswers, dict(one.work.choice.chances))


def subtracted(one: Worked, subquestions: Sequence[str]) -> Reasoning:
    """The paper's system: read two subquestions and subtract, whatever the classifier says."""
    if not (subquestions and one.work and one.work.subanswers):
        return Reasoning()
    operands = tuple(Node("number", question) for question in subquestions)
    tree = Node("difference", one.work.source.problem.asked, operands)
    decomposition = Decomposition(tree, (_SUBTRACTION,), {})
    return _best(
        replace(one.work.subanswers, questions=subquestions, decomposition=decomposition), {}
    )


def _best(subanswers: Subanswers, chances: dict[str, float]) -> Reasoning:
    ways = (Way(chances.get(c.template, 1) * c.outcome.chance, c) for c in subanswers.candidates())
    answers = weigh(ways).answers
    return answers[0].best.reasoning(subanswers.source) if answers else Reasoning()
