"""What the composer works on: mentions, constants and earlier results, and how any two relate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from zlib import crc32

import numpy as np

from ..examples import Grounding, Pick
from ..mentions import Extent
from ..programs.leaves import shown_value_of
from ..programs.measures import dimension, is_money
from ..programs.operations import OPERATIONS
from ..programs.trees import Program
from ..programs.values import EXACT, Moment, Quantity, Undefined, Value
from .alignment import Floats
from .structure import Structure

TRAITS, RELATIONS = 14, 20
_NOWHERE = (math.nan,) * 6


@dataclass(frozen=True)
class Operand:
    program: Program
    picks: tuple[Pick, ...]
    value: Value
    place: tuple[float, ...] = _NOWHERE
    """Its table, row, column, sentence, offset and period. NaN equals nothing."""

    @property
    def grounding(self) -> Grounding:
        return Grounding(self.program.name, self.picks)

    @classmethod
    def constant(cls, number: int) -> "Operand":
        return cls(Program(str(number)), (), Quantity(Decimal(number)))

    @classmethod
    def read(cls, leaf: str, mentions: Sequence[Extent], structure: Structure) -> "Operand":
        value = shown_value_of(leaf, mentions, structure.problem)
        assert value
        first, *_ = places = [_place(mention, structure) for mention in mentions]
        return cls(Program(leaf), (Pick.of(*mentions),), value, _shared(first, places[-1]))

    @classmethod
    def result(cls, name: str, operands: Sequence["Operand"]) -> "Operand | None":
        """None if the operation has no result for them."""
        try:
            with localcontext(EXACT):
                value = OPERATIONS[name](*(operand.value for operand in operands))
        except Undefined:
            return None
        program = Program(name, tuple(operand.program for operand in operands))
        picks = tuple(pick for operand in operands for pick in operand.picks)
        places = [operand.place for operand in operands if operand.picks]
        return cls(program, picks, value, _shared(places[0], places[-1]))


def _place(mention: Extent, structure: Structure) -> tuple[float, ...]:
    cell = structure.cell_of(mention)
    table = (cell.table, cell.row, cell.column) if cell else _NOWHERE[:3]
    sentence = structure.problem.sentence_of(mention)
    return (*table, sentence, mention.start, structure.period(cell) or math.nan)


def _shared(first: tuple[float, ...], last: tuple[float, ...]) -> tuple[float, ...]:
    """A result is in the row or column that its operands share, and at the first one's offset."""
    shared = [a if a == b else math.nan for a, b in zip(first, last, strict=True)]
    return (*shared[:4], first[4], shared[5])


def traits(operands: Sequence[Operand]) -> Floats:
    """(N, TRAITS)"""
    return np.array([_traits(operand.value) for operand in operands], dtype=np.float32)


def _traits(value: Value) -> list[float]:
    if not isinstance(value, Quantity):
        clock = isinstance(value, Moment) and value.seconds is not None
        return [*[0.0] * (TRAITS - 2), not clock, clock]
    size, measure = _size(value), dimension(value.unit)
    timed = measure in ("duration", "calendar")
    return [
        *(size < 0, size == 0, 0 < size < 1, size > 100, size == round(size), not value.terminates),
        math.log10(abs(size) + 1) / 6,
        *(measure == "%", is_money(value.unit), timed, measure is not None, value.unit is None),
        *(0.0, 0.0),
    ]


def _size(value: Value) -> float:
    if isinstance(value, Moment):
        days = 372 * (value.year or 0) + 31 * (value.month or 0) + (value.day or 0)
        return days + (value.seconds or 0) / 86_400
    return max(min(float(value.value), 1e30), -1e30) if isinstance(value, Quantity) else 0.0


def relations(operands: Sequence[Operand]) -> Floats:
    """(N, N, RELATIONS)"""
    facts = np.array([(*one.place, _size(one.value), *_unit_codes(one.value)) for one in operands])
    a, b = facts[:, None], facts[None]
    table, row, column, sentence, _, period, equal, unit, measure = np.moveaxis(a == b, -1, 0)
    gap = np.moveaxis(a - b, -1, 0)
    with np.errstate(all="ignore"):
        quotient = a[..., 6] / b[..., 6]
        apart = np.abs(np.log10(np.abs(quotient)))
        divides = (quotient == np.round(quotient), 100 * quotient == np.round(100 * quotient))
    flags = (
        *(table, table & row, table & column, sentence, period, equal, unit, measure),
        *(table & (np.abs(gap[1]) == 1), table & (np.abs(gap[2]) == 1), np.abs(gap[8]) > 0),
        *(gap[4] < 0, np.abs(gap[4]) < 30, gap[5] < 0, gap[5] > 0, gap[6] > 0),
        *(apart < 0.3, apart > 1.5, *divides),
    )
    return np.stack(flags, -1).astype(np.float32)


def _unit_codes(value: Value) -> list[float]:
    unit = value.unit if isinstance(value, Quantity) else None
    return [crc32(name.encode()) if name else math.nan for name in (unit, dimension(unit))]
