"""Random numbers and dates, in their many spellings."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from .draft import Amount, Draft, Mark
from .vocabulary.common import MONTHS, SMALL_NUMBERS, TENS

MILLION, BILLION = 10**6, 10**9
CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
SCALES = {
    MILLION: (" million", " million", "m"),
    BILLION: (" billion", " billion", "bn"),
}


def digits(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():,f}"


def spelled(d: Draft, value: Decimal | int, as_word: float = 0.25) -> str:
    """A number in digits or, sometimes, in words."""
    if 0 < value < 100 and value == int(value) and d.chance(as_word * (2 if value < 13 else 0.6)):
        tens, ones = divmod(int(value), 10)
        if value < 20:
            return SMALL_NUMBERS[int(value)]
        return TENS[tens - 2] + (f"-{SMALL_NUMBERS[ones]}" if ones else "")
    if value >= MILLION and value % 10_000 == 0:
        return f"{digits(Decimal(value) / MILLION)} million"
    return digits(value).replace(",", "") if d.chance(0.06) and value > 2100 else digits(value)


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 10 < number % 100 < 14 else suffix}"


def fresh(d: Draft, low: int, high: int, step: Decimal | int = 1) -> Decimal:
    """A multiple of `step` that the passage has not used, from `low` to `high` steps."""
    while not d.is_new(value := d.randint(low, high) * Decimal(step)):
        high += 1
    return value


@dataclass(frozen=True, slots=True)
class Style:
    """The size and spelling that the numbers of one kind share in a passage."""

    low: int
    high: int
    step: Decimal | int = 1
    currency: str = ""
    suffix: str = ""
    as_word: float = 0.0

    def draw(self, d: Draft) -> Amount:
        return self.of(d, fresh(d, self.low, self.high, self.step))

    def of(self, d: Draft, value: Decimal) -> Amount:
        if not self.currency:
            return d.amount(value, spelled(d, value, self.as_word) + self.suffix)
        for scale in (BILLION, MILLION):
            if value >= scale:
                text = digits(value / scale) + d.choice(SCALES[scale])
                return d.amount(value, self.currency + text)
        text = digits(value) if value == int(value) else f"{value:,.2f}"
        return d.amount(value, self.currency + text)


def count_style(d: Draft, size: int) -> Style:
    """A style for counts of up to about `size` digits."""
    size = d.randint(max(1, size - 2), size)
    if size == 1:
        return Style(2, 24, as_word=0.3)
    if size >= 6 and d.chance(0.6):
        return Style(11, 95, 100_000)
    step = d.choice((1, 1, 10, 100)) if size > 3 else 1
    return Style(10 ** (size - 1) // step, 10**size // step, step, as_word=0.2)


def money_style(d: Draft, large: bool = True) -> Style:
    sizes: list[tuple[int, int, Decimal | int]] = [(40, 990, 1), (20, 900, 10), (12, 900, 50)]
    if large:
        sizes += [(12, 900, 1000), (11, 400, 100_000), (5, 900, MILLION), (3, 45, 100 * MILLION)]
    else:
        sizes += [(400, 9000, Decimal("0.05"))]
    return Style(*d.choice(sizes), currency=d.choice("$$$£€"))


def percent_style(d: Draft) -> Style:
    step = Decimal(d.choice(("1", "0.1", "0.1", "0.01")))
    suffix = d.choice(("%", "%", "%", "%", " percent", " per cent"))
    return Style(int(3 / step), int(88 / step), step, suffix=suffix)


@dataclass(frozen=True, slots=True)
class Dated(Mark):
    """A marked date, with the preposition that it takes. Years before Christ are negative."""

    parts: tuple[int, ...]

    @property
    def leaf(self) -> str:
        return f"date({self.ref})"

    @property
    def phrase(self) -> str:
        return f"{'on' if len(self.parts) == 3 else 'in'} {self}"

    @property
    def day(self) -> date:
        return date(*self.parts)


def dated(d: Draft, parts: tuple[int, ...], form: int, with_year: bool = True) -> Dated:
    """Spell a year, a month or a day. `form` is any number, and picks the spelling of a day."""
    year = parts[0]
    if len(parts) == 1:
        text = str(year) if year > 0 else f"{-year} {'BC' if form % 4 else 'BCE'}"
    elif len(parts) == 2:
        text = f"{MONTHS[parts[1] - 1]} {year}"
    else:
        month, day = MONTHS[parts[1] - 1], parts[2]
        forms = [f"{day} {month} {year}", f"{month} {day}, {year}"] * 3
        forms += [f"{month} {ordinal(day)}, {year}", f"{ordinal(day)} {month} {year}"]
        if with_year:
            forms += [date(*parts).isoformat(), f"{month[:3]} {day}, {year}"]
        text = forms[form % len(forms)]
        if not with_year:
            text = text.removesuffix(f" {year}").rstrip(",")
    return Dated(d.mark(text).ref, text, parts)
