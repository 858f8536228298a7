"""Turns what was read for a Doc's subquestions into subanswers, and candidates for the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ..extensions import record
from ..programs.combining import combine
from ..programs.decomposition import Decomposition
from ..programs.forms import formed
from ..programs.subanswers import Spans, picks
from ..programs.templates import Template
from .candidates import Candidate, candidates, quoted
from .pointer import pointed
from .source import Source


def decomposition_in(results: Mapping[str, Any]) -> Decomposition | None:
    """`results` is a Doc's record."""
    data = results.get("decomposition")
    return Decomposition.from_dict(data) if data else None


def subanswer(question: str, spans: Spans, source: Source) -> dict[str, Any]:
    chance, span = spans[0]
    evidence = span and source.evidence(span)
    answer = evidence and {"start": evidence.start, "end": evidence.end, "text": evidence.text}
    return {"question": question, "answer": answer, "chance": chance}


def decomposed(
    doc: Doc, source: Source, read: Sequence[Spans], registered: Mapping[str, Template]
) -> list[Candidate]:
    """The results of the template's operation, for each program that the subquestions serve."""
    questions, decomposition = record(doc)["subquestions"], decomposition_in(record(doc))
    # Other code may have set subquestions of its own, which fit if there are as many.
    if not decomposition or len(decomposition.tree.leaves) != len(questions):
        return []
    tree, case = decomposition.tree, source.case
    for node in tree.walk():
        if node.registered and node.operation not in registered:
            raise ValueError(
                f"This Doc was decomposed by the template {node.operation}. Add it to the "
                "templates of this pipeline's subq_generator."
            )
    values = [
        picks(read[i], leaf.operation, questions[i], [*questions[:i], *questions[i + 1 :]], case)
        for i, leaf in enumerate(tree.leaves)
    ]
    pair = pointed(doc, "span_qa")
    options = pair and (case.from_question(pair[0]), case.from_question(pair[1]))
    found: list[Candidate] = []
    for program in decomposition.programs:
        shown = replace(tree, operation=program.partition("(")[0]).render(map(quoted, questions))
        outcomes = combine(tree, program, values, registered, case, options)
        outcomes = outcomes if decomposition.overrides else formed(outcomes, case)
        found += candidates(outcomes, program, shown, source)
    return found
