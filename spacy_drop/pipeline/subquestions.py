"""`subq_generator`: decomposes a question into single-span questions, by a template."""

from collections.abc import Sequence

import spacy
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..decomposition.algorithm1 import ParsedWord, algorithm_1
from ..decomposition.templates import Pair, Strategy, Template, built_in
from ..decomposition.trees import Decomposer
from ..extensions import write
from ..mentions import Extent
from .workspace import Workspace, needed, workspace_of

_MIN_POINTER_CHANCE = 0.1
"""Pointers are this unsure when the question does not name two things."""


class SubquestionGenerator(Pipe):
    def __init__(
        self, name: str, strategy: Strategy, templates: Sequence[Template], max_depth: int
    ) -> None:
        self.name = name
        self.decompose = Decomposer(built_in(strategy), tuple(templates), max_depth)

    def __call__(self, doc: Doc) -> Doc:
        if work := workspace_of(doc, self.name):
            chances = needed(work.choice, "drop_template_classifier", self.name).chances
            found = self.decompose(work.source.problem.asked, chances, _pair(work))
            work.decomposition = found
            write(doc, subquestions=[leaf.question for leaf in found.tree.leaves] if found else [])
        return doc


def _pair(work: Workspace) -> Pair | None:
    """The two things compared, by their offsets in the cleaned question."""
    if not work.options or work.options_chance < _MIN_POINTER_CHANCE:
        return None
    first, second = map(work.source.problem.to_question, work.options)
    return None if first.overlaps(second) else (first, second)


class Algorithm1:
    """The paper's Algorithm 1, over the tags and the dependency parse of a spaCy pipeline."""

    def __init__(self, parser: str) -> None:
        advice = "Run `python -m spacy download en_core_web_sm`, or use spacy_drop.Rewrite.v1."
        try:
            self.nlp = spacy.load(parser)
        except OSError as error:
            raise OSError(
                f"Algorithm 1 needs a parser, and {parser} is not installed. {advice}"
            ) from error
        if not self.nlp("Who won?").has_annotation("DEP"):
            raise ValueError(f"Algorithm 1 needs a parser, and {parser} has none. {advice}")

    def __call__(self, question: str, first: Extent, second: Extent) -> tuple[str, str]:
        doc = self.nlp(question)
        words = [ParsedWord(t.text, bool(t.whitespace_), t.tag_, t.head.i) for t in doc]
        p1, p2, p3, p4 = (
            max(token.i for token in doc if token.idx <= at)
            for at in (first.start, first.end - 1, second.start, second.end - 1)
        )
        return algorithm_1(words, (p1, p2, p3, p4))
