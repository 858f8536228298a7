"""A program with its picks in place, and the other programs that say the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from ...examples import Grounding, Pick
from ...problems.problem import Problem
from ...programs.operations import OPERATIONS, Type
from ...programs.trees import LEAVES, Program

_MOST = 8
_CONSTANTS_LAST = 1 << 30


@dataclass(frozen=True)
class Expression:
    operation: str
    arguments: tuple["Expression", ...] = ()
    pick: Pick | None = None
    """A leaf's."""

    @property
    def program(self) -> Program:
        return Program(self.operation, tuple(argument.program for argument in self.arguments))

    @property
    def picks(self) -> tuple[Pick, ...]:
        if self.operation in LEAVES:
            return (self.pick or Pick(),)
        return tuple(pick for argument in self.arguments for pick in argument.picks)

    def grounding(self, weight: float = 0.0) -> Grounding:
        return Grounding(self.program.name, self.picks, weight)


def equivalents(expression: Expression, problem: Problem, weight: float = 0.0) -> list[Grounding]:
    """The plainest form first. Nothing says in which order a sum or a product was meant."""
    given = expression.grounding(weight)
    result = given.replay(problem).value
    forms = (*islice(_orders(_plain(expression)), _MOST), expression)
    groundings = dict.fromkeys(form.grounding(weight) for form in forms)

    def same(grounding: Grounding) -> bool:
        other = grounding.replay(problem).value
        return (other and other.parts) == (result and result.parts)

    return [grounding for grounding in groundings if same(grounding)]


def _plain(node: Expression) -> Expression:
    """All that is added, less all that is taken away, with numbers from the text in one set."""
    if node.operation in ("add", "subtract") and node.program.type is Type.NUMBER:
        added, taken = ([t for s, t in _terms(node, 1) if s == sign] for sign in (1, -1))
        return Expression("subtract", (_sum(added), _sum(taken))) if taken else _sum(added)
    arguments = tuple(map(_plain, node.arguments))
    if node.operation == "midpoint" and all(map(_is_read, arguments)):
        return Expression("mean", (_set(arguments),))
    if (
        node.operation == "ratio"
        and arguments[0].operation == "sum"
        and arguments[1].program.is_constant
    ):
        (members,) = arguments[0].arguments
        if members.pick and len(members.pick.groups) == int(arguments[1].operation):
            return Expression("mean", (members,))
    if node.operation in OPERATIONS and OPERATIONS[node.operation].symmetric:
        arguments = tuple(sorted(arguments, key=_place))
    return replace(node, arguments=arguments)


def _terms(node: Expression, sign: int) -> Iterator[tuple[int, Expression]]:
    if node.operation in ("add", "subtract"):
        yield from _terms(node.arguments[0], sign)
        yield from _terms(node.arguments[1], sign if node.operation == "add" else -sign)
    elif node.operation == "sum" and (pick := node.arguments[0].pick) and not pick.drawn:
        yield from ((sign, Expression("number", pick=Pick((group,)))) for group in pick.groups)
    else:
        yield sign, _plain(node)


def _sum(terms: Sequence[Expression]) -> Expression:
    read = list(dict.fromkeys(term for term in terms if _is_read(term)))
    rest = list(terms)
    if len(read) > 1:
        for term in read:
            rest.remove(term)
        rest.append(Expression("sum", (_set(read),)))
    first, *others = sorted(rest, key=_place)
    for term in others:
        first = Expression("add", (first, term))
    return first


def _is_read(node: Expression) -> bool:
    return node.operation == "number" and bool(node.pick and node.pick.groups)


def _set(numbers: Sequence[Expression]) -> Expression:
    groups = sorted((number.picks[0].groups[0] for number in numbers), key=lambda g: g[0].start)
    return Expression("numbers", pick=Pick(tuple(groups)))


def _place(node: Expression) -> tuple[bool, int]:
    """Computed operands come first, then the text's in their order, then constants."""
    starts = [extent.start for pick in node.picks for extent in pick.chosen]
    return not node.arguments, min(starts, default=_CONSTANTS_LAST)


def _orders(node: Expression) -> Iterator[Expression]:
    symmetric = node.operation in OPERATIONS and OPERATIONS[node.operation].symmetric
    for arguments in product(*(list(_orders(argument)) for argument in node.arguments)):
        yield replace(node, arguments=arguments)
        if symmetric and arguments[0].program == arguments[1].program:
            yield replace(node, arguments=arguments[::-1])
