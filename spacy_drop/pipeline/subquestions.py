"""`subq_generator`: rewrites a subtraction question as two single-span questions."""

from collections.abc import Callable
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import registry

from ..extensions import write
from ..mentions import Extent
from ..programs.algorithm1 import ParsedWord, algorithm_1
from ..programs.subquestions import rewrite
from .pointer import pointed
from .source import Source, needed

SUBTRACTION = "difference(number, number)"
_MIN_TEMPLATE_CHANCE = 0.3
_MIN_POINTER_CHANCE = 0.1
"""Pointers are this unsure when the question does not name two things."""

Strategy = Callable[[str, Extent, Extent], tuple[str, str]]


class SubquestionGenerator(Pipe):
    def __init__(self, name: str, strategy: Strategy) -> None:
        self.name, self.strategy = name, strategy

    def __call__(self, doc: Doc) -> Doc:
        if source := Source.of(doc, self.name):
            write(doc, subquestions=self._subquestions(doc, source))
        return doc

    def _subquestions(self, doc: Doc, source: Source) -> list[str]:
        chance = needed(doc, "template", self.name)["chances"].get(SUBTRACTION, 0.0)
        pair = pointed(doc, self.name)
        if chance < _MIN_TEMPLATE_CHANCE or not pair or pair[0].overlaps(pair[1]):
            return []
        if needed(doc, "pointers", self.name)["chance"] < _MIN_POINTER_CHANCE:
            return []
        return list(self.strategy(source.case.asked, *pair))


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


@registry.misc("spacy_drop.Rewrite.v1")
def make_rewrite() -> Strategy:
    return rewrite


@registry.misc("spacy_drop.Algorithm1.v1")
def make_algorithm_1(parser: str = "en_core_web_sm") -> Strategy:
    return Algorithm1(parser)


@Language.factory(
    "subq_generator",
    default_config={"strategy": {"@misc": "spacy_drop.Rewrite.v1"}},
    assigns=["doc._.subquestions"],
)
def make_subquestion_generator(nlp: Language, name: str, strategy: Any) -> SubquestionGenerator:
    return SubquestionGenerator(name, strategy)
