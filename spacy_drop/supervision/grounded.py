"""Reads model-written questions on real train passages, which they name by id and offset."""

import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from ..mentions import Extent
from ..programs.lessons import Lesson
from ..text.case import read_case, shifted
from .shortening import shortened
from .written import Rejected, Written, lesson_of, written_of

_OFFSETS = re.compile(r"\b(\d+)_(\d+)\b")


def read_grounded(
    text: str, passages: Mapping[str, str]
) -> Iterator[tuple[Lesson, Lesson | None] | Rejected]:
    """Each question's lesson, whole and shortened. Those on absent passages are passed over."""
    passage = None
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("P "):
            passage = passages.get(line[2:].strip())
        elif line.startswith("Q ") and passage:
            try:
                written = written_of(number, passage, line[2:])
                offsets = _OFFSETS.finditer(written.program)
                marks = {m[0]: Extent(int(m[1]), int(m[2])) for m in offsets}
                written = replace(written, marks={**written.marks, **marks})
                lesson = lesson_of(written)
            except ValueError as error:
                yield Rejected(number, str(error))
            else:
                yield lesson, _short(written, lesson)


def _short(written: Written, lesson: Lesson) -> Lesson | None:
    passage = shortened(lesson, random.Random(lesson.question))
    whole, brief = (read_case(lesson.question, own) for own in (lesson.passage, passage))
    starts = {sentence.of(brief.text): sentence.start for sentence in brief.sentences}

    def moved(mark: Extent) -> Extent:
        sentence = whole.sentences[whole.sentence_of(mark)]
        return shifted(mark, starts[sentence.of(whole.text)] - sentence.start)

    # Cutting may join two sentences, or take away the year that a date depends on.
    with suppress(KeyError, ValueError):
        marks = {name: moved(mark) for name, mark in written.marks.items()}
        if all(marks[n].of(brief.text) == mark.of(whole.text) for n, mark in written.marks.items()):
            return lesson_of(replace(written, passage=passage, marks=marks))
    return None
