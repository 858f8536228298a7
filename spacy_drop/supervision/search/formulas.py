"""Reads a formula over bare numbers, such as `(302-148)/148`, as an expression."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from .expressions import Expression

_OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "product", ast.Div: "ratio"}
_NUMBER = re.compile(r"\d*\.?\d+")
_SPELLINGS = str.maketrans("[]x×÷−–", "()**/--", "$£€,% ")


def read_formula(text: str) -> Expression | None:
    """Each number is an operation of no arguments, with no sign. None if it is not arithmetic."""
    text = re.sub(r"thousands?|millions?|billions?", "", text).translate(_SPELLINGS)
    try:
        return _expression(ast.parse(_NUMBER.sub(r"'\g<0>'", text), mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError):
        return None


def literal(value: Decimal | str) -> Expression:
    return Expression(f"{abs(Decimal(value)).normalize():f}")


def is_literal(node: Expression) -> bool:
    return node.operation[0].isdigit()


def literals(node: Expression) -> Iterator[Expression]:
    """From left to right."""
    if is_literal(node):
        yield node
    for argument in node.arguments:
        yield from literals(argument)


def substituted(node: Expression, values: Mapping[Expression, Expression]) -> Expression:
    if node in values:
        return values[node]
    return replace(node, arguments=tuple(substituted(a, values) for a in node.arguments))


def _expression(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(value=str(digits)):
            return literal(digits)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
            return _expression(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return Expression(_OPERATORS[type(op)], (_expression(left), _expression(right)))
    raise ValueError("Not arithmetic.")
