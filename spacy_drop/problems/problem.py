"""A question and its passage, in one system of offsets."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from ..document import Document, read_document
from ..mentions import DateMention, Extent, NumberMention
from ..text.clean import Cleaned, clean
from ..text.words import words

E = TypeVar("E", bound=Extent)


@dataclass(frozen=True)
class Sample:
    """Rows or items that a question's words do not tell apart, of which only some are shown."""

    shown: tuple[int, ...]
    hidden: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Problem:
    """`text` is the document's, a line break and the question, which is the last sentence.

    The document comes first, so that its offsets serve all its questions. `sentences`, `numbers`,
    `dates` and `words` are only those of the segments shown, and of the question.
    """

    document: Document
    shown: tuple[int, ...]
    """Indices of the document's segments, in order."""
    cleaned_question: Cleaned
    text: str
    passage: Extent
    question: Extent
    sentences: tuple[Extent, ...]
    numbers: tuple[NumberMention, ...]
    dates: tuple[DateMention, ...]
    samples: tuple[Sample, ...] = ()

    @classmethod
    def of(cls, question: str, document: Document, shown: Iterable[int] | None = None) -> "Problem":
        """By default, the whole document is shown."""
        segments = tuple(range(len(document.segments)) if shown is None else sorted(shown))
        asked, at = clean(question.replace("\n", " ")), len(document.text) + 1
        numbers, dates = document.mentions(segments)
        asked_numbers, asked_dates = document.asked_mentions(asked.text, at)
        extent = Extent(at, at + len(asked.text))
        return cls(
            document=document,
            shown=segments,
            cleaned_question=asked,
            text=f"{document.text}\n{asked.text}",
            passage=Extent(0, len(document.text)),
            question=extent,
            sentences=(*(document.segments[index] for index in segments), extent),
            numbers=(*numbers, *asked_numbers),
            dates=(*dates, *asked_dates),
        )

    @property
    def asked(self) -> str:
        return self.cleaned_question.text

    @cached_property
    def words(self) -> tuple[Extent, ...]:
        return tuple(
            Extent(sentence.start + word.start, sentence.start + word.end)
            for sentence in self.sentences
            for word in words(sentence.of(self.text))
        )

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    def sentence_of(self, extent: Extent) -> int:
        return max(bisect_right(self._sentence_starts, extent.start) - 1, 0)

    def shows(self, extent: Extent) -> bool:
        return self.sentences[self.sentence_of(extent)].overlaps(extent)

    def line_of(self, extent: Extent) -> int | None:
        """The index of its segment in the document, shown or not."""
        return self.document.segment_at(extent.start) if self.passage.holds(extent) else None

    def label(self, extent: Extent) -> str | None:
        return self.document.label(extent) if self.passage.holds(extent) else None

    def from_question(self, extent: Extent) -> Extent:
        """Turn offsets in `asked` into offsets in `text`."""
        return shifted(extent, self.question.start)

    def to_question(self, extent: Extent) -> Extent:
        """Turn offsets in `text` into offsets in `asked`."""
        return shifted(extent, -self.question.start)


def shifted(extent: E, by: int) -> E:
    return replace(extent, start=extent.start + by, end=extent.end + by)


def read_problem(question: str, passage: str) -> Problem:
    """The question with the whole of a passage."""
    return Problem.of(question, read_document(passage))
