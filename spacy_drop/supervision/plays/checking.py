"""Runs a question's plans, and makes an example of the first that gives the gold answer."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...examples import TrainingExample, whole_problem
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.trees import LEAVES
from ...programs.values import Phrase, Value
from ..search.spans import occurrences, overlap
from .names import surname, team_of
from .periods import asked_period
from .plans import POINTS, Plan
from .questions import plans
from .report import plays_of

_SPELLED = "zero one two three four five six seven eight nine ten"
_AMOUNT = re.compile(r"(?:an? |from )?(\d+(?:\.\d+)?)(?:[ -]*(?:yard|yd|point).*)?")
_OPENING = re.compile(
    r"((how|many|much|long|far|what|which|who|yards|was|were|is|are|did|the|total|of) )*",
    re.IGNORECASE,
)


def results(problem: Problem) -> Iterator[tuple[Plan, Value]]:
    """Each plan that runs, with its result."""
    for plan in plans(problem):
        if value := plan.grounding.replay(problem, plan.pair).value:
            yield plan, value


def play_example(question: str, passage: str, answer: Sequence[str]) -> TrainingExample | None:
    """The example with exact sets, if the rules read the question and reach its answer."""
    problem = whole_problem(question, passage)
    for plan, value in results(problem):
        if agrees(plan, value, answer, problem):
            return as_example(question, passage, plan, value)
    return None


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
    problem = whole_problem(question, passage)
    opening = _OPENING.match(problem.asked)
    end = len(problem.asked.rstrip("?. "))
    words = problem.from_question(Extent(min(opening.end() if opening else 0, end - 1), end))
    slots = plan.slots or (None,) * (2 if plan.program == POINTS else 1)
    reading: tuple[Extent, ...] = ()
    if plan.program.startswith(("larger", "smaller")):
        reading = occurrences(value.parts[0], problem)
    elif plan.program.startswith("commonest"):
        reading = value.sources
    elif plan.program == "number" or isinstance(value, Phrase):
        reading = tuple(Extent(source.start, source.end) for source in value.sources)
    filled = tuple(slot or words for slot in slots)
    sets = any(LEAVES[leaf].is_list for leaf in plan.grounding.tree.leaves)
    period = asked_period(problem) if sets else None
    condition = period and Extent(period.start, period.end)
    groundings = (plan.grounding,)
    return TrainingExample(question, passage, groundings, filled, plan.pair, reading, condition)
