"""The unit that a text spells, and the unit and scale that a question asks for."""

import re
from decimal import Decimal

from spacy_drop.text.unit_table import CURRENCIES, SCALES, SPELLINGS, UNITS

__all__ = ["SCALES", "UNITS", "asked_rate", "asked_scale", "asked_unit", "unit_at"]

_UNIT_WORDS = re.compile(r"%|[\w°℃℉.]+(?:/h)?(?:[ -][\w.]+){0,2}")
_WORD_END = re.compile(r"(?<=[\w%℃℉])(?![\w&])|(?<=%)")
_LONGEST_SPELLING = max(map(len, SPELLINGS))
_SCALE = "|".join(SCALES)
_HOW_MANY = r"\bhow (?:many|much) (?:(?:more|fewer|less|total|extra|additional|combined) )*"
_ASKS_UNIT = re.compile(
    rf"(?:(?P<how>{_HOW_MANY}|\b(?:total|what) number of )|\b(?:in|into) )"
    rf"(?:(?:{_SCALE})s? (?:of )?)?"
)
_ASKS_PERCENT = re.compile(r"\b(?:what|which) (?:(?:is|was) the )?(?:percent|per cent|%)")
_ASKS_SCALE = re.compile(rf"{_HOW_MANY}({_SCALE})s?\b|\bin ({_SCALE})s\b")
# In the singular it must close a phrase, unlike "in million-dollar homes" or "in Thousand Oaks".
_ASKS_SINGULAR_SCALE = re.compile(
    rf"\b[Ii]n (?:[$€£¥₹] ?)?({_SCALE})(?: [\w$€£¥₹]+){{0,3}}?"
    r"(?: ?[?.,)]|\Z| (?:is|are|was|were|did|does|do)\b)"
)
_PER = re.compile(r"\bper (?!cent\b)")
_SPEEDS = {"km/h": ("kilometre", "hour"), "mph": ("mile", "hour")}
_UNIT_BEFORE = re.compile(r"\w+ \Z")
_MONEY = re.compile(
    r"£|\b(?:cost|costs|paid|pay|price|spen[dt]|earn(?:ed|s)?|worth|fined?|budget|revenue|"
    r"profit|salary|debt|fee|owed?|money|pence|[0-9]{1,2}p)\b",
    re.IGNORECASE,
)
_MONEY_REACH = 60
_GAME = re.compile(
    r"\b(?:touchdowns?|field goals?|half-?time|quarterback|yard (?:line|pass|run)|TD|rebounds|"
    r"interceptions?|puck|power play|game|scoreless)\b"
)
_BUSINESS = re.compile(
    r"\b(?:fiscal|financial|revenues?|sales|profit\w*|earnings|growth|grew|lease|rent|GDP|"
    r"econom\w+|dividends?|contract|recession|forecast|margins?|payments?|months)\b",
    re.IGNORECASE,
)
_PERIOD_REACH = 120
_ALSO_WORDS = ("try", "rub", "cop", "ron", "php", "sar", "ars", "cad")


def unit_at(text: str, position: int) -> tuple[str, int] | None:
    """The key of the unit that is spelled at `position`, and where its spelling ends."""
    match = _UNIT_WORDS.match(text, position, position + _LONGEST_SPELLING + 1)
    if match is None:
        return None
    for boundary in reversed(list(_WORD_END.finditer(text, position + 1, match.end() + 1))):
        end = boundary.start()
        spelling = text[position:end].lower().replace("-", " ")
        key = SPELLINGS.get(spelling)
        if key == "pound" and spelling.startswith("pound"):
            near = text[max(0, position - _MONEY_REACH) : end + _MONEY_REACH // 2]
            # Where prices are in dollars, pounds are a weight.
            return "£" if _MONEY.search(near) and "$" not in near else key, end
        if key and not _is_other_word(text, position, end, key):
            return key, end
    return None


def _is_other_word(text: str, start: int, end: int, key: str) -> bool:
    written = text[start:end]
    if written.lower() in ("quarter", "quarters"):
        near = text[max(0, start - _PERIOD_REACH) : end + _PERIOD_REACH]
        return written[-1] != "s" or bool(_GAME.search(near)) or not _BUSINESS.search(near)
    if key in CURRENCIES:
        return written.lower().removesuffix("s") in _ALSO_WORDS and written != key
    return written in ("BP", "PP", "MO", "Mo")


def asked_unit(question: str) -> str | None:
    """The known unit that the question wants its answer in."""
    question = question.lower()
    counted = None
    for cue in _ASKS_UNIT.finditer(question):
        if found := unit_at(question, cue.end()):
            key, end = found
            if cue["how"]:
                counted = counted or (key if _names_unit(question, key, end) else None)
            elif _ends_phrase(question, end) and not (counted and question[end:].strip("?.) ")):
                return key
    return counted or ("%" if _ASKS_PERCENT.search(question) else None)


def asked_rate(question: str) -> tuple[str | None, str] | None:
    """The units above and below the line, if the question asks for so much per a known unit."""
    question, above = question.lower(), asked_unit(question)
    if above in _SPEEDS:
        return _SPEEDS[above]
    for cue in _PER.finditer(question):
        if below := unit_at(question, cue.end()):
            word = _UNIT_BEFORE.search(question, 0, cue.start())
            before = unit_at(question, word.start()) if word else None
            return before[0] if before else above, below[0]
    return None


def asked_scale(question: str) -> Decimal | None:
    """The multiple that the question wants its answer in: a million for "How many million"."""
    match = _ASKS_SCALE.search(question.lower()) or _ASKS_SINGULAR_SCALE.search(question)
    return Decimal(SCALES[match[1] or match[2]]) if match else None


def _names_unit(question: str, key: str, end: int) -> bool:
    # "How many second half touchdowns" counts touchdowns.
    return key != "second" or question[end - 1] == "s"


def _ends_phrase(question: str, end: int) -> bool:
    # "in kg?" and "in years did" ask for a unit; "in week 5" and "in second place" do not.
    if re.match(r" \d", question[end:]):
        return False
    singular = re.search(r"\b(?:second|minute|hour|day|week|month|year|yard)$", question[:end])
    return singular is None
