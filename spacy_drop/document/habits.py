"""What a whole document shows about spellings that a part of it leaves open."""

import re
from dataclasses import dataclass, replace

from spacy_drop.document.cells import Mentions, shifted
from spacy_drop.mentions import NumberMention
from spacy_drop.text.letters import money_letters
from spacy_drop.text.scan import scan
from spacy_drop.text.unit_table import SPELLINGS

_OPEN = re.compile(r"\d([/.-])\d\d?\1\d\d|\b[RKNP] ?\d")
_TELLING_DATE = re.compile(
    r"(?<![\w/.-])(?=(?:\d\d?[/.-])?(?:1[3-9]|2\d|3[01])[/.-])"
    r"(?:(?P<first>\d\d?)[/.-]\d\d?(?:[/.-](?:19|20)|/)\d\d)(?![\w/])"
)
_DOLLARS = re.compile(
    r"(?:\b(?i:amounts|figures|values|prices|fees|sums|statements)\b(?: \w+){0,6}? in "
    r"|\b(?=[A-Z]{1,2}\$(?:'?000|m\b| [mb]illion))"
    r"|(?<![a-z]{3}ar )(?<!ars )\((?:in )?)(?:(?:thousands|[mb]illions) of )?"
    r"(?P<name>(?:Canadian|Australian|New Zealand|NZ|Singapore|Hong Kong|U\.?S\.?) dollar"
    r"|CAD|AUD|NZD|SGD|HKD|USD|(?:C|A|NZ|S|HK|US)\$)(?! ?[1-9]|0\.)"
)
_DOLLAR_COLUMN = re.compile(
    r"(?:_|\b(?=\w{3}_per_))(?i:(cad|aud|nzd|sgd|hkd|usd))(?:_\w{1,20})?(?= \||\n)"
)
_IN_US = re.compile(r"\bU\.?S(?:D|\b)|(?<![a-z])usd(?![a-z])")
_US_REACH = 6


@dataclass(frozen=True, slots=True)
class Habits:
    telling: str
    """Sentences that spell dates and prices as the document does, and can be read only one way."""
    dollar: str
    """The unit of a bare "$"."""

    @classmethod
    def of(cls, text: str) -> "Habits":
        dates = {int(date["first"]) > 12: date[0] for date in _TELLING_DATE.finditer(text)}
        prices = (f"{letter}1.00 each" for letter in sorted(money_letters(text)))
        dollars = {SPELLINGS.get(match["name"].lower(), "$") for match in _DOLLARS.finditer(text)}
        dollars = dollars or {SPELLINGS[code.lower()] for code in _DOLLAR_COLUMN.findall(text)}
        telling = "".join(f"\nOn {words}." for words in (*dates.values(), *prices))
        return cls(telling, dollars.pop() if len(dollars) == 1 else "$")

    def read(self, text: str, start: int) -> Mentions:
        """Scan a part of the document, or a question on it, that stands at `start`."""
        found = scan(text + self.telling if self.telling and _OPEN.search(text) else text)
        inside = (number for number in found.numbers if number.end <= len(text))
        numbers = (self.local(n, text[n.start : n.end + _US_REACH]) for n in inside)
        return (
            [shifted(number, start) for number in numbers],
            [shifted(date, start) for date in found.dates if date.end <= len(text)],
        )

    def local(self, number: NumberMention, around: str) -> NumberMention:
        """The number in the document's own dollars, unless the words around it say "US"."""
        if number.unit != "$" or self.dollar == "$" or _IN_US.search(around):
            return number
        return replace(number, unit=self.dollar)
