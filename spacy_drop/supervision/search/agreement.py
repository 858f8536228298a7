"""Whether a program's result is the answer that an example states."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...metrics.strict import strict_match
from ...programs.forms import stated
from ...programs.values import Moment, Quantity, Value

_NUMBER = re.compile(r"-?\d*\.?\d+")


def agrees(value: Value | None, answer: Sequence[str]) -> bool:
    """A number may be rounded to as many decimals as the answer has, if it has any."""
    if value is None or len(answer) != 1:
        return strict_match(value.parts if value else (), answer)
    meant = stated(value)
    if isinstance(meant, Quantity) and _NUMBER.fullmatch(answer[0]):
        return is_rounding_of(Decimal(answer[0]), meant.settled) or meant.parts == tuple(answer)
    return strict_match(value.parts, answer) or answer[0] == _iso(meant)


def _iso(value: Value) -> str | None:
    if not isinstance(value, Moment):
        return None
    if value.seconds is not None:
        return f"{value.seconds // 3600:02}:{value.seconds // 60 % 60:02}"
    return f"{value.year}-{value.month or 0:02}-{value.day or 0:02}"


def is_rounding_of(given: Decimal, exact: Decimal) -> bool:
    places = int(given.as_tuple().exponent)
    return given == exact or (places < 0 and 2 * abs(given - exact) <= Decimal(1).scaleb(places))
