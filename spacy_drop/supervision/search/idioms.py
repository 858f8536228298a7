"""Turns bare arithmetic into the operations that say what a question means, by our conventions.

A change is the later value less the earlier, a difference has no sign, and "what percent" is a
share, whatever a data set did.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from ...problems.problem import Problem
from ...programs.values import Quantity
from .expressions import Expression
from .figures import Figure, figures_of, is_earlier, years_in
from .targets import Target, asks

CHANGE = re.compile(
    r"chang|increas|decreas|grow|grew|declin|reduc|\br[io]se\b|\bf[ae]ll\b|drop|variation"
    r"|movement|improve|fluctuat|\broi\b|\breturn\b|appreciat"
)
GAP = re.compile(
    r"differen|how (?:much|many)\b.*\b(?:more|less|fewer|higher|lower|greater|larger|bigger"
    r"|smaller|longer|shorter|older|younger|taller|exceed)\b|\brange\b|\bgap\b|variance|outperform"
)
PERCENT = re.compile(r"percent|%|\broi\b|\breturn\b|growth rate|margin|\brate of\b")
RATIO = re.compile(r"\bratio\b|\btimes\b|\bper\b")
_FALL = re.compile(r"decreas|declin|reduc|\bf[ae]ll\b|drop")
_RISE = re.compile(r"chang|increas|grow")
_FROM_TO = re.compile(r"\bfrom\b(.*)\bto\b(.*)")
_ONE, _TWO, _HUNDRED = map(Expression, ("1", "2", "100"))


def idiomatic(node: Expression, problem: Problem, target: Target) -> Expression | None:
    """None where the answer rests on another convention, such as a change over the new value."""
    percent = asks(PERCENT, problem) or (target.percent and not asks(RATIO, problem))
    idioms = _Idioms(problem, {figure.leaf: figure for figure in figures_of(problem)}, percent)
    found = idioms.outermost(idioms.inner(node))
    if found.operation == "percent_change" and idioms.backwards(*found.arguments):
        return None
    if found.operation in ("share", "ratio", "product") and idioms.value(found) < 0 < target.value:
        # A cost in brackets.
        parts = (Expression("size", (a,)) if idioms.value(a) < 0 else a for a in found.arguments)
        return replace(found, arguments=tuple(parts))
    return found


def with_rates(node: Expression, problem: Problem) -> Expression:
    """1 − p is a complement, and a × (1 + p) a rise."""
    node = replace(node, arguments=tuple(with_rates(a, problem) for a in node.arguments))

    def is_rate(one: Expression) -> bool:
        value = one.grounding().replay(problem).value
        return isinstance(value, Quantity) and (value.unit == "%" or 0 < value.value < 1)

    match node.operation, node.arguments:
        case "subtract", (whole, rate) if whole in (_ONE, _HUNDRED) and is_rate(rate):
            return Expression("complement", (rate,))
        case "product" | "ratio", (first, second):
            names = _MOVES[node.operation]
            orders = [(first, second), (second, first)][: 1 + (node.operation == "product")]
            for amount, factor in orders:
                rates = [a for a in factor.arguments if a not in (_ONE, _HUNDRED)]
                if factor.operation in names and len(rates) == 1 and is_rate(rates[0]):
                    return Expression(names[factor.operation], (amount, rates[0]))
    return node


_MOVES = {
    "product": {"add": "plus_percent", "complement": "minus_percent"},
    "ratio": {"add": "before_rise", "complement": "before_cut"},
}


@dataclass(frozen=True)
class _Idioms:
    problem: Problem
    figures: dict[Expression, Figure]
    percent: bool

    def value(self, node: Expression) -> Decimal:
        value = node.grounding().replay(self.problem).value
        return value.value if isinstance(value, Quantity) else Decimal(0)

    def inner(self, node: Expression) -> Expression:
        node = replace(node, arguments=tuple(map(self.inner, node.arguments)))
        match node.operation, node.arguments:
            case "subtract", (first, Expression("size", (cost,))):
                return Expression("add", (first, cost))
            case "subtract", (Expression("ratio", (new, old)), one) if one == _ONE:
                return Expression("percent_change", (old, new))
            case "ratio", (Expression("subtract", (new, old)), base) if base == old:
                return Expression("percent_change", (old, new))
            case "ratio", (Expression("subtract", (old, new)), base) if base == old and asks(
                CHANGE, self.problem
            ):
                return Expression("percent_change", (old, new))
            case "ratio", (Expression("add", pair), two) if two == _TWO and not any(
                one.operation == "add" for one in pair
            ):
                return Expression("midpoint", pair)
        return node

    def outermost(self, node: Expression) -> Expression:
        if node.operation in ("subtract", "add", "midpoint"):
            node = replace(node, arguments=tuple(map(self._shared, node.arguments)))
        if node.operation == "subtract":
            return self._compared(*node.arguments)
        if node.operation == "ratio" and (part := node.arguments[0]).operation == "subtract":
            moved = self._ordered(*part.arguments)
            node = replace(node, arguments=(moved or part, node.arguments[1]))
        return self._shared(node)

    def backwards(self, old: Expression, new: Expression) -> bool:
        """Whether the labels put `old` after `new`, and the question does not ask for that."""
        if not self._earlier(new, old):
            return False
        said = _FROM_TO.search(self.problem.asked.lower())
        return not (said and years_in(said[1])[:1] > years_in(said[2])[:1] > [])

    def _shared(self, node: Expression) -> Expression:
        if (
            node.operation != "ratio"
            or not self.percent
            or not all(a.picks for a in node.arguments)
        ):
            return node
        part, whole = (one.grounding().replay(self.problem).value for one in node.arguments)
        rates = [isinstance(one, Quantity) and one.unit == "%" for one in (part, whole)]
        return node if rates == [False, True] else replace(node, operation="share")

    def _compared(self, first: Expression, second: Expression) -> Expression:
        question = self.problem.asked.lower()
        gap, change = GAP.search(question), CHANGE.search(question)
        if gap and not (change and change.start() < gap.start()):
            return Expression("difference", (first, second))
        if not change or first.program != second.program:
            return Expression("subtract", (first, second))
        fell = _FALL.search(question) and not _RISE.search(question)
        old, new = (
            (first, second) if fell and self.value(first) > self.value(second) else (second, first)
        )
        # No change is 0 either way, so only the question tells which was meant.
        relative = self.percent and self.value(old) == self.value(new) != 0
        name = "percent_change" if relative else "change"
        return Expression(name, (new, old) if self.backwards(old, new) else (old, new))

    def _ordered(self, first: Expression, second: Expression) -> Expression | None:
        dated = self._earlier(second, first) and asks(CHANGE, self.problem)
        return Expression("change", (second, first)) if dated else None

    def _earlier(self, one: Expression, other: Expression) -> bool:
        firsts, seconds = self._within(one), self._within(other)
        pairs = list(zip(firsts, seconds, strict=False))
        return bool(pairs) and all(is_earlier(a, b) for a, b in pairs)

    def _within(self, node: Expression) -> list[Figure]:
        if node in self.figures:
            return [self.figures[node]]
        return [figure for argument in node.arguments for figure in self._within(argument)]
