"""Verdicts that look at an answer's value, and not only at its spelling."""

import re
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from ..records import Reasoning
from .strict import strict_match

_PLAIN = re.compile(r"-?\d*\.?\d+")
_WIDE = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
_FINQA_SLACK = Decimal("0.0000051")
"""Its answers have five decimals."""
_FINQA_SCALES = tuple(Decimal(1000) ** power for power in range(-3, 4))


def plain_number(text: str) -> Decimal | None:
    return Decimal(text) if _PLAIN.fullmatch(text) else None


def rounded(number: Decimal, decimals: int) -> Decimal:
    return _WIDE.quantize(number, Decimal(1).scaleb(-decimals))


def matches_form(reasoning: Reasoning, form: Sequence[str]) -> bool:
    """By the strict metric, by the date, or by the value to at least two decimals."""
    if strict_match(reasoning.parts, form) or tuple(form) == (reasoning.date,):
        return True
    if len(form) != 1 or reasoning.value is None or not (gold := plain_number(form[0])):
        return False
    return rounded(reasoning.value, max(2, -int(gold.as_tuple().exponent))) == gold


def matches_execution(reasoning: Reasoning, gold: str) -> bool:
    """FinQA's execution accuracy. Its answers have no scale, and most percentages are fractions."""
    if (wanted := plain_number(gold)) is None or reasoning.value is None:
        return strict_match(reasoning.parts, [gold])
    factors = (Decimal(1), Decimal(100)) if reasoning.unit == "%" else _FINQA_SCALES
    # Any number is close to zero in a large enough scale.
    slack = min(_FINQA_SLACK, abs(wanted) / 10)
    return any(abs(reasoning.value / factor - wanted) <= slack for factor in factors)
