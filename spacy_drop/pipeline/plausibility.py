"""Signs that a result is wrong, which a reader would see in its form or in where it came from."""

import math

from ..nn.structure import Structure
from ..programs.forms import ASKS_COUNT, stated
from ..programs.interpreter import Derivation, Outcome
from ..programs.measures import converts, is_money
from ..programs.values import Quantity
from ..text.units import asked_unit

_NO_ARITHMETIC = ("convert", "together", "distinct", "full_name", "size", "relocate")


def signs(outcome: Outcome, structure: Structure) -> dict[str, float]:
    leaves = [step for step in outcome.steps if not step.operands and step.value.sources]
    operations = sum(bool(s.operands) and s.operation not in _NO_ARITHMETIC for s in outcome.steps)
    blocks = math.log(len({segment.block for segment in structure.segments}))
    found = {
        "operations": float(operations),
        "length": math.log1p(structure.matches.passage) / 2,
        "computed_among_blocks": blocks * bool(operations),
        **_of_places(leaves, structure),
    }
    if outcome.value and isinstance(amount := stated(outcome.value), Quantity):
        found |= _of_amount(amount, leaves if operations else [], structure.problem.asked)
    return found


def _of_places(leaves: list[Derivation], structure: Structure) -> dict[str, float]:
    problem = structure.problem
    read = [at for leaf in leaves for at in leaf.value.sources]
    blocks = {
        structure.segments[problem.sentence_of(at)].block
        for at in read
        if problem.passage.holds(at)
    }
    cells = [[*filter(None, map(structure.cell_of, leaf.value.sources))] for leaf in leaves]
    return {
        "scattered": float(len(blocks) > 1),
        "ragged": float(
            any(min(len({c.row for c in own}), len({c.column for c in own})) > 1 for own in cells)
        ),
        "column_unasked": float(
            any(not structure.cover(cell.column_labels) for own in cells for cell in own)
        ),
    }


def _of_amount(amount: Quantity, operands: list[Derivation], question: str) -> dict[str, float]:
    value, unit, wanted = amount.value, amount.unit, asked_unit(question)
    is_count = not wanted and bool(ASKS_COUNT.search(question.lower()))
    decimals = -int(amount.reported.as_tuple().exponent)
    odd = (
        (is_count and (decimals > 0 or is_money(unit)))
        or (is_money(unit) and decimals > 2)
        or (unit == "%" and abs(value) > 100 and bool(operands))
    )
    echoes = any(isinstance(one.value, Quantity) and one.value.value == value for one in operands)
    fits = wanted == unit or converts(unit, wanted) or (wanted == "pound" and is_money(unit))
    return {
        "odd": float(odd),
        "idle": float(echoes or (bool(operands) and not value)),
        "negative": float(value < 0),
        "unit_as_asked": float(bool(wanted) and fits),
    }
