"""`drop_reader`: finds the question, reads the passage's structure, and shortlists its segments."""

from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .. import extensions
from ..document import read_document
from ..mentions import Extent
from ..problems.shortlist import Shortlister
from ..text.clean import clean
from ..text.question import split
from .source import Source
from .workspace import Workspace, attach, close

_REMEMBERED = 4
"""The last few passages are kept in memory, so that each is read once for all its questions."""


@cached(LRUCache(_REMEMBERED), lambda doc: doc.to_array(["ORTH", "SPACY"]).tobytes(), Lock())
def _text_of(doc: Doc) -> str:
    """`doc.text` joins the tokens anew each time, which on a long report is slow."""
    return doc.text


@cached(LRUCache(_REMEMBERED), lock=Lock())
def _shortlister_of(passage: str) -> Shortlister:
    return Shortlister(read_document(passage))


class DropReader(Pipe):
    def __init__(
        self, name: str, max_passage: int, max_question: int, names: dict[str, str]
    ) -> None:
        self.name, self.max_passage, self.max_question = name, max_passage, max_question
        self.evidence_key = names.get(extensions.EVIDENCE, extensions.EVIDENCE)
        extensions.register_extensions(names)

    def __call__(self, doc: Doc) -> Doc:
        close(doc)
        extensions.start_over(doc)
        extensions.write(doc, source=self._source(doc))
        return doc

    def _source(self, doc: Doc) -> dict[str, Any] | None:
        text, given = _text_of(doc), extensions.record(doc)
        question, start, passage = given.get("question"), None, Extent(0, len(text))
        if question is None:
            if not (found := split(text)):
                return None
            question, passage, start = found.question.of(text), found.passage, found.question.start
        if not (refused := self._refusal(question, passage.of(text))):
            shortlister = _shortlister_of(passage.of(text))
            problem = shortlister(question)
            asking = (given.get("expect"), given.get("chunks", ()))
            attach(
                doc, Workspace(Source(text, problem, shortlister, passage.start, start, *asking))
            )
        return {
            "question": question,
            "start": start,
            "passage": [passage.start, passage.end],
            "refused": refused,
            "evidence_key": self.evidence_key,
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
        if not clean(question).text:
            return "The question is empty."
        return None if _shortlister_of(passage).document.segments else "The passage is empty."
