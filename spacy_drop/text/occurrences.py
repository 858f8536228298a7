"""Words that count occurrences or multiply: "scored twice", "double the price", "tenfold"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from spacy_drop.mentions import NumberMention
from spacy_drop.text.spelled import CARDINALS

_FACTORS = {"twice": 2, "thrice": 3, "doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4, "halv": 0.5}
_FACTORS |= {f"{word}fold": value for word, value in CARDINALS.items()}
_WORD = re.compile(
    r"(?<![\w-])(?:([Tt]wice|[Tt]hrice|[a-z]{3,7}fold)"
    r"|([Dd]oubl|[Tt]r(?:ip|eb)l|[Qq]uadrupl|[Hh]alv)(e|ed|es))(?![\w-])"
)
_OF_SOMETHING = re.compile(
    r" (?:(?:the|that|those|this|what|its|his|her|their|our|your|my|as|in size|last|to|by|from)\b"
    r"|(?:[A-Z]\w+ )?\w+'s\b|[$€£¥₹])"
)
_NOUN_BEFORE = re.compile(r"\b(?:an?|the|his|her|their|RBI|two|three|four|both|[0-9]+|\w+-\w+) \Z")
_NO_FACTOR = re.compile(r" (?:up|down|back|over|as (?:an?|the))\b")
_IDIOM = re.compile(r"\b(?:thinks?|thinking|thought|once or) \Z", re.IGNORECASE)
_REACH = 16


def find_occurrences(text: str) -> Iterator[NumberMention]:
    """Each has the unit that "three times" has, so that the two add up."""
    for match in _WORD.finditer(text):
        factor = _FACTORS.get((match[1] or match[2]).lower())
        if factor and _is_factor(text, match):
            yield NumberMention(*match.span(), Decimal(factor), "times")


def _is_factor(text: str, match: re.Match[str]) -> bool:
    start, end = match.span()
    reach = max(0, start - _REACH)
    if match[1]:
        has_parts = match[1].endswith("fold") and text.endswith((" is ", " are "), 0, start)
        return not (has_parts or _IDIOM.search(text, reach, start))
    if _NO_FACTOR.match(text, end):
        return False
    if match[3] == "ed":
        return True
    # Not "a double room", or "hit a triple to left field".
    closes = text[end : end + 1] in (".", "?") and text.endswith(("will ", "to ", "is "), 0, start)
    return bool(closes or _OF_SOMETHING.match(text, end)) and not _NOUN_BEFORE.search(
        text, reach, start
    )
