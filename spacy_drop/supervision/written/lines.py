"""Splits a file of written examples into passages and questions, and takes their marks out."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...mentions import Extent
from ...text.clean import clean

_MARK = re.compile(r"\{(\w+|!) |\}")
_OPEN, _CLOSE = "P <<<", ">>>"
UNMATCHED = "!"


@dataclass(frozen=True)
class Rejected:
    line: int
    reason: str


@dataclass(frozen=True)
class Written:
    """One question. Its marks are offsets in the passage, a line break and the question."""

    line: int
    question: str
    passage: str
    program: str
    answer: tuple[str, ...]
    marks: Mapping[str, Extent]
    unmatched: tuple[Extent, ...]


def parse_written(
    text: str, named: Mapping[str, str] | None = None
) -> Iterator[Written | Rejected]:
    """With `named`, a `P` line is a passage's name. Questions on absent ones are passed over."""
    passage: str | None = None
    verbatim = False
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if line.rstrip() == _OPEN:
            passage, verbatim = "\n".join(_until_close(lines)), True
        elif line.startswith("P ") and named is not None:
            passage, verbatim = named.get(line[2:].strip()), True
        elif line.startswith("P "):
            passage, verbatim = clean(line[2:].replace("\\n", "\n")).text, False
        elif line.startswith("Q "):
            try:
                if passage is not None:
                    yield _written(number, passage, verbatim, line[2:])
            except ValueError as error:
                yield Rejected(number, str(error))
        elif line.strip() and not line.startswith("#"):
            yield Rejected(number, "a line must start with P, Q or #")


def _until_close(lines: Iterator[tuple[int, str]]) -> Iterator[str]:
    for _, line in lines:
        if line.rstrip() == _CLOSE:
            return
        yield line


def _written(number: int, passage: str, verbatim: bool, line: str) -> Written:
    asked, _, rest = line.partition(" | ")
    program, _, answer = (field.strip() for field in rest.rpartition(" | "))
    if not program:
        raise ValueError("expected: question | program | answer")
    passage, marks = (passage, []) if verbatim else _unmarked(passage, 0)
    question, question_marks = _unmarked(asked.strip(), len(passage) + 1)
    named = [(name, at) for name, at in (*marks, *question_marks) if name != UNMATCHED]
    if len(dict(named)) < len(named):
        raise ValueError("a mark's name is used twice")
    unmatched = tuple(at for name, at in question_marks if name == UNMATCHED)
    parts = () if answer == "-" else tuple(answer.split(" ; "))
    return Written(number, question, passage, program, parts, dict(named), unmatched)


def _unmarked(marked: str, offset: int) -> tuple[str, list[tuple[str, Extent]]]:
    marks: list[tuple[str, Extent]] = []
    opened: list[tuple[str, int]] = []
    removed = 0
    for match in _MARK.finditer(marked):
        at = offset + match.start() - removed
        removed += len(match[0])
        if match[1]:
            opened.append((match[1], at))
        elif not opened:
            raise ValueError("a mark is closed without being opened")
        else:
            name, start = opened.pop()
            marks.append((name, Extent(start, at)))
    if opened:
        raise ValueError(f"the mark {opened[-1][0]} is never closed")
    return _MARK.sub("", marked), marks
