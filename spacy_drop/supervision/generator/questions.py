"""Questions, and the pieces of programs and answers that every scenario shares."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from .draft import Amount, Draft, Mark

Comparison = Callable[[Decimal, Decimal], bool]

THRESHOLDS: dict[str, tuple[Comparison, str]] = {
    "above": (operator.gt, "[more than|over|more than|above|in excess of] <t>"),
    "below": (operator.lt, "[less than|under|less than|below] <t>"),
    "at_least": (operator.ge, "[at least <t>|at least <t>|<t> or more|no less than <t>]"),
    "at_most": (operator.le, "[at most <t>|<t> or less|no more than <t>]"),
}


@dataclass(frozen=True, slots=True)
class Question:
    """A question that could be asked. A textual answer may hold the references of marks."""

    text: str
    program: str
    answer: Decimal | int | str
    weight: float = 1.0

    @property
    def declined(self) -> bool:
        return "?" in self.program or self.program == "unanswerable()"

    @property
    def written_answer(self) -> str:
        if self.declined:
            return "-"
        if isinstance(self.answer, str):
            return self.answer
        value = Decimal(self.answer)
        if len(value.normalize().as_tuple().digits) > 20:  # it does not terminate
            value = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
        return f"{value.normalize():f}"


@dataclass(frozen=True, slots=True)
class Rank:
    """A place in an ordering, such as the second largest."""

    name: str
    index: int
    prefix: str

    @property
    def high(self) -> bool:
        return self.index < 0

    def pick(self, amounts: Iterable[Amount]) -> Amount:
        return sorted(amounts, key=lambda amount: amount.value)[self.index]


MAX, MIN = Rank("max", -1, ""), Rank("min", 0, "")
SECOND_MAX, SECOND_MIN = Rank("second_max", -2, "second "), Rank("second_min", 1, "second ")
THIRD_MAX, THIRD_MIN = Rank("third_max", -3, "third "), Rank("third_min", 2, "third ")


def some_rank(d: Draft, size: int) -> Rank:
    ranks = [MAX, MIN] * 3
    if size > 2:
        ranks += [SECOND_MAX, SECOND_MAX, SECOND_MIN]
    if size > 3:
        ranks += [THIRD_MAX, THIRD_MIN]
    return d.choice(ranks)


def unanswerable(text: str, weight: float = 1.0) -> Question:
    return Question(text, "unanswerable()", "-", weight)


def span(text: str, mark: Mark, weight: float = 1.0) -> Question:
    return Question(text, f"span({mark.ref})", mark.ref, weight)


def spans(text: str, marks: Sequence[Mark], weight: float = 1.0) -> Question:
    if len(marks) == 1:
        return span(text, marks[0], weight)
    return Question(text, leaf("things", marks), " ; ".join(m.ref for m in marks), weight)


def count(text: str, marks: Sequence[Mark], weight: float = 1.0) -> Question:
    return Question(text, f"count({leaf('things', marks)})", len(marks), weight)


def leaf(kind: str, marks: Iterable[Mark]) -> str:
    return f"{kind}({' '.join(mark.ref for mark in marks)})"


def added(amounts: Sequence[Amount]) -> str:
    """The program for one number, or for the sum of several."""
    return amounts[0].leaf if len(amounts) == 1 else f"sum({leaf('numbers', amounts)})"


def total(amounts: Iterable[Amount]) -> Decimal:
    return sum((amount.value for amount in amounts), Decimal(0))


def slot(letter: str, words: object) -> str:
    return f"{{{letter} {words}}}"


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"
