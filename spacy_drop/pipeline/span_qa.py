"""`span_qa`: the single-span reader, for the question itself and for its subquestions."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..extensions import record, write
from ..mentions import Extent
from ..ml.squad_reader import HuggingFaceReader
from ..ml.threads import allowed, torch_on
from ..nn.reader import best_spans, span_log_prob
from ..programs.forms import formed
from ..programs.grammar import parse
from ..programs.interpreter import run
from ..programs.lessons import Lesson
from ..programs.subanswers import Spans
from ..programs.templates import Template
from ..programs.values import Phrase, Quantity, Value
from ..text.case import Case, read_case
from .candidates import candidates, quoted
from .decomposed import decomposed, decomposition_in, subanswer
from .head import HeadPipe
from .links import Followed, Follower
from .source import Source, needed
from .subquestions import SubquestionGenerator

Reader = Callable[[str, str], Sequence[tuple[float, tuple[int, int] | None]]]
"""From a question and a passage to spans, by character, with their chances. None is no answer."""
_NUMERIC_ENDS = "0123456789%"
_SHORT_PASSAGE = 400
"""In characters. Below it a pass costs little, so subquestions are read for the user to see."""
_READING, _SURE = 0.3, 0.8
"""The base model is asked if `span` is that likely a program, and the best span no likelier."""
_READER = "reader"
_WHEN = ("always", "when_needed")


class SpanReader(Followed, Follower, HeadPipe):
    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model[Any, Any],
        reader: Reader | None,
        always: bool,
        base_weight: float,
    ) -> None:
        super().__init__(nlp, name, model)
        self.reader, self.always, self.base_weight = reader, always, base_weight
        self.templates: Mapping[str, Template] = {}

    def follow(self, earlier: Followed) -> None:
        if isinstance(earlier, SubquestionGenerator):
            self.templates = earlier.templates

    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        case = source.case
        picks = [(p, _value(span, case) if span else None) for p, span in self._spans(doc)]
        outcomes = formed(run(parse("span"), lambda *_: picks, case), case)
        spans = candidates(outcomes, "span", f"span(find({quoted(case.asked)}))", source)
        if self._can_wait(doc, source):
            return {"spans": spans, "subanswers": [], "decomposed": [], "deferred": True}
        return {"spans": spans, **self._subanswers(doc, source)}

    def _spans(self, doc: Doc) -> Spans:
        """Training on DROP blurs plain reading, so in doubt the base model has a say."""
        sheet, bounds = self.model.predict(([doc], ()))
        layout = sheet.layouts[0]
        spans = best_spans(bounds[0], layout)
        reading = record(doc).get("template", {}).get("chances", {}).get("span", 0.0)
        if not self.base_weight or reading < _READING or spans[0][0] > _SURE:
            return spans
        base = (self.encoder.model.read_plainly(layout.case) + sheet.span_bounds[0]).log_softmax(0)
        return best_spans(bounds[0].lerp(base, self.base_weight).log_softmax(0), layout)

    def read_deferred(self, doc: Doc) -> None:
        """For `drop_answer`, once it knows that the subquestions could change the answer."""
        if source := Source.of(doc, self.name):
            with torch.no_grad(), self.encoder.model.answering():
                write(doc, **self._subanswers(doc, source))

    def _can_wait(self, doc: Doc, source: Source) -> bool:
        if self.always or source.case.passage.end < _SHORT_PASSAGE:
            return False
        decomposition = decomposition_in(record(doc))
        return decomposition is not None and not decomposition.overrides

    def _subanswers(self, doc: Doc, source: Source) -> dict[str, Any]:
        questions = needed(doc, "subquestions", self.name)
        read = [self._read(question, source) for question in questions]
        return {
            "subanswers": [subanswer(q, s, source) for q, s in zip(questions, read, strict=True)],
            "decomposed": decomposed(doc, source, read, self.templates),
            "deferred": False,
        }

    def _read(self, question: str, source: Source) -> Spans:
        """Spans of the passage, whose offsets are the same whatever the question."""
        passage = source.case.passage
        if self.reader:
            with torch_on(allowed()):
                found = self.reader(question, passage.of(source.case.text))
            spans = [(float(p), Extent(*map(int, at)) if at else None) for p, at in found]
        else:
            sheet = self.encoder.encode([read_case(question, source.passage.of(source.text))])
            spans = best_spans(self.model.network(sheet)[0], sheet.layouts[0])
        return [
            (p, span if span and span.start < span.end and passage.holds(span) else None)
            for p, span in sorted(spans, key=lambda pick: -pick[0])
        ] or [(1.0, None)]

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        super().save(folder, exclude)
        if isinstance(self.reader, HuggingFaceReader) and "base" not in exclude:
            self.reader.save(folder / _READER)
            (folder / _READER / "name").write_text(self.reader.name, encoding="utf8")

    def restore(self, folder: Path) -> None:
        super().restore(folder)
        if isinstance(self.reader, HuggingFaceReader):
            # The config may name another model than the one that was saved.
            label = folder / _READER / "name"
            saved = label.is_file() and label.read_text(encoding="utf8") == self.reader.name
            self.reader.load(folder / _READER if saved else None)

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


@Language.factory(
    "span_qa",
    default_config={
        "model": {"@architectures": "spacy_drop.SpanReader.v1"},
        "reader": None,
        "read_subquestions": "when_needed",
        "base_weight": 0.3,
    },
    assigns=["doc._.subanswers"],
)
def make_span_reader(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    reader: Any,
    read_subquestions: str,
    base_weight: float,
) -> SpanReader:
    if not 0 <= base_weight <= 1:
        raise ValueError(f"The base_weight of {name} must be from 0 to 1, not {base_weight}.")
    if read_subquestions not in _WHEN:
        raise ValueError(
            f'The read_subquestions of {name} must be "always" or "when_needed", '
            f"not {read_subquestions!r}."
        )
    if reader is not None and not callable(reader):
        raise TypeError(
            f'The reader of {name} must be like {{"@misc": "spacy_drop.HuggingFaceReader.v1", '
            f'"name": MODEL}}, not {reader!r}.'
        )
    return SpanReader(nlp, name, model, reader, read_subquestions == "always", base_weight)
