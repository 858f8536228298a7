"""An article as the number one: "within a week", "half an hour", but not "$5 a week"."""

import re
from decimal import Decimal

from spacy_drop.text.spelled import MEASURE, Spelled

ARTICLE = (
    rf"(?:an?(?: full| whole| further| single)?(?= {MEASURE})"
    rf"|half(?:[ -]an?(?=[ -]{MEASURE})|(?=[ -](?:hour|day|mile|inch)\b))"
    r"|an? half(?=[ -](?:hour|day|mile|inch)\b))"
)
"""A pattern for the words, up to the unit."""

_SPAN_BEFORE = re.compile(
    r"\b(?:for|within|after|than|about|around|over|under|nearly|almost|roughly|approximately|"
    r"only|just|barely|least|most|by|to|in|is|was|be|with|plus|took|takes?|taking|last(?:s|ed)?|"
    r"spen[dt]s?|wait(?:s|ed)?|allow(?:s|ed)?|gives?|given|gave|has|have|had|needs?|gets?|"
    r"(?:period|term|notice|delay|extension|minimum|maximum|total|excess) of) \Z",
    re.IGNORECASE,
)
_SPAN_AFTER = re.compile(
    r" \w+(?:'s notice| (?:and (?:a half|[0-9])|later|earlier|ago|after|before|late|early|longer))"
)
_COUNT_BEFORE = re.compile(
    r"(?:[0-9%]|\b(?:once|twice|times|one|two|three|four|five|six|[a-z]+illion))(?: \w+){0,2} \Z"
)
_MODIFIES = re.compile(
    r" [A-Z][a-z]| minute (?:left|remaining|to go|to play)"
    r"| \w+ [0-9]+\b(?! (?:day|hour|min))"
    r"| \w+(?:-| (?:when|that|which|in which|pass|trip|job|shift|care|high|low)\b)"
)
_COMPARED = re.compile(r"(?:than|with|..to) an? \w+ (?:earlier|ago)\b")
_REACH = 28


def read_article(text: str, start: int, end: int) -> Spelled | None:
    """The number that the `ARTICLE` at `text[start:end]` is, if it is one."""
    if "half" in text[start:end].lower():
        return Spelled(Decimal("0.5"), end)
    reach = max(0, start - _REACH)
    if _MODIFIES.match(text, end) or _COMPARED.match(text, max(0, start - len("than "))):
        return None
    # After an amount, it is a rate, or says when: "40 hours a week", "4.1% a year earlier".
    is_span = _SPAN_BEFORE.search(text, reach, start) or (
        _SPAN_AFTER.match(text, end) and not _COUNT_BEFORE.search(text, reach, start)
    )
    return Spelled(Decimal(1), end) if is_span or text.endswith(": ", 0, start) else None
