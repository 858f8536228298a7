"""Decides again from a Doc's record, with another share for the subquestions."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc

from ...extensions import record, write
from ...pipeline.answer import DropAnswer
from ...pipeline.span_qa import SpanReader
from ...decomposition.trees import Decomposition, Node
from ...records import Reasoning

_SUBTRACTION = "difference(number, number)"


def decided(nlp: Language, results: Mapping[str, Any], decomposed_weight: float) -> Reasoning:
    own = cast(DropAnswer, nlp.get_pipe("drop_answer"))
    other = DropAnswer(own.name, own.threshold, own.decline_above, decomposed_weight)
    other.cfg = own.cfg
    return other.decide(results) if "template" in results else Reasoning()


def without_modules(nlp: Language, results: Mapping[str, Any]) -> Reasoning:
    """Unlike a weight of 1, this has no answer for a question that was not decomposed."""
    return decided(nlp, {**results, "spans": [], "program": {"candidates": []}}, 1.0)


def subtracted(nlp: Language, doc: Doc, subquestions: Sequence[str]) -> Reasoning:
    """The paper's system: read two subquestions and subtract, whatever the classifier says."""
    if not subquestions:
        return Reasoning()
    copy = doc.copy()
    operands = tuple(Node("number", question) for question in subquestions)
    tree = Node("difference", record(doc)["question"], operands)
    write(
        copy,
        template={"chances": {_SUBTRACTION: 1.0}},
        subquestions=list(subquestions),
        decomposition=Decomposition(tree, (_SUBTRACTION,)).to_dict(),
    )
    cast(SpanReader, nlp.get_pipe("span_qa")).read_deferred(copy)
    return without_modules(nlp, record(copy))
