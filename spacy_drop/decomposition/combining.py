"""Makes a program of a decomposition, so that the interpreter can combine its subanswers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from ..programs.interpreter import Outcome, run
from ..programs.measures import dimension, in_unit
from ..programs.operations import OPERATIONS, Operation, Type
from ..programs.trees import Program
from ..programs.values import Quantity, Several, Undefined, Value
from .subanswers import Picks
from .templates import Template
from .trees import Node


def _together(*members: Value) -> Several:
    return Several(members)


_TOGETHER = Operation("together", (), Type.NUMBERS, _together)


def combine(tree: Node, read: Sequence[Picks], registered: Mapping[str, Template]) -> list[Outcome]:
    """The likeliest results. `read` has the picks for each of the tree's leaves, in order."""
    # A user's template may take a mention twice, as with one price for two goods.
    own = {
        _key(name): Operation(name, (), Type.TEXT, partial(_applied, template), reuses=True)
        for name, template in registered.items()
    }
    operations = {**OPERATIONS, **own, _TOGETHER.name: _TOGETHER}
    return run(_program(tree), lambda leaf, place, anchor: read[place], operations)


def _key(name: str) -> str:
    """Apart from the built-in operations, one of which may have the same name."""
    return f"template {name}"


def _program(node: Node) -> Program:
    operands = tuple(map(_program, node.operands))
    if node.registered:
        return Program(_key(node.operation), operands)
    if operands and OPERATIONS[node.operation].takes == (Type.NUMBERS,):
        operands = (Program(_TOGETHER.name, operands),)
    return Program(node.operation, operands)


def _applied(template: Template, *operands: Quantity) -> Quantity:
    numbers = _in_like_units(operands)
    try:
        result = template.combine([number.value for number in numbers])
    except ArithmeticError:
        result = None
    if not isinstance(result, Decimal | int | None):
        raise TypeError(
            f"The combine of the template {template.name} must give a Decimal, an int or None, "
            f"not {type(result).__name__}."
        )
    if result is None or not Decimal(result).is_finite():
        raise Undefined(f"The template {template.name} has no result for these numbers.")
    units = {number.unit for number in numbers} - {None}
    unit = template.unit or (units.pop() if len(units) == 1 else None)
    return Quantity(Decimal(result), unit, Several(operands).sources)


def _in_like_units(numbers: Sequence[Quantity]) -> list[Quantity]:
    """Each length in the unit of the first length, and so on for every dimension."""
    first = {dimension(number.unit): number.unit for number in reversed(numbers)}
    return [
        replace(number, value=in_unit(number, first[measure]), unit=first[measure])
        if (measure := dimension(number.unit))
        else number
        for number in numbers
    ]
