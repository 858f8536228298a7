"""Runs a question's plans, and makes a lesson of the first that gives the gold answer."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...mentions import Extent
from ...programs.grammar import all_programs
from ...programs.interpreter import run
from ...programs.lessons import Grounding, Lesson, MentionPick
from ...programs.values import Phrase, Quantity, Several, Value
from ...text.case import Case, read_case
from ..spans import occurrences, overlap
from .names import surname, team_of
from .plans import Plan
from .questions import plans
from .report import plays_of

_PROGRAMS = all_programs()
_SPELLED = "zero one two three four five six seven eight nine ten"
_AMOUNT = re.compile(r"(?:an? |from )?(\d+(?:\.\d+)?)(?:[ -]*(?:yard|yd|point).*)?")
_OPENING = re.compile(
    r"((how|many|much|long|far|what|which|who|yards|was|were|is|are|did|the|total|of) )*",
    re.IGNORECASE,
)


def results(case: Case) -> Iterator[tuple[Plan, Value]]:
    """Each plan that the grammar has and that runs, with its result."""
    for plan in plans(case):
        if plan.program in _PROGRAMS and (value := _result(plan, case)) is not None:
            yield plan, value


def play_lesson(question: str, passage: str, answer: Sequence[str]) -> Lesson | None:
    """The lesson with exact sets, if the rules read the question and reach its answer."""
    case = read_case(question, passage)
    for plan, value in results(case):
        if agrees(plan, value, answer, case):
            return as_lesson(question, passage, plan, value)
    return None


def same_plays(lesson: Lesson, passage: str) -> bool:
    """Whether a shorter passage leaves a lesson's plays as they are, and in the same quarters."""
    whole, short = (read_case(lesson.question, text) for text in (lesson.passage, passage))
    best = lesson.groundings[0]
    for plan, value in results(whole):
        if (plan.program, plan.picks) == (best.program, best.picks):
            told = _told(plan, value, whole)
            return any(_told(*result, short) == told for result in results(short))
    return True


def _told(plan: Plan, value: Value, case: Case) -> object:
    timed = bool(re.search(r"quarter\b|half|overtime|period", case.asked, re.IGNORECASE))
    plays = [(p.kind, p.thing.of(case.text), timed and p.quarter) for p in plan.plays]
    return plan.program, value.parts, plays


def agrees(plan: Plan, value: Value, answer: Sequence[str], case: Case) -> bool:
    if plan.program.startswith(("larger", "smaller")):
        other = next(o for o in plan.pair if o.of(case.text) != value.parts[0]).of(case.text)
        return overlap(answer[0], value.parts[0]) > overlap(answer[0], other)
    if plan.program.startswith(("relocate", "things", "commonest")):
        teams = plays_of(case).teams
        return {team_of(name, teams) or surname(name) for name in answer} == {
            team_of(name, teams) or surname(name) for name in value.parts
        }
    return set(map(_amount, answer)) == set(map(Decimal, value.parts))


def _amount(answer: str) -> Decimal | None:
    answer = answer.strip().lower()
    if answer in _SPELLED.split():
        return Decimal(_SPELLED.split().index(answer))
    match = _AMOUNT.fullmatch(answer)
    return Decimal(match[1]) if match else None


def as_lesson(question: str, passage: str, plan: Plan, value: Value) -> Lesson:
    case = read_case(question, passage)
    opening = _OPENING.match(case.asked)
    end = len(case.asked.rstrip("?. "))
    words = case.from_question(Extent(min(opening.end() if opening else 0, end - 1), end))
    slots = plan.slots or (None,) * (2 if plan.program.startswith("points") else 1)
    reading: tuple[Extent, ...] = ()
    if plan.program.startswith(("larger", "smaller")):
        reading = occurrences(value.parts[0], case)
    elif plan.program.startswith("commonest"):
        reading = value.sources
    elif plan.program == "number" or isinstance(value, Phrase):
        reading = tuple(Extent(source.start, source.end) for source in value.sources)
    groundings = (Grounding(plan.program, plan.picks),)
    filled = tuple(slot or words for slot in slots)
    return Lesson(question, passage, groundings, filled, plan.pair, reading)


def _result(plan: Plan, case: Case) -> Value | None:
    def pick(leaf: str, slot: int, anchor: Extent | None) -> list[tuple[float, Value | None]]:
        own = plan.picks[slot]
        values: list[Value]
        if isinstance(own, MentionPick):
            values = [Quantity.of(case.numbers[index]) for index in own.chosen]
        else:
            values = [Phrase.of(group[0], case.text) for group in own.groups]
            if anchor:
                return [(1.0, values[own.anchors.index(Extent(anchor.start, anchor.end))])]
        return [(1.0, values[0] if leaf == "number" else Several(tuple(values)))]

    options = (plan.pair[0], plan.pair[1]) if plan.pair else None
    outcomes = run(_PROGRAMS[plan.program], pick, case, options)
    return outcomes[0].value if outcomes else None
