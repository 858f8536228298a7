"""Writes a derivation as people would: `(Revenue, 2025 − Revenue, 2024) ÷ Revenue, 2024 = 25%`."""

import re

from ..problems.problem import Problem
from .interpreter import Derivation
from .operations import OPERATIONS
from .trees import LEAVES
from .values import Quantity, Several, Value

_SILENT = ("convert", "distinct", "full_name", "together")
_PERIODS = ("minute", "hour", "day", "business day", "week", "month", "year")
_MEMBERS_SHOWN = 8
_SCALE_NOTE = re.compile(r" \([^()]*\)\Z")


def formula(derivation: Derivation, problem: Problem) -> str | None:
    """None for an answer that was only read off."""
    if all(step.operation in (*LEAVES, *_SILENT) for step in derivation.walk()):
        return None
    sign = "=" if isinstance(derivation.value, Quantity) else "→"
    return f"{_written(derivation, problem)} {sign} {_shown(derivation.value)}"


def _written(step: Derivation, problem: Problem) -> str:
    if not step.operands:
        return _labelled(step.value, problem)
    operands = [_written(operand, problem) for operand in step.operands]
    if step.operation in _SILENT:
        return ", ".join(operands)
    if step.operation == "sum" and step.operands[0].operation in ("numbers", "together"):
        return _labelled(step.operands[0].value, problem, " + ")
    if step.operation in OPERATIONS and (notation := OPERATIONS[step.operation].notation):
        pairs = zip(operands, step.operands, strict=True)
        return notation.format(*(f"({text})" if _is_open(one) else text for text, one in pairs))
    return f"{step.operation.replace('_', ' ')}({', '.join(operands)})"


def _is_open(step: Derivation) -> bool:
    """Whether it needs brackets as an operand."""
    if not step.operands:
        return isinstance(step.value, Several)
    notation = OPERATIONS[step.operation].notation if step.operation in OPERATIONS else ""
    return step.operation == "sum" or (bool(notation) and not notation.startswith("|"))


def _labelled(value: Value, problem: Problem, joint: str = ", ") -> str:
    if isinstance(value, Several):
        members = [_labelled(member, problem) for member in value.members]
        if len(members) > _MEMBERS_SHOWN:
            members[_MEMBERS_SHOWN - 2 : -1] = ["…"]
        return joint.join(members)
    if not value.sources:
        return _shown(value)
    source = value.sources[0]
    if isinstance(value, Quantity) and (label := problem.label(source)):
        return _SCALE_NOTE.sub("", label).replace(", ", " ")
    if isinstance(value, Quantity) and value.unit in _PERIODS:  # A date plus "18" says too little.
        return f"{value.parts[0]} {value.unit}{'s' * (value.value != 1)}"
    return source.of(problem.text)


def _shown(value: Value) -> str:
    text = ", ".join(value.parts)
    return f"{text}%" if isinstance(value, Quantity) and value.unit == "%" else text
