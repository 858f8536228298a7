"""The unit that a text spells, and the unit and scale that a question asks for."""

import re
from decimal import Decimal

from spacy_drop.text.unit_table import (
    CURRENCIES,
    RARE_SIGNS,
    SCALES,
    SHORT_SCALES,
    SPELLINGS,
    UNITS,
)
from spacy_drop.text.words import STOP_WORDS, is_plural

__all__ = ["SCALES", "UNITS", "asked_rate", "asked_scale", "asked_unit", "unit_at"]

_UNIT_WORDS = re.compile(r"[%$€£¥₹¢]|[A-Za-z]{1,3}\$|[\w°℃℉.]+(?:/h)?(?:[ -][\w.]+){0,2}")
_WORD_END = re.compile(r"(?<=[\w%℃℉])(?![\w&])(?!\$)|(?<=[%$€£¥₹¢])")
_OPENINGS = frozenset(spelling[:2].rstrip(" ./") for spelling in SPELLINGS)
"""Most words are ruled out by their first two letters, which is quicker than the full search."""
_LONGEST_SPELLING = max(map(len, SPELLINGS))
_SCALE = "|".join(SCALES)
_HOW_MANY = (
    r"\bhow (?:many|much) (?:(?:more|fewer|less|total|extra|additional|combined|full|whole) )*"
)
_ASKS_UNIT = re.compile(
    rf"(?:(?P<how>{_HOW_MANY}|\b(?:total|what) number of )|\b(?:in|into) )"
    rf"(?:(?:{_SCALE})s? (?:of )?)?"
)
_MODIFIER = re.compile(r"([a-z]+)[ -]")
_ASKS_PERCENT = re.compile(
    r"\b(?:what|which)(?:'s the| is the| was the)? (?:percent|per cent|%)|\bas a (?:percent|%)"
    r"|(?:\bpercent(?:age)?|(?<![0-9])(?<![0-9] )%) "
    r"(?:change|increase|decrease|growth|rise|fall|drop)"
)
_LOCAL_SIGNS = {"rs": "₹", "rs.": "₹", "r": "ZAR", "rm": "MYR", "rp": "IDR", "n": "NGN", "k": "K"}
_CODES = "|".join(sorted(k for k, unit in SPELLINGS.items() if unit in CURRENCIES and len(k) == 3))
_MONEY_SIGN = (
    # These letters are money only before a scale that nothing else spells: "rpm" is no sum.
    rf"\b(?:rs\.?|r[mp]?|rmb|[kut]sh|tk|[nk])(?= (?:{_SCALE}|cr|bn|mn|'?000)|'(?:m|000)|bn)|"
    r"(?:(?<=\bin )|(?<=\())r(?=m\b)|"
    rf"[a-z]{{0,3}}\$|[€£¥₹{RARE_SIGNS}]|\b(?:{_CODES}|rand|euro|baht|naira|rupiah|yen)"
)
_ASKED_SCALES = {**SCALES, **SHORT_SCALES, "000": 1000, "'000": 1000}
_ANY_SCALE = "|".join(sorted(_ASKED_SCALES, key=len, reverse=True))
# The way a table's heading says it: "in £m", "($ millions)", "in USD bn", "in $000s".
_ASKS_MONEY = re.compile(
    rf"(?<![0-9])(?<![0-9] )(?P<sign>{_MONEY_SIGN}) ?'?(?P<scale>{_ANY_SCALE})s?(?![\w-]|[.,][0-9])"
)
_OTHER_ORDER = re.compile(
    rf"(?<=\bin )(?:(?P<letter>[tkm])(?P<code>{_CODES})\b"
    rf"|(?P<sign>{_CODES}) ?1[, ]?000(?=s?[?.,]?\Z))"
)
"""The scales of "in MSEK", "in TEUR" and "in NOK 1,000"."""
_ASKS_SHORT_SCALE = re.compile(
    rf"(?:\bin |\(|, )((?:{_SCALE})(?=s\b)|bn|mn|k|'?000)s?(?: ?[?.)]|\Z)|\bhow many (bn|mn)\b"
)
# With no "how many": "Minutes from A to B?", "Total days between them?", "Latency (ms)?"
_OPENS_WITH_UNIT = re.compile(
    r"(?:the |\w+'s )?(?:(?:total|number of|no\. of|paid|unpaid|billable|overtime|net) )*"
)
_SPAN_AFTER = re.compile(
    r"[?.]?\Z| (?:[a-z]+ly )?"
    r"(?:from|between|until|till|to|since|after|before|of|in|on|for|per|left|late|"
    r"with|without|at|over|under|during|each|the|an?|that|i|we|you|he|she|it|they|"
    r"[a-z]+ed|spent|taken)\b"
)
_CLOSES_WITH_UNIT = re.compile(r"(?:\(|, )(?=[^(),]{1,24}\)?[?.]?\Z)")
_ASKS_SCALE = re.compile(rf"{_HOW_MANY}({_SCALE})s?\b|\bin ({_SCALE})s\b")
# In the singular it must close a phrase, unlike "in million-dollar homes" or "in Thousand Oaks".
_ASKS_SINGULAR_SCALE = re.compile(
    rf"(?:\b[Ii]n |, |\()(?:[$€£¥₹] ?)?({_SCALE})(?: [\w$€£¥₹]+){{0,3}}?"
    r"(?: ?[?.,)]|\Z| (?:is|are|was|were|did|does|do)\b)"
)
_PER = re.compile(r"\bper (?!cent\b)")
_SPEEDS = {"km/h": ("kilometre", "hour"), "mph": ("mile", "hour")}
_UNIT_BEFORE = re.compile(r"\w+ \Z")
_MONEY = re.compile(
    r"£|\b(?:cost|costs|paid|pay|price|spen[dt]|earn(?:ed|s)?|worth|fined?|budget|revenue|"
    r"profit|dividend|rent|income|salary|debt|fee|owed?|money|pence|[0-9]{1,2}p)\b",
    re.IGNORECASE,
)
_MONEY_REACH = 60
_CHARGED = re.compile(
    r"\b(?:charge[sd]?|bill(?:ed)?|invoiced?|value|sales,? in|takings|turnover|wages?|refund"
    r"|postage|fare|tax|vat|expensive|cheaper|dearer|comes? to)\b"
)
_SETTLED = re.compile(r"\$|sterling")
_WEIGHED = re.compile(r"\b(?:weigh\w*|heav\w+|lighter|mass|lbs?)\b")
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
_ALSO_WORDS = ("try", "rub", "cop", "ron", "php", "sar", "ars", "ush", "tsh")


def unit_at(text: str, position: int) -> tuple[str, int] | None:
    """The key of the unit that is spelled at `position`, and where its spelling ends."""
    match = _UNIT_WORDS.match(text, position, position + _LONGEST_SPELLING + 1)
    if match is None:
        return None
    if match[0].partition(" ")[0].partition("-")[0].lower()[:2].rstrip("./") not in _OPENINGS:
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
    unit = _named_unit(question)
    if unit in ("pound", "£") and "pounds" in question and not _SETTLED.search(question):
        # The whole question tells money from weight, and its first cue is what it asks for.
        money = () if "pounds of" in question else (_MONEY, _CHARGED)
        cues = ((_WEIGHED, "pound"), *((words, "£") for words in money))
        found = [(cue.start(), key) for words, key in cues if (cue := words.search(question))]
        return min(found)[1] if found else unit
    return unit


def _named_unit(question: str) -> str | None:
    counted = None
    for cue in _ASKS_UNIT.finditer(question):
        if found := unit_at(question, cue.end()) or (cue["how"] and _modified(question, cue.end())):
            key, end = found
            if cue["how"]:
                counted = counted or (key if _names_unit(question, key, end) else None)
            elif _ends_phrase(question, end) and not (counted and question[end:].strip("?.) ")):
                return key
    if counted or _ASKS_PERCENT.search(question):
        return counted or "%"
    return _terse_unit(question)


def _modified(question: str, position: int) -> tuple[str, int] | None:
    """The unit in "paid hours" or "unpaid overtime hours"."""
    for _ in range(2):
        word = _MODIFIER.match(question, position)
        if word is None or word[1] in STOP_WORDS or is_plural(word[1]):
            break
        position = word.end()
        if (found := unit_at(question, position)) and question[found[1] - 1] == "s":
            return found if UNITS[found[0]].dimension == "duration" else None
    return None


def _asked_money(question: str) -> re.Match[str] | None:
    def usual(other: re.Match[str]) -> str:
        return f"{other['code'] or other['sign']} {'m' if other['letter'] == 'm' else 'k'}"

    return _ASKS_MONEY.search(_OTHER_ORDER.sub(usual, question))


def _terse_unit(question: str) -> str | None:
    if money := _asked_money(question):
        return _LOCAL_SIGNS.get(money["sign"]) or SPELLINGS.get(money["sign"])
    closing = _CLOSES_WITH_UNIT.search(question)
    found = unit_at(question, closing.end()) if closing else None
    if found and not question[found[1] :].strip(")?."):
        return found[0]
    opening = _OPENS_WITH_UNIT.match(question)
    found = unit_at(question, opening.end()) if opening else None
    if found and question[found[1] - 1] == "s" and _SPAN_AFTER.match(question, found[1]):
        return found[0]
    return None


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
    lowered = question.lower()
    if money := _asked_money(lowered):
        return Decimal(_ASKED_SCALES[money["scale"]])
    match = (
        _ASKS_SCALE.search(lowered)
        or _ASKS_SINGULAR_SCALE.search(question)
        or _ASKS_SHORT_SCALE.search(lowered)
    )
    return Decimal(_ASKED_SCALES[match[1] or match[2]]) if match else None


def _names_unit(question: str, key: str, end: int) -> bool:
    # "How many second half touchdowns" counts touchdowns.
    return key != "second" or question[end - 1] == "s"


def _ends_phrase(question: str, end: int) -> bool:
    # "in kg?" and "in years did" ask for a unit; "in week 5" and "in second place" do not.
    if re.match(r" \d", question[end:]):
        return False
    singular = re.search(r"\b(?:second|minute|hour|day|week|month|year|yard)$", question[:end])
    return singular is None
