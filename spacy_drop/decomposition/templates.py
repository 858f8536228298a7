"""Reasoning templates: how a question is decomposed, and how its partial answers are combined."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ..mentions import Extent
from .choices import ask_each_amount, ask_each_date
from .coordination import ask_each_term
from .subquestions import ask_both_dates, rewrite

Pair = tuple[Extent, Extent]
Strategy = Callable[[str, Extent, Extent], tuple[str, str]]


@dataclass(frozen=True)
class Template:
    """A template of your own, for the `templates` setting of `subq_generator`.

    `match` gives a question's subquestions, or None if the template does not apply. `combine`
    gets the number read for each, in order, and gives the result, or None to decline. The
    result's unit is `unit`, or else the one that the numbers share.
    """

    name: str
    match: Callable[[str], Sequence[str] | None]
    combine: Callable[[list[Decimal]], Decimal | int | None]
    unit: str | None = None

    def __post_init__(self) -> None:
        if not self.name.isidentifier():
            raise ValueError(f'Name a template like "weighted_total", not {self.name!r}.')


@dataclass(frozen=True)
class FromPointers:
    """A built-in template with one subquestion for each of the two pointed entities.

    It stands for the programs that apply one of `operations` to two operands, each read as a
    number or a date or given by another template. That operation combines the subanswers.
    """

    name: str
    operations: tuple[str, ...]
    reads: Literal["number", "date"]
    write: Strategy


@dataclass(frozen=True)
class FromWords:
    """A built-in template for one `program` over a set, whose members the question lists."""

    name: str
    program: str
    reads: Literal["number", "date"]
    write: Callable[[str, str], Sequence[str]]


BuiltIn = FromPointers | FromWords


def built_in(subtraction: Strategy = rewrite) -> tuple[BuiltIn, ...]:
    intervals = ("years_between", "months_between", "weeks_between", "days_between")
    return (
        FromPointers("subtraction", ("difference",), "number", subtraction),
        FromPointers("number comparison", ("larger", "smaller"), "number", ask_each_amount),
        FromPointers("date comparison", ("earlier", "later"), "date", ask_each_date),
        FromPointers("time between", intervals, "date", ask_both_dates),
        FromWords("sum", "sum(numbers)", "number", ask_each_term),
    )
