"""Runs each written program, and makes a training example of it if it gives its answer."""

from collections.abc import Iterator, Mapping

from ...examples import TrainingExample, whole_problem
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.forms import stated
from ...programs.operations import Type
from ...programs.values import Several, Value
from ..search.agreement import agrees
from ..search.expressions import Expression, equivalents
from ..search.repeats import read_off
from ..search.spans import occurrences
from .building import Builder
from .lines import Rejected, Written, parse_written
from .places import Finder
from .syntax import Call, parse_term

_AS_MARKED = ("=",)
"""An answer that is left out, since the program quotes it."""
_SLOTS = "ABC"


def read_written(
    text: str, named: Mapping[str, str] | None = None
) -> Iterator[TrainingExample | Rejected]:
    """An example for each question whose program gives its answer, or the reason why not."""
    for written in parse_written(text, named):
        try:
            yield written if isinstance(written, Rejected) else example_of(written)
        except ValueError as error:
            yield Rejected(written.line, str(error))


def example_of(written: Written) -> TrainingExample:
    problem = whole_problem(written.question, written.passage)
    finder, term = Finder(written, problem), parse_term(written.program)
    quoted = not isinstance(term, Call) or term.name == "cell"
    readings = Builder(finder).readings(term, Type.TEXT | Type.TEXTS)
    program = readings[0].program
    _ = program.type  # raises if the types do not fit
    slots = tuple(finder.places(s)[0] if s in written.marks else None for s in _SLOTS)
    if not all(slot is None or problem.question.holds(slot) for slot in slots):
        raise ValueError("a slot is marked outside the question")
    first, second, _third = slots
    pair = (
        (first, second)
        if program.compares and first and second and first.end <= second.start
        else ()
    )
    expression, value = _reaching(readings, written.answer, problem, pair)
    if quoted and value:
        groundings = read_off(expression.picks[0].groups[0], problem)
    elif any(slots) or not value:
        groundings = [expression.grounding()]
    else:
        groundings = equivalents(expression, problem)
    return TrainingExample(
        written.question,
        written.passage,
        tuple(groundings),
        slots[: len(program.leaves)],
        pair,
        _reading(expression, value, problem) if value else (),
        unmatched=finder.located(written.unmatched),
    )


def _reaching(
    readings: list[Expression], answer: tuple[str, ...], problem: Problem, pair: tuple[Extent, ...]
) -> tuple[Expression, Value | None]:
    outcomes = [expression.grounding().replay(problem, pair) for expression in readings]
    for expression, outcome in zip(readings, outcomes, strict=True):
        if (outcome.value and answer == _AS_MARKED) or agrees(outcome.value, answer):
            return expression, outcome.value
    value = outcomes[0].value
    raise ValueError(f"the program gives {stated(value).parts if value else outcomes[0].declined}")


def _reading(expression: Expression, value: Value, problem: Problem) -> tuple[Extent, ...]:
    program = expression.program
    if isinstance(value, Several):
        return ()
    if program.name in ("span", "number", "date") or program.operation == "relocate":
        return tuple(Extent(at.start, at.end) for at in expression.picks[-1].groups[0])
    return (
        occurrences(value.parts[0], problem)
        if program.compares and program.type is Type.TEXT
        else ()
    )
