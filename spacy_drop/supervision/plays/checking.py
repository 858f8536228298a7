"""Runs a question's plans, and makes an example of the first that gives the gold answer."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...mentions import Extent
from ...programs.trees import all_programs
from ...programs.interpreter import run
from ...examples import Grounding, TrainingExample, MentionPick
from ...programs.values import Phrase, Quantity, Several, Value
from ...problems.problem import Problem, read_problem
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


def results(problem: Problem) -> Iterator[tuple[Plan, Value]]:
    """Each plan that the grammar has and that runs, with its result."""
    for plan in plans(problem):
        if plan.program in _PROGRAMS and (value := _result(plan, problem)) is not None:
            yield plan, value


def play_example(question: str, passage: str, answer: Sequence[str]) -> TrainingExample | None:
    """The example with exact sets, if the rules read the question and reach its answer."""
    problem = read_problem(question, passage)
    for plan, value in results(problem):
        if agrees(plan, value, answer, problem):
            return as_example(question, passage, plan, value)
    return None


def same_plays(example: TrainingExample, passage: str) -> bool:
    """Whether a shorter passage leaves an example's plays as they are, and in the same quarters."""
    whole, short = (read_problem(example.question, text) for text in (example.passage, passage))
    best = example.groundings[0]
    for plan, value in results(whole):
        if (plan.program, plan.picks) == (best.program, best.picks):
            told = _told(plan, value, whole)
            return any(_told(*result, short) == told for result in results(short))
    return True


def _told(plan: Plan, value: Value, problem: Problem) -> object:
    timed = bool(re.search(r"quarter\b|half|overtime|period", problem.asked, re.IGNORECASE))
    plays = [(p.kind, p.thing.of(problem.text), timed and p.quarter) for p in plan.plays]
    return plan.program, value.parts, plays


def agrees(plan: Plan, value: Value, answer: Sequence[str], problem: Problem) -> bool:
    if plan.program.startswith(("larger", "smaller")):
        other = next(o for o in plan.pair if o.of(problem.text) != value.parts[0]).of(problem.text)
        return overlap(answer[0], value.parts[0]) > overlap(answer[0], other)
    if plan.program.startswith(("relocate", "things", "commonest")):
        teams = plays_of(problem).teams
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


def as_example(question: str, passage: str, plan: Plan, value: Value) -> TrainingExample:
    problem = read_problem(question, passage)
    opening = _OPENING.match(problem.asked)
    end = len(problem.asked.rstrip("?. "))
    words = problem.from_question(Extent(min(opening.end() if opening else 0, end - 1), end))
    slots = plan.slots or (None,) * (2 if plan.program.startswith("points") else 1)
    reading: tuple[Extent, ...] = ()
    if plan.program.startswith(("larger", "smaller")):
        reading = occurrences(value.parts[0], problem)
    elif plan.program.startswith("commonest"):
        reading = value.sources
    elif plan.program == "number" or isinstance(value, Phrase):
        reading = tuple(Extent(source.start, source.end) for source in value.sources)
    groundings = (Grounding(plan.program, plan.picks),)
    filled = tuple(slot or words for slot in slots)
    return TrainingExample(question, passage, groundings, filled, plan.pair, reading)


def _result(plan: Plan, problem: Problem) -> Value | None:
    def pick(leaf: str, slot: int, anchor: Extent | None) -> list[tuple[float, Value | None]]:
        own = plan.picks[slot]
        values: list[Value]
        if isinstance(own, MentionPick):
            values = [Quantity.of(problem.numbers[index]) for index in own.chosen]
        else:
            values = [Phrase.of(group[0], problem.text) for group in own.groups]
            if anchor:
                return [(1.0, values[own.anchors.index(Extent(anchor.start, anchor.end))])]
        return [(1.0, values[0] if leaf == "number" else Several(tuple(values)))]

    options = (plan.pair[0], plan.pair[1]) if plan.pair else None
    outcomes = run(_PROGRAMS[plan.program], pick, problem, options)
    return outcomes[0].value if outcomes else None
