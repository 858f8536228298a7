"""`span_qa`: the single-span reader, for the question itself and for its subquestions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..mentions import Extent
from ..nn.reader import best_spans, span_log_prob
from ..programs.grammar import parse
from ..programs.interpreter import run
from ..programs.lessons import Lesson
from ..programs.values import Phrase, Quantity, Value
from ..text.case import Case, read_case
from .candidates import candidates, quoted
from .head import HeadPipe
from .source import Source, needed
from .subquestions import SUBTRACTION

Spans = list[tuple[float, Extent | None]]
_NUMERIC_ENDS = "0123456789%"


class SpanReader(HeadPipe):
    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        sheet, bounds = self.model.predict(([doc], ()))
        case = source.case
        picks = [
            (p, _value(span, case) if span else None)
            for p, span in best_spans(bounds[0], sheet.layouts[0])
        ]
        outcomes = run(parse("span"), lambda *_: picks, case)
        subquestions = needed(doc, "subquestions", self.name)
        read = [self._read(question, source) for question in subquestions]
        return {
            "spans": candidates(outcomes, "span", f"span(find({quoted(case.asked)}))", source),
            "subanswers": [
                _subanswer(q, s, source) for q, s in zip(subquestions, read, strict=True)
            ],
            "decomposed": _subtracted(subquestions, read, source) if read else [],
        }

    def _read(self, question: str, source: Source) -> Spans:
        """Spans of the passage, whose offsets are the same whatever the question."""
        case = read_case(question, source.passage.of(source.text))
        sheet = self.encoder.encode([case])
        spans = best_spans(self.model.network(sheet)[0], sheet.layouts[0])
        return [(p, span if span and case.passage.holds(span) else None) for p, span in spans]

    def loss(
        self, docs: Sequence[Doc], lessons: Sequence[Lesson]
    ) -> tuple[Tensor, Callable[[Tensor], None]]:
        (sheet, bounds), backprop = self.model.begin_update((docs, ()))
        sheet.shared["reading"] = bounds
        loss = bounds.new_zeros(())
        for b, lesson in enumerate(lessons):
            # Where `span` is a program for the answer, the module network's loss covers this one.
            if lesson.reading and all(g.program != "span" for g in lesson.groundings):
                loss = loss - 0.5 * span_log_prob(bounds[b], sheet.layouts[b], lesson.reading)
        return loss, backprop


def _value(span: Extent, case: Case) -> Value:
    for mention in case.numbers:
        whole = mention.holds(span) and span.end == mention.end and mention.kind == "amount"
        identifier = re.match(r"0\d", span.of(case.text))
        if whole and not identifier and case.text[span.end - 1] in _NUMERIC_ENDS:
            return Quantity.of(mention)
    return Phrase.of(span, case.text)


def _subanswer(question: str, spans: Spans, source: Source) -> dict[str, Any]:
    chance, span = spans[0]
    evidence = span and source.evidence(span)
    return {"question": question, "answer": vars(evidence) if evidence else None, "chance": chance}


def _subtracted(questions: list[str], read: list[Spans], source: Source) -> list[dict[str, Any]]:
    """The template's operation: the absolute difference of the two partial answers."""
    picks = [_numbers(spans, source.case) for spans in read]
    outcomes = run(parse(SUBTRACTION), lambda _, slot, __: picks[slot], source.case)
    program = "difference({}, {})".format(*(f"number(read({quoted(q)}))" for q in questions))
    return candidates(outcomes, SUBTRACTION, program, source)


def _numbers(spans: Spans, case: Case) -> list[tuple[float, Value | None]]:
    """The amounts in the spans. One with several shares its chance, so other spans can decide."""
    chances: dict[Value | None, float] = defaultdict(float)
    for chance, span in spans:
        inside = [m for m in case.numbers if span and m.overlaps(span)]
        inside = [m for m in inside if m.kind == "amount"] or inside
        for mention in inside:
            chances[Quantity.of(mention)] += chance / len(inside)
        chances[None] += 0.0 if inside else chance
    return [(chance, value) for value, chance in chances.items()]


@Language.factory(
    "span_qa",
    default_config={"model": {"@architectures": "spacy_drop.SpanReader.v1"}},
    assigns=["doc._.subanswers"],
)
def make_span_reader(nlp: Language, name: str, model: Model[Any, Any]) -> SpanReader:
    return SpanReader(nlp, name, model)
