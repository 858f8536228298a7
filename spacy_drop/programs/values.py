"""The values that programs compute with. Each remembers the words that it came from."""

from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal

from ..mentions import Extent

EXACT = Context(prec=120, rounding=ROUND_HALF_UP)
"""Wide enough for any product of scanned numbers, so only a division can fill it."""
_ENDLESS_DIGITS = 100
_DECIMALS, _SIGNIFICANT = 2, 3
_REPORTED = Context(prec=28, rounding=ROUND_HALF_UP)
_SETTLED = Context(prec=_ENDLESS_DIGITS + 5, rounding=ROUND_HALF_UP)
"""Drops the last digits, so that a third times three is 1."""


class Undefined(Exception):
    """An operation has no result for these operands. The message is shown to the user."""


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str | None = None
    sources: tuple[Extent, ...] = ()
    line: int | None = field(default=None, compare=False)
    """The table row or the sentence that it stands in."""
    per: str | None = field(default=None, compare=False)
    """For a rate, the unit that it is for."""

    @property
    def settled(self) -> Decimal:
        return self.value.normalize(_SETTLED)

    @property
    def terminates(self) -> bool:
        return len(self.settled.as_tuple().digits) < _ENDLESS_DIGITS

    @property
    def reported(self) -> Decimal:
        """The value with no trailing zeros, to 28 digits if it does not terminate."""
        return Decimal(_digits(self.settled if self.terminates else _REPORTED.plus(self.value)))

    @property
    def parts(self) -> tuple[str, ...]:
        if self.terminates:
            return (_digits(self.settled),)
        last = min(-_DECIMALS, self.value.adjusted() + 1 - _SIGNIFICANT)
        return (_digits(EXACT.quantize(self.value, Decimal(1).scaleb(last))),)


@dataclass(frozen=True, slots=True)
class Moment:
    """A date or a time of day, of which any part may be unknown."""

    year: int | None
    month: int | None
    day: int | None
    text: str
    sources: tuple[Extent, ...] = ()
    seconds: int | None = None
    """Since midnight."""
    utc_offset: int | None = None
    """In minutes."""
    quarter: int | None = None
    line: int | None = field(default=None, compare=False)

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,)


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    sources: tuple[Extent, ...] = ()
    states: Quantity | Moment | None = None
    """The one amount or date that the words give, as "about 25 days" does."""

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,)


@dataclass(frozen=True, slots=True)
class Truth:
    holds: bool
    sources: tuple[Extent, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return ("yes" if self.holds else "no",)


@dataclass(frozen=True, slots=True)
class Option:
    """The first (0) or second (1) of the two things that the question offers."""

    index: int
    sources: tuple[Extent, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return (("the first", "the second")[self.index],)


@dataclass(frozen=True, slots=True)
class Several:
    members: tuple["Value", ...]

    @property
    def sources(self) -> tuple[Extent, ...]:
        return tuple(source for member in self.members for source in member.sources)

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(part for member in self.members for part in member.parts)


Value = Quantity | Moment | Phrase | Truth | Option | Several


def _digits(value: Decimal) -> str:
    return f"{value.normalize(EXACT):f}" if value else "0"
