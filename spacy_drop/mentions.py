"""What the scanner finds in a text, by character offset."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

NumberKind = Literal["amount", "ordinal", "year", "day"]
NUMBER_KINDS: tuple[NumberKind, ...] = ("amount", "ordinal", "year", "day")


@dataclass(frozen=True, slots=True)
class Extent:
    """The characters `text[start:end]`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Extent") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Extent") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True, slots=True)
class NumberMention(Extent):
    """A number. Its extent covers the sign, currency symbol, digits, scale and percent sign."""

    value: Decimal
    """Signed and scaled: `$1.2bn` is 1200000000."""
    unit: str | None = None
    """A key of `text.units.UNITS`, else the noun that follows, in lower case."""
    kind: NumberKind = "amount"
    per: str | None = None
    """For a rate, the unit that it is for: "hour" in `£12 an hour`."""


@dataclass(frozen=True, slots=True)
class DateMention(Extent):
    """A date or a clock time, with only the parts that the text gives. 44 BC is the year -44."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    implied_year: int | None = None
    """For a date with no year, the one that the text around it implies."""
    seconds: int | None = None
    """For a clock time, the seconds since midnight. Its date is the one written beside it."""
    utc_offset: int | None = None
    """The minutes by which a clock time's stated zone is ahead of UTC."""
    quarter: int | None = None
    """For a quarter or a half of a year, its first quarter: 3 for Q3 and for H2."""


@dataclass(frozen=True, slots=True)
class Scan:
    """A text's sentences, numbers and dates, each in order and without overlaps."""

    sentences: tuple[Extent, ...]
    numbers: tuple[NumberMention, ...]
    dates: tuple[DateMention, ...]
