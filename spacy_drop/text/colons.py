"""Digits around a colon that are no time of day: race times, ratios, verses, a game's clock."""

import re
from collections.abc import Iterator
from decimal import Decimal

from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.nouns import known_unit

_ELAPSED = re.compile(
    r"(?=[0-9])(?<![\w:.])([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9]))?(\.[0-9]{1,3})?(?![\w:])"
)
_TOOK = re.compile(
    r"\b(?:in|took|takes|lasted|lasts|"
    r"clocked|clocking|ran|swam|timed at|(?:best|record|duration|length|pace|split|lap|runtime|"
    r"(?:winning|finishing|running|elapsed|lap|race|total|a|his|her) time)(?: of| was| is|:)?)"
    r"(?: just| only| about| under| exactly)? \Z",
    re.IGNORECASE,
)
_CLOCKED_IN = re.compile(
    r"(?:\b(?:check|clock|sign|log|punch|came|time|get|got|due|pull)\w*[ -]|\A|\n)in \Z", re.I
)
_STAMPED = re.compile(
    r"\b(?:call|message|e-?mail|text|note|entry|receipt|ticket|report|photo|alert|alarm|order|"
    r"sample|statement|death)s?\b[^.]{0,60} timed at \Z",
    re.IGNORECASE,
)
"""A receipt is timed at a time of day, and a runner at a length of time."""
_RANGE_END = re.compile(r"(?: ?[-–] ?| to | until )[0-9]{1,2}:[0-9]{2}(?![:.][0-9])")
_OUT = re.compile(r",? (?:and )?out (?:at )?[0-9]")
_AT = re.compile(r"\b(?:at|until|till|since|around|before|after)(?: about)? \Z", re.IGNORECASE)
_RACE = re.compile(r"\b(?:marathon|race|laps?|triathlon|freestyle|runners?|finishers?)\b")
_IN_HOURS = re.compile(r"\b(?:marathon|flight|journey|trip|drive|shift|meeting|film)s?\b", re.I)
_IN_MINUTES = re.compile(r"\b(?:laps?|mile|song|track|[0-9]+ ?(?:m|k|km|met(?:re|er)s))\b", re.I)
_GAME = ("touchdown", "field goal", "quarterback", "-yard line", "-yard TD", "yd FG", "power play")
_GAME_CLOCK = re.compile(
    r" (?:left(?! (?:the|for|[A-Z]\w*|home|work)\b)"
    r"|remaining|to (?:go|play)|mark|into|on the clock|minutes?|"
    r"(?:in|of) (?:the )?(?:\w+ )?(?:quarter|half|period|overtime|regulation))\b"
)
_RATIO_BEFORE = re.compile(
    r"\b(?:ratios?|scale|odds|(?:dilut\w+|mix(?:ed|ture)?)(?: at)?|split|score|won|beat \w+)"
    r"(?: of| is| was| were|:)? \Z",
    re.IGNORECASE,
)
_RATIO_AFTER = re.compile(
    r" (?:\w+ )?(?:ratio|scale|odds|dilution|mix|split|aspect|win|victory|defeat)\b"
)
_VERSE = re.compile(
    r"\b(?:Genesis|Exodus|Leviticus|Deuteronomy|Psalms?|Proverbs|Isaiah|Jeremiah|Ezekiel|Matthew|"
    r"Mark|Luke|John|Acts|Romans|Corinthians|Hebrews|Revelation|Quran|Surah?|[Vv]erses?) \Z"
)
_REACH = 32
_TOPIC_REACH = 200


def is_game_report(text: str) -> bool:
    """Whether the text tells of a game that is played against a clock."""
    return any(words in text for words in _GAME)


def is_clock_reading(text: str, start: int, end: int, is_game: bool) -> bool:
    """Whether digits such as 2:15, with no "pm" or zone, are a time of day."""
    reach = max(0, start - _REACH)
    if text[start - 1 : start] == "T":
        return True
    if is_game and int(text[start:end].partition(":")[0]) <= 20:
        return False
    if _is_other(text, start, end):
        return False
    if (
        _RANGE_END.match(text, end)
        or _OUT.match(text, end)
        or _CLOCKED_IN.search(text, reach, start)
        or _STAMPED.search(text, max(0, start - 3 * _REACH), start)
    ):
        return True
    if _TOOK.search(text, reach, start):
        return False
    unit = known_unit(text, end)
    if unit and unit[0] in ("hour", "minute", "second"):
        return False
    is_result = text.count(":", start, end) == 2 and _is_about(_RACE, text, start)
    return not is_result or _AT.search(text, reach, start) is not None


def find_elapsed(text: str, is_game: bool) -> Iterator[NumberMention | Extent]:
    """Race times as durations. A bare extent is one whose units, or meaning, cannot be told."""
    for match in () if is_game else _ELAPSED.finditer(text):
        start, end = match.span()
        counts_down = _GAME_CLOCK.match(text, end) and not known_unit(text, end)
        if counts_down or _is_ratio(text, start, end):
            continue
        unit = _smallest_unit(text, match)
        if unit is None or _VERSE.search(text, max(0, start - _REACH), start):
            yield Extent(start, end)
            continue
        value = Decimal(0)
        for field in filter(None, match.groups()[:3]):
            value = 60 * value + int(field)
        yield NumberMention(start, end, value + Decimal(match[4] or 0), unit)


def _smallest_unit(text: str, match: re.Match[str]) -> str | None:
    if match[3] or match[4]:
        return "second"
    if stated := known_unit(text, match.end()):
        return {"hour": "minute", "minute": "second"}.get(stated[0])
    if int(match[1]) < 24 and _is_about(_IN_HOURS, text, match.start()):
        return "minute"
    is_short = _is_about(_IN_MINUTES, text, match.start()) or _is_about(_RACE, text, match.start())
    return "second" if is_short else None


def _is_about(topic: re.Pattern[str], text: str, position: int) -> bool:
    return bool(topic.search(text, max(0, position - _TOPIC_REACH), position + _REACH))


def _is_ratio(text: str, start: int, end: int) -> bool:
    before = _RATIO_BEFORE.search(text, max(0, start - _REACH), start)
    return bool(before or _RATIO_AFTER.match(text, end))


def _is_other(text: str, start: int, end: int) -> bool:
    reach = max(0, start - _REACH)
    # "at 9:15 left the depot" tells the time, and "with 9:15 left" does not.
    counts_down = _GAME_CLOCK.match(text, end) and not _AT.search(text, reach, start)
    # Beside a first name, a round time is a shift or a meeting.
    is_verse = text[end - 1] not in "05" and _VERSE.search(text, reach, start)
    return bool(counts_down or is_verse or _is_ratio(text, start, end))
