"""A numeric answer as people give it: rounded, perhaps in a table's scale, or as a fraction."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ...problems.problem import Problem
from ...programs.forms import stated
from ...programs.values import Quantity, Value
from ...text.scan import scan

Floats = NDArray[np.float64]
_PLAIN = re.compile(r"-?\d*\.?\d+%?")
_SLACK = 0.51
"""In units of the last digit."""
_MOST_THOUSANDS = 3


@dataclass(frozen=True)
class Target:
    value: Decimal
    """Its exponent says how far it was rounded."""
    percent: bool = False

    @classmethod
    def of(cls, answer: str) -> "Target | None":
        """None unless the answer is one number."""
        answer = answer.strip()
        if _PLAIN.fullmatch(answer):
            return cls(Decimal(answer.rstrip("%")), answer.endswith("%"))
        numbers = scan(answer).numbers
        return cls(numbers[0].value, numbers[0].unit == "%") if len(numbers) == 1 else None

    @property
    def digits(self) -> int:
        return len(self.value.normalize().as_tuple().digits)

    def sized(self, values: Floats, factor: float = 1.0) -> NDArray[np.bool_]:
        """Which values round to the target times `factor`, whatever their signs."""
        slack = _SLACK * 10.0 ** int(self.value.as_tuple().exponent) if self.value else 1e-9
        return np.abs(np.abs(values) / factor - abs(float(self.value))) <= slack

    def scaled(self, values: Floats) -> NDArray[np.bool_]:
        """The same in any of the scales: units, thousands, millions and so on."""
        with np.errstate(all="ignore"):
            steps = np.round(np.log10(np.abs(values) / abs(float(self.value) or 1)) / 3)
            steps = np.clip(np.nan_to_num(steps), -_MOST_THOUSANDS, _MOST_THOUSANDS)
            return self.sized(values / 1000.0**steps)

    def is_met_by(self, value: Value | None) -> bool:
        """But for its sign and its scale, in which data sets follow no one rule."""
        amount = value and stated(value)
        if not isinstance(amount, Quantity):
            return False
        values = np.array([float(amount.value)])
        if amount.unit == "%":
            return bool(self.sized(values)[0] or self.sized(values, 100)[0])
        return bool(self.scaled(values)[0])


def asks(pattern: re.Pattern[str], problem: Problem) -> bool:
    return bool(pattern.search(problem.asked.lower()))
