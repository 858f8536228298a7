"""Reads examples in the format of `docs/written-examples.md`, and checks each by running it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..mentions import Extent
from ..metrics.strict import strict_match
from ..programs.grammar import SLOTS, Program, all_programs
from ..programs.interpreter import run
from ..programs.lessons import Grounding, Lesson, MentionPick, Pick, SpanPick
from ..programs.values import Moment, Phrase, Quantity, Several, Value
from ..text.case import Case, read_case
from ..text.clean import clean
from .spans import occurrences

_MARK = re.compile(r"\{(\w+) |\}")
_LEAF = re.compile(r"\b(numbers?|dates?|things|span)\(([\w ?]*)\)|(?<=\)), *(\w[\w ]*)(?=\))")
_PROGRAMS = all_programs()
_AS_MARKED = ("=",)
"""An answer that is left out, so as not to quote a real passage."""


@dataclass(frozen=True)
class Rejected:
    line: int
    reason: str


@dataclass(frozen=True)
class Written:
    """One question as it was written, with its marks taken out."""

    line: int
    question: str
    passage: str
    program: str
    answer: tuple[str, ...]
    marks: Mapping[str, Extent]


def parse_written(text: str) -> Iterator[Written | Rejected]:
    passage_line = ""
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("P "):
            passage_line = line[2:].replace("\\n", "\n")
        elif line.startswith("Q "):
            try:
                yield written_of(number, passage_line, line[2:])
            except ValueError as error:
                yield Rejected(number, str(error))
        elif line.strip() and not line.startswith("#"):
            yield Rejected(number, "a line must start with P, Q or #")


def read_written(text: str) -> Iterator[Lesson | Rejected]:
    """A lesson for each question whose program gives its answer, or the reason why not."""
    for written in parse_written(text):
        try:
            yield written if isinstance(written, Rejected) else lesson_of(written)
        except ValueError as error:
            yield Rejected(written.line, str(error))


def written_of(number: int, passage_line: str, question_line: str) -> Written:
    fields = [field.strip() for field in question_line.split(" | ")]
    if len(fields) != 3:
        raise ValueError("expected: question | program | answer")
    passage, marks = _unmarked(passage_line, 0)
    question, question_marks = _unmarked(fields[0], len(passage) + 1)
    answer = () if fields[2] == "-" else tuple(fields[2].split(" ; "))
    return Written(number, question, passage, fields[1], answer, marks | question_marks)


def _unmarked(marked: str, offset: int) -> tuple[str, dict[str, Extent]]:
    marked = clean(marked).text
    marks: dict[str, Extent] = {}
    opened: list[tuple[str, int]] = []
    removed = 0
    for match in _MARK.finditer(marked):
        at = offset + match.start() - removed
        removed += len(match[0])
        if match[1]:
            opened.append((match[1], at))
        elif not opened or opened[-1][0] in marks:
            raise ValueError("a mark is closed without being opened, or its name is used twice")
        else:
            name, start = opened.pop()
            marks[name] = Extent(start, at)
    if opened:
        raise ValueError(f"the mark {opened[-1][0]} is never closed")
    return _MARK.sub("", marked), marks


def lesson_of(written: Written) -> Lesson:
    case = read_case(written.question, written.passage)
    name = _LEAF.sub(lambda m: m[1] or ", holder", written.program).removesuffix("()")
    program = _PROGRAMS.get(re.sub(r", *", ", ", name))
    if program is None:
        raise ValueError(f"the grammar has no program {name}")
    marked = [_extents(m[3] or m[2], written.marks) for m in _LEAF.finditer(written.program)]
    leaves = [_leaf(kind, at, case) for kind, at in zip(program.leaves, marked, strict=True)]
    slots = tuple(written.marks.get(slot) for slot in SLOTS[: len(leaves)])
    if not all(slot is None or case.question.holds(slot) for slot in slots):
        raise ValueError("a slot is marked outside the question")
    pair = _pair(program, slots)
    anchors: list[Extent] = []

    def pick(leaf: str, slot: int, anchor: Extent | None) -> list[tuple[float, Value | None]]:
        if anchor is None:
            return [(1.0, leaves[slot][1])]
        if len(anchors) == len(marked[slot]):
            raise ValueError("there are more numbers than holders")
        anchors.append(anchor)
        return [(1.0, Phrase.of(marked[slot][len(anchors) - 1], case.text))]

    outcomes = run(program, pick, case, pair)
    if not outcomes:
        raise ValueError("two leaves name the same mention")
    value = outcomes[0].value
    unstated = value and written.answer == _AS_MARKED
    if not unstated and not strict_match(value.parts if value else (), written.answer):
        raise ValueError(f"the program gives {value.parts if value else outcomes[0].declined}")
    picks = [own for own, _ in leaves]
    if program.operation == "relocate":
        holders = tuple((holder,) for holder in marked[-1][: len(anchors)])
        picks[-1] = SpanPick(holders, anchors=tuple(anchors))
    reading = _reading(program, value, case) if value else ()
    groundings = (Grounding(program.name, tuple(picks)),)
    return Lesson(written.question, written.passage, groundings, slots, pair or (), reading)


def _extents(names: str, marks: Mapping[str, Extent]) -> tuple[Extent, ...]:
    try:
        return tuple(marks[name] for name in names.split() if name != "?")
    except KeyError as error:
        raise ValueError(f"there is no mark {error}") from None


def _leaf(kind: str, marked: tuple[Extent, ...], case: Case) -> tuple[Pick, Value | None]:
    values: list[Value]
    pick: Pick
    if kind.startswith("number"):
        pick = MentionPick(tuple(sorted({_mention(at, case.numbers, case) for at in marked})))
        values = [Quantity.of(case.numbers[i]) for i in pick.chosen]
    elif kind.startswith("date"):
        pick = MentionPick(tuple(sorted({_mention(at, case.dates, case) for at in marked})))
        values = [Moment.of(case.dates[i], case.text) for i in pick.chosen]
    else:
        pick = SpanPick(tuple((extent,) for extent in marked))
        values = [Phrase.of(extent, case.text) for extent in marked]
    if kind.endswith("s") or kind == "holder":
        return pick, Several(tuple(values))
    if len(values) > 1:
        raise ValueError(f"{kind} takes one mark")
    return pick, values[0] if values else None


def _mention(marked: Extent, mentions: tuple[Extent, ...], case: Case) -> int:
    found = [i for i, mention in enumerate(mentions) if mention.overlaps(marked)]
    if len(found) != 1:
        raise ValueError(f"the scanner finds {len(found)} mentions in {marked.of(case.text)!r}")
    return found[0]


def _pair(program: Program, slots: tuple[Extent | None, ...]) -> tuple[Extent, Extent] | None:
    if not program.compares:
        return None
    first, second = slots
    return (first, second) if first and second and first.end <= second.start else None


def _reading(program: Program, value: Value, case: Case) -> tuple[Extent, ...]:
    if isinstance(value, Several):
        return ()
    if program.name in ("span", "number", "date") or program.operation == "relocate":
        return tuple(Extent(source.start, source.end) for source in value.sources)
    if program.operation.removeprefix("told_") in ("larger", "smaller", "earlier", "later"):
        return occurrences(value.parts[0], case)
    return ()
