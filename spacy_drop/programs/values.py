"""The values that programs compute with. Each remembers the words that it came from."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from ..mentions import DateMention, Extent, NumberMention

EXACT = Context(prec=120, rounding=ROUND_HALF_UP)
"""Wide enough for any product of scanned numbers, so only a division can fill it."""
_ENDLESS_DIGITS = 100
_CENT = Decimal("0.01")
_REPORTED = Context(prec=28, rounding=ROUND_HALF_UP)


class Undefined(Exception):
    """An operation has no result for these operands. The message is shown to the user."""


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str | None = None
    sources: tuple[Extent, ...] = ()

    @classmethod
    def of(cls, mention: NumberMention) -> "Quantity":
        return cls(mention.value, mention.unit, (mention,))

    @property
    def terminates(self) -> bool:
        return len(self.value.normalize(EXACT).as_tuple().digits) < _ENDLESS_DIGITS

    @property
    def reported(self) -> Decimal:
        """The value with no trailing zeros, to 28 digits if it does not terminate."""
        return Decimal(_digits(self.value if self.terminates else _REPORTED.plus(self.value)))

    @property
    def parts(self) -> tuple[str, ...]:
        return (_digits(self.value if self.terminates else EXACT.quantize(self.value, _CENT)),)


@dataclass(frozen=True, slots=True)
class Moment:
    """A date, of which any part may be unknown."""

    year: int | None
    month: int | None
    day: int | None
    text: str
    sources: tuple[Extent, ...] = ()

    @classmethod
    def of(cls, mention: DateMention, text: str) -> "Moment":
        year = mention.implied_year if mention.year is None else mention.year
        return cls(year, mention.month, mention.day, mention.of(text), (mention,))

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,)


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    sources: tuple[Extent, ...] = ()

    @classmethod
    def of(cls, extent: Extent, text: str) -> "Phrase":
        return cls(extent.of(text), (extent,))

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,)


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


Value = Quantity | Moment | Phrase | Option | Several


def _digits(value: Decimal) -> str:
    return f"{value.normalize(EXACT):f}" if value else "0"
