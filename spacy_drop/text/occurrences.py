"""The words that count occurrences: "scored twice", but not "twice as many"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from spacy_drop.mentions import NumberMention
from spacy_drop.text.spelled import FIRST_WORD

_VALUES = {"twice": 2, "thrice": 3}
_WORD = re.compile(r"(?<![\w-])(?:[Tt]wice|[Tt]hrice)(?![\w-])")
_MULTIPLIES = re.compile(
    r" (?:(?:as|the|that|those|this|what|its|his|her|their|our|your|my|normal|usual|average|"
    r"\w+er than)\b(?! (?:same |next |following )?(?:day|night|week|month|season|year)\b(?!'))"
    rf"|(?:last |[A-Z]\w+ )?\w+'s\b|[$€£¥₹0-9]|{FIRST_WORD})"
)
_IDIOM = re.compile(r"\b(?:thinks?|thinking|thought|once or) \Z", re.IGNORECASE)
_REACH = 10


def find_occurrences(text: str) -> Iterator[NumberMention]:
    """Each has the unit that "three times" has, so that the two add up."""
    for match in _WORD.finditer(text):
        start, end = match.span()
        if not (_MULTIPLIES.match(text, end) or _IDIOM.search(text, max(0, start - _REACH), start)):
            yield NumberMention(start, end, Decimal(_VALUES[match[0].lower()]), "times")
