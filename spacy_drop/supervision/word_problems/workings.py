"""Turns the workings of a word problem into one nested program."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, product
from pathlib import Path

from ...datasets import Item, read_items
from ...examples import Pick, TrainingExample, whole_problem
from ...mentions import NumberMention
from ...problems.problem import Problem
from ...programs.composition import CONSTANTS, is_composable
from ..search.agreement import agrees
from ..search.expressions import Expression, equivalents
from ..search.formulas import is_literal, literal, read_formula
from ..search.idioms import GAP, PERCENT, with_rates
from ..search.targets import asks

_STEP = re.compile(
    r"<<(?P<formula>[^=>]+)=(?P<result>-?\d*\.?\d+)>>"
    r"|(?<![\w.,)*/+<-])(?<![-+*/x×] )(?P<bare>[\d($.][-+*/x×÷\d$%.,() ]*[\d%)]) ?= ?\$?"
    r"(?P<given>\d[\d,]*(?:\.\d+)?)(?![\d.,]* ?[-+*/x×=<])"
)
_EMPTY_STEP = re.compile(r"<<[\d.]+=[\d.]+>>")
_BEAM, _MOST_WAYS, _MOST_KEPT = 16, 300, 2
_CONSTANT, _REUSE, _UNUSED_STEP = 0.7, 0.2, 2.0
"""What each costs a reading, against 1 for each number of the text that it uses."""
_CLOSE = Decimal("1e-9")


@dataclass(frozen=True)
class _Reading:
    expression: Expression
    steps: frozenset[int] = frozenset()
    """The earlier steps that it uses."""

    @property
    def score(self) -> float:
        picks = self.expression.picks
        constants = sum(node.is_constant for node in self.expression.program.walk())
        own = len(set(picks)) - _REUSE * (len(picks) - len(set(picks))) - _CONSTANT * constants
        return own + _UNUSED_STEP * len(self.steps)


def examples(data: Path) -> Iterator[TrainingExample | None]:
    return map(word_problem_example, read_items(data / "gsm8k_train.jsonl"))


def word_problem_example(item: Item) -> TrainingExample | None:
    """None unless the workings are a whole program that gives the answer."""
    problem, results = (
        whole_problem(item.question, item.passage),
        list[tuple[Expression, list[_Reading]]](),
    )
    for formula, result in _steps(item.derivation):
        ways = _readings(formula, problem, results)
        results.append((result, [replace(way, steps=way.steps | {len(results)}) for way in ways]))
    if not results or item.passage == item.question:
        return None
    whole = [way for way in results[-1][1] if len(way.steps) == len(results)]
    whole = [way for way in whole if _gives(way.expression, problem, item)]
    groundings = [
        grounding
        for way in whole[:_MOST_KEPT]
        if way.score == whole[0].score
        for grounding in equivalents(_idiomatic(way.expression, problem), problem)
        if is_composable(grounding.tree)
    ]
    unique = tuple(dict.fromkeys(groundings))
    return TrainingExample(item.question, item.passage, unique) if unique else None


def _gives(expression: Expression, problem: Problem, item: Item) -> bool:
    return agrees(
        _idiomatic(expression, problem).grounding().replay(problem).value, item.answers[0]
    )


def _steps(workings: str) -> Iterator[tuple[Expression, Expression]]:
    for line in workings.splitlines():
        for step in _STEP.finditer(_EMPTY_STEP.sub("", line)):
            formula = read_formula(step["formula"] or step["bare"])
            if formula and formula.arguments:
                yield formula, literal((step["result"] or step["given"]).replace(",", ""))


def _readings(
    node: Expression, problem: Problem, results: Sequence[tuple[Expression, list[_Reading]]]
) -> list[_Reading]:
    """The best ways to read each number as one of the text, an earlier result or a constant."""
    if is_literal(node):
        spellings = (node, literal(100 * Decimal(node.operation)))  # 25% goes on as .25
        ways = [way for result, own in results if result in spellings for way in own]
        ways += map(_Reading, _spelled(Decimal(node.operation), problem))
        return ways + [_Reading(node)] * (Decimal(node.operation) in CONSTANTS)
    first, second = node.arguments
    firsts, seconds = (_readings(one, problem, results) for one in node.arguments)
    ways = list(_joined(node.operation, firsts, seconds))
    if node.operation == "ratio" and is_literal(second) and (under := Decimal(second.operation)):
        # "Half" for ÷ 2, and "3/4" or "75%" for 3 ÷ 4.
        ways += _joined("product", firsts, [*map(_Reading, _spelled(1 / under, problem))])
        if is_literal(first):
            ways += map(_Reading, _spelled(Decimal(first.operation) / under, problem))
        elif first.operation == "product":
            for rest, over in (first.arguments, first.arguments[::-1]):
                if is_literal(over):
                    parts = _spelled(Decimal(over.operation) / under, problem)
                    ways += _joined(
                        "product", _readings(rest, problem, results), [*map(_Reading, parts)]
                    )
    if node.operation == "product" and is_literal(first) and second == literal("12"):
        ways += map(_Reading, _spelled(12 * Decimal(first.operation), problem))  # "2 dozen"
    if node.operation == "product" and second == literal("0.01"):
        ways += firsts  # a percentage is a hundredth already
    return sorted(dict.fromkeys(ways), key=lambda way: -way.score)[:_BEAM]


def _joined(
    operation: str, firsts: Sequence[_Reading], seconds: Sequence[_Reading]
) -> Iterator[_Reading]:
    for a, b in islice(product(firsts, seconds), _MOST_WAYS):
        if a.expression.picks or b.expression.picks:
            yield _Reading(Expression(operation, (a.expression, b.expression)), a.steps | b.steps)


def _spelled(number: Decimal, problem: Problem) -> Iterator[Expression]:
    for mention in (mention for mention in problem.numbers if mention.kind != "ordinal"):
        leaf, part = Expression("number", pick=Pick.of(mention)), _as_part(mention)
        if abs(mention.value - number) < _CLOSE or (part and abs(part - number) < _CLOSE):
            yield leaf
        elif part and mention.unit == "%" and number in (1 - part, 1 + part):
            yield Expression("add" if number > 1 else "subtract", (literal("1"), leaf))


def _as_part(mention: NumberMention) -> Decimal | None:
    return mention.value / 100 if mention.unit in ("%", "cent") else None


def _idiomatic(node: Expression, problem: Problem) -> Expression:
    node = with_rates(node, problem)
    match node.operation, node.arguments:
        case "subtract", pair if asks(GAP, problem) and not re.search(
            r"need|have to|must", problem.asked
        ):
            return Expression("difference", pair)
        case "product", (Expression("ratio", pair), Expression("100")) | (
            Expression("100"),
            Expression("ratio", pair),
        ) if asks(PERCENT, problem):
            return Expression("share", pair)
    return node
