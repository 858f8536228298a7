"""`drop_reader`: finds the question and the passage, and refuses what is past the limits."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .. import extensions
from ..mentions import Extent
from ..text.case import read_case
from ..text.question import split
from .source import noted_text

MAX_PASSAGE, MAX_QUESTION = 200_000, 1_000


class DropReader(Pipe):
    def __init__(
        self, name: str, max_passage: int, max_question: int, names: dict[str, str]
    ) -> None:
        self.name, self.max_passage, self.max_question = name, max_passage, max_question
        extensions.register_extensions(names)

    def __call__(self, doc: Doc) -> Doc:
        extensions.start_over(doc)
        extensions.write(doc, source=self._source(doc))
        return doc

    def _source(self, doc: Doc) -> dict[str, Any] | None:
        text, question, start = noted_text(doc), extensions.record(doc).get("question"), None
        if question is not None:
            passage = Extent(0, len(text))
        elif found := split(text):
            question, passage, start = found.question.of(text), found.passage, found.question.start
        else:
            return None
        return {
            "question": question,
            "start": start,
            "passage": [passage.start, passage.end],
            "refused": self._refusal(question, passage.of(text)),
        }

    def _refusal(self, question: str, passage: str) -> str | None:
        for name, text, limit in (
            ("question", question, self.max_question),
            ("passage", passage, self.max_passage),
        ):
            if len(text) > limit:
                return (
                    f"The {name} has {len(text):,} characters, and the limit is {limit:,} "
                    f"(max_{name} of drop_reader)."
                )
        case = read_case(question, passage)
        if not case.asked:
            return "The question is empty."
        return None if case.passage.end else "The passage is empty."


@Language.factory(
    "drop_reader",
    default_config={"max_passage": MAX_PASSAGE, "max_question": MAX_QUESTION, "extensions": {}},
    assigns=["doc._.question"],
)
def make_reader(
    nlp: Language, name: str, max_passage: int, max_question: int, extensions: dict[str, str]
) -> DropReader:
    return DropReader(name, max_passage, max_question, extensions)
