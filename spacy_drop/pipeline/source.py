"""From a Doc to its case, and from a case's offsets back to the Doc's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..extensions import record
from ..mentions import Extent
from ..records import Evidence
from ..text.case import Case, read_case

_WRITERS = {
    "source": "drop_reader",
    "encoded": "drop_encoder",
    "template": "drop_template_classifier",
    "pointers": "subtraction_pointer",
    "subquestions": "subq_generator",
    "spans": "span_qa",
    "subanswers": "span_qa",
    "program": "nmn_numeric",
}
_TEXTS: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()


def noted_text(doc: Doc) -> str:
    """`doc.text`, kept for the later components, since it joins the tokens anew each time."""
    text = _TEXTS[doc] = doc.text
    return text


def needed(doc: Doc, field: str, component: str) -> Any:
    """An earlier component's result, or an error that says what the pipeline lacks."""
    results = record(doc)
    if field not in results:
        raise ValueError(
            f"{component} needs the result of {_WRITERS[field]}. Add {_WRITERS[field]} before it, "
            "or add all the components in order with spacy_drop.add_to(nlp)."
        )
    return results[field]


@dataclass(frozen=True)
class Source:
    """A Doc's question and passage."""

    text: str
    question: str
    passage: Extent
    question_start: int | None
    """None if the question was set on the Doc, and so is not in its text."""

    @classmethod
    def of(cls, doc: Doc, component: str) -> "Source | None":
        """None if there is nothing to answer."""
        found = needed(doc, "source", component)
        if not found or found["refused"]:
            return None
        text = _TEXTS.get(doc) or noted_text(doc)
        return cls(text, found["question"], Extent(*found["passage"]), found["start"])

    @cached_property
    def case(self) -> Case:
        return read_case(self.question, self.passage.of(self.text))

    def evidence(self, extent: Extent) -> Evidence | None:
        if extent.start < self.case.question.start:
            at, shift = self.case.cleaned_passage.original(extent), self.passage.start
        elif self.question_start is not None:
            at, shift = self.in_question(extent), self.question_start
        else:
            return None
        start, end = at.start + shift, at.end + shift
        return Evidence(start, end, self.text[start:end])

    def in_question(self, extent: Extent) -> Extent:
        """Offsets in the question as the user wrote it."""
        return self.case.cleaned_question.original(self.case.to_question(extent))
