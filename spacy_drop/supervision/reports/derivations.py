"""Finds the figures that a data set's own derivation speaks of."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, islice, product

from ...examples import Grounding
from ...problems.problem import Problem
from ...programs.composition import CONSTANTS
from ..search.expressions import Expression
from ..search.figures import Figure, figures_of, kinship
from ..search.formulas import is_literal, literal, literals, read_formula
from ..search.idioms import with_rates
from ..search.numeric import Scored, best_groundings
from ..search.targets import Target

_STEP = re.compile(r"(\w+)\((.*?), ([^,]*?)\)(?:, |\Z)")
_OPERATIONS = {
    "add": "add",
    "subtract": "subtract",
    "multiply": "product",
    "divide": "ratio",
    "greater": "exceeds",
}
_RESCALING = {literal(Decimal(10) ** power) for power in (2, 3, 5, 6, 9)}
_MOST_PLACES, _MOST_WAYS = 4, 400
_CONSTANT, _SIZED = 3.0, -3.0
"""The relevance of a constant, and the cost of reading figures without their signs."""


def read_program(program: str) -> Expression | None:
    """FinQA's notation. None for operations on a whole row, which the search finds."""
    steps: list[Expression] = []
    for name, *given in _STEP.findall(program):
        numbers = (text.removeprefix("const_").replace("m1", "1") for text in given)
        read = (steps[int(n[1:])] if n.startswith("#") else read_formula(n) for n in numbers)
        operands = tuple(filter(None, read))
        if len(operands) < 2 or name not in _OPERATIONS:
            return None
        steps.append(Expression(_OPERATIONS[name], operands))
    return steps[-1] if steps else None


def derived(formula: Expression, problem: Problem, target: Target) -> list[Grounding]:
    ways = (way for form in {_unscaled(formula), formula} for way in placed(form, problem))
    return best_groundings(ways, problem, target) if formula.arguments else []


def placed(formula: Expression, problem: Problem) -> Iterator[Scored]:
    """The likeliest ways to put figures for the formula's numbers."""
    formula = _with_counts(formula)
    numbers = list(literals(formula))
    options = [_options(Decimal(number.operation), problem) for number in numbers]
    scale = _CONSTANT * sum(number in _RESCALING for number in numbers)
    ways = [(_score(way) - scale, way) for way in islice(product(*options), _MOST_WAYS)]
    for score, way in sorted(ways, key=lambda one: -one[0])[: 2 * _MOST_PLACES]:
        signed = [f.leaf if f else number for f, number in zip(way, numbers, strict=True)]
        sized = [
            Expression("size", (leaf,)) if figure and figure.mention.value < 0 else leaf
            for figure, leaf in zip(way, signed, strict=True)
        ]
        yield score, with_rates(_filled(formula, iter(signed)), problem)
        if sized != signed:
            yield score + _SIZED, _filled(formula, iter(sized))


def _unscaled(node: Expression) -> Expression:
    """Our numbers are in full and our shares in percent, so nothing needs rescaling."""
    arguments = tuple(map(_unscaled, node.arguments))
    if node.operation in ("product", "ratio") and arguments[1] in _RESCALING:
        # An index starts from 100.
        if not (arguments[0].operation == "subtract" and arguments[1] in arguments[0].arguments):
            return arguments[0]
    elif node.operation == "product" and arguments[0] in _RESCALING:
        return arguments[1]
    if node.operation == "product" and literal("1") in arguments:  # a change of sign
        return arguments[arguments[0] == literal("1")]
    return replace(node, arguments=arguments)


def _with_counts(node: Expression) -> Expression:
    """The divisor of a mean is no figure of the page."""
    arguments = tuple(map(_with_counts, node.arguments))
    if node.operation == "ratio" and arguments[1] == literal(str(size := _terms(arguments[0]))):
        return Expression("over", (arguments[0],)) if size > 1 else node
    return replace(node, arguments=arguments)


def _terms(node: Expression) -> int:
    return sum(map(_terms, node.arguments)) if node.operation == "add" else 1


def _filled(node: Expression, leaves: Iterator[Expression]) -> Expression:
    if is_literal(node):
        return next(leaves)
    arguments = tuple(_filled(argument, leaves) for argument in node.arguments)
    if node.operation == "over":
        return Expression("ratio", (*arguments, literal(str(_terms(node.arguments[0])))))
    return replace(node, arguments=arguments)


def _options(number: Decimal, problem: Problem) -> list[Figure | None]:
    """None is the number as a constant."""

    def spells(figure: Figure) -> bool:
        as_fraction = figure.mention.unit == "%" and figure.written == 100 * number
        return number in (figure.written, abs(figure.mention.value)) or as_fraction

    found = sorted(filter(spells, figures_of(problem)), key=lambda figure: -figure.relevance)
    return [*found[:_MOST_PLACES], *[None] * (number in CONSTANTS)]


def _score(way: tuple[Figure | None, ...]) -> float:
    own = sum(figure.relevance if figure else _CONSTANT for figure in way)
    pairs = [(a, b) for a, b in combinations(way, 2) if a and b]
    return own + 2 * sum(kinship(a, b) for a, b in pairs) / max(len(way), 2)
