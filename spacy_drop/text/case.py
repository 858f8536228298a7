"""A question and its passage, cleaned and scanned, in one system of offsets."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

from ..mentions import DateMention, Extent, NumberMention, Scan
from .clean import Cleaned, clean
from .scan import scan
from .words import words

E = TypeVar("E", bound=Extent)


@dataclass(frozen=True, eq=False)
class Case:
    """`text` is the passage, a line break and the question, which is the last sentence.

    The passage comes first so that one scan of it serves all its questions.
    """

    text: str
    passage: Extent
    question: Extent
    sentences: tuple[Extent, ...]
    numbers: tuple[NumberMention, ...]
    dates: tuple[DateMention, ...]
    words: tuple[Extent, ...]
    cleaned_passage: Cleaned
    cleaned_question: Cleaned

    @property
    def asked(self) -> str:
        return self.cleaned_question.text

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    def sentence_of(self, extent: Extent) -> int:
        return max(bisect_right(self._sentence_starts, extent.start) - 1, 0)

    def from_question(self, extent: Extent) -> Extent:
        """Turn offsets in `asked` into offsets in `text`."""
        return shifted(extent, self.question.start)

    def to_question(self, extent: Extent) -> Extent:
        """Turn offsets in `text` into offsets in `asked`."""
        return shifted(extent, -self.question.start)


def shifted(extent: E, by: int) -> E:
    return replace(extent, start=extent.start + by, end=extent.end + by)


@lru_cache(maxsize=32)
def _prepared(text: str) -> tuple[Cleaned, Scan, tuple[Extent, ...]]:
    cleaned = clean(text)
    return cleaned, scan(cleaned.text), words(cleaned.text)


@lru_cache(maxsize=32)
def read_case(question: str, passage: str) -> Case:
    """Clean and scan a pair. Cached, since each component asks for the same one."""
    body, in_body, body_words = _prepared(passage)
    asked, in_asked, asked_words = _prepared(question)
    at = len(body.text) + 1
    question_extent = Extent(at, at + len(asked.text))
    return Case(
        text=f"{body.text}\n{asked.text}",
        passage=Extent(0, len(body.text)),
        question=question_extent,
        sentences=(*in_body.sentences, question_extent),
        numbers=in_body.numbers + tuple(shifted(m, at) for m in in_asked.numbers),
        dates=in_body.dates + tuple(shifted(m, at) for m in in_asked.dates),
        words=body_words + tuple(shifted(word, at) for word in asked_words),
        cleaned_passage=body,
        cleaned_question=asked,
    )
