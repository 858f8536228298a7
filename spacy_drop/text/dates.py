"""Dates that name a month, in words or in digits."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy_drop.mentions import DateMention, NumberMention
from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.spelled import ORDINALS
from spacy_drop.text.years import ERA, LATEST_YEAR, date_part, full_year, is_round, signed_year

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_FULL = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
_MONTHS = _FULL | {name[:3]: number for name, number in _FULL.items()} | {"sept": 9}
_ALSO_WORDS = ("march", "may", "august")
_DAY_WORDS = {word: day for word, day in ORDINALS.items() if day <= 30} | {
    f"{tens}{gap}{word}": base + day
    for gap in "- "
    for tens, base in (("twenty", 20), ("thirty", 30))
    for word, day in ORDINALS.items()
    if day < 10
}

_NAME = "|".join(_MONTHS)
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|ST|ND|RD|TH)?"
_LINK = r"(?: ?[-–—/] ?| (?:to|and|or|until|through) (?:the )?)"
_DAY_END = r"(?![\w%]|[.:][0-9]|,[0-9]{3}\b)"
_MONTH = re.compile(rf"\b(?=[adfjmnos])(?:{_NAME})\b", re.IGNORECASE | re.ASCII)
# Contracts write "the twenty-first (21st) day of the month of March".
_DAY_OF = r"(?: \([0-9]{1,2}[a-z]{2}\))? (?ai:day of (?:the month of )?)"
_DAYS_BEFORE = re.compile(
    rf"(?<![\w$£€])(?<![0-9][.,:])(?:(?P<first>{_DAY}){_LINK})?"
    rf"(?P<last>{_DAY}|(?ai:(?=[efnst])(?:{'|'.join(_DAY_WORDS)})(?= of| day| \()))"
    rf"(?: of |[ /-]|(?<![0-9]){_DAY_OF})\Z"
)
_DAYS_AFTER = re.compile(
    r"(?: |(?<=[0-9]{4}[-/][A-Za-z]{3})[-/])"  # joined up only as in 2021-Mar-03
    rf"(?:the (?=[0-9]+[a-z]))?(?P<first>{_DAY}){_DAY_END}"
    rf"(?:{_LINK}(?P<last>{_DAY}){_DAY_END}(?! (?:of )?(?ai:{_NAME})\b))?"
)
_YEAR_AFTER = re.compile(
    rf"(?P<gap>,? in the year (?:of [Oo]ur Lord,? )?| ?, ?| of |[ /-])(?:AD |A\.D\.,? )?"
    rf"(?P<year>[1-9][0-9]{{0,3}})"
    rf"(?: ?(?P<era>{ERA})|(?![\w%]|[.,][0-9]))"
)
_YEAR_BEFORE = re.compile(r"(?<![\w$£€#])(?<![0-9][.,])(?P<year>(?:1[0-9]|20)[0-9]{2})[ /-]\Z")
_SHORT_YEAR = re.compile(
    r"(?:(?:,? | of )?'|(?P<mark>[-/]))(?P<year>[0-9]{2})(?![\w%']|[-/.,][0-9])"
)
_JOINED_DAY = re.compile(r"[0-9]([-/])[A-Za-z]{3,9}\Z")
_CLAUSE_GOES_ON = re.compile(r"[,;)]| (?:the|he|she|they|an?|at|when)\b")
_TIME_CUE = re.compile(
    r"\b(?:in|on|of|by|from|to|until|till|since|during|through|between|and|or|than|for|before|"
    r"after|early|late|mid|last|next|this|that|following|previous|preceding|same)[ -]\Z",
    re.IGNORECASE,
)
_IN = re.compile(r"\b[Ii]n \Z")
_NAME_BEFORE = re.compile(r"(?:\b[A-Z][a-z]+|\b[Tt]he) \Z")
_NAME_AFTER = re.compile(r" (?:I|we|you|be|have)\b| (?!The\b)[A-Z][a-z]+")
_DAY_BEFORE = re.compile(r"[0-9](?:st|nd|rd|th)?\Z")
_FOUR_DIGITS = re.compile(r"\b(?:1[0-9]|20)[0-9]{2}\b")
_REACH = 32
_DAY_REACH = 48
_STORY_REACH = 400
_STORY_YEARS = 60
"""A story seldom jumps further than this from one date to the next."""


@dataclass(frozen=True, slots=True)
class FoundDate:
    """A date, and the numbers that write its day and year."""

    date: DateMention
    parts: tuple[NumberMention, ...] = ()


def is_day(day: int, month: int, year: int | None) -> bool:
    """Whether the calendar has that day. With no year, 29 February counts."""
    leap = year is None or calendar.isleap(year + (year < 0))
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(2000 if leap else 2001, month)[1]


def find_named_dates(text: str) -> Iterator[FoundDate]:
    """Dates around a month's name, in order. A range of days gives one date for each end."""
    floor = 0
    for name in _MONTH.finditer(text):
        if name.start() >= floor:
            for found in _around(text, name, floor):
                floor = found.date.end
                yield found


def _around(text: str, name: re.Match[str], floor: int) -> list[FoundDate]:
    word, (start, end) = name[0].lower(), name.span()
    month = _MONTHS[word]
    tail = end + 1 if word not in _FULL and text.startswith(".", end) else end
    left = _DAYS_BEFORE.search(text, max(floor, start - _DAY_REACH), start)
    before, after = _days(left, month), _days_after(text, start, tail, month)
    if before and after and not _year(text, after[-1].end, has_day=True):
        after = []  # "On 3 March 25 were freed"
    days = after or before
    year = _year(text, after[-1].end if after else tail, bool(days))
    if not _is_month(text, name, bool(days), year is not None):
        return []
    start = days[0].start if days and not after else start
    end = year.end() if year else after[-1].end if after else end
    if after and not year and (year := _YEAR_BEFORE.search(text, max(floor, start - 5), start)):
        start = year.start()
    value, parts = _year_parts(year)
    days = [day for day in days if is_day(int(day.value), month, value)]
    if not days:
        return [FoundDate(DateMention(start, end, value, month), parts)]
    *earlier, last = days
    found = [
        FoundDate(DateMention(start, day.end, value, month, int(day.value)), (day,))
        for day in earlier
    ]
    final = DateMention(last.start if earlier else start, end, value, month, int(last.value))
    return [*found, FoundDate(final, (last, *parts))]


def named_day(text: str, start: int, end: int, month: int, day: int) -> FoundDate:
    """The date that `text[start:end]` names, with the year if one follows."""
    year = _year(text, end, has_day=True)
    value, parts = _year_parts(year)
    return FoundDate(DateMention(start, year.end() if year else end, value, month, day), parts)


def _year_parts(match: re.Match[str] | None) -> tuple[int | None, tuple[NumberMention, ...]]:
    if match is None:
        return None, ()
    year = full_year(match["year"]) if match.re is _SHORT_YEAR else int(match["year"])
    part = date_part(*match.span("year"), year, "year")
    return signed_year(year, match.groupdict().get("era")), (part,)


def _days(match: re.Match[str] | None, month: int) -> list[NumberMention]:
    days = []
    for group in ("first", "last"):
        if match and (written := (match[group] or "").lower()):
            day = _DAY_WORDS.get(written) or int(written.rstrip("stndrh"))
            if is_day(day, month, None):
                days.append(date_part(*match.span(group), day, "day"))
    if match and len(days) == 2 and days[0].value >= days[1].value:
        # Not a range: only the number next to the month is a day.
        return days[1:] if match.re is _DAYS_BEFORE else days[:1]
    return days


def _days_after(text: str, start: int, end: int, month: int) -> list[NumberMention]:
    days = _days(_DAYS_AFTER.match(text, end), month)
    if len(days) == 2 and counts_things(text, days[1].end):
        days.pop()
    if days and not _year(text, days[-1].end, has_day=True):
        # "In March 25 people left" gives no day, and "On March 25 troops left" does.
        lead = text[max(0, start - 3) : start].lower()
        if _IN.search(text, max(0, start - 3), start) or (
            lead != "on " and counts_things(text, days[0].end)
        ):
            return []
    return days


def _year(text: str, position: int, has_day: bool) -> re.Match[str] | None:
    match = _YEAR_AFTER.match(text, position)
    if match and match["era"]:
        return match
    if (short := _short_year(text, position)) or match is None:
        return short
    year, comma = int(match["year"]), "," in match["gap"]
    if year < 1000:
        closed = _CLAUSE_GOES_ON.match(text, match.end()) or (
            has_day and text[match.end() : match.end() + 1] in ("", ".", "?")
        )
        return match if year >= 100 and closed and (has_day or not comma) else None
    if year > LATEST_YEAR:
        return None
    ends_in_day = _DAY_BEFORE.search(text, max(0, position - 3), position)
    doubtful = is_round(year) or (comma and not ends_in_day)
    if not (doubtful and counts_things(text, match.end())):
        return match
    # After a day and a month, a year is likelier than a count: "13 June 1600 envoys came".
    is_year = has_day and not known_unit(text, match.end()) and _fits_story(text, position, year)
    return match if is_year else None


def _short_year(text: str, position: int) -> re.Match[str] | None:
    """Two digits are a year after an apostrophe, or when joined up as in 3-Mar-21."""
    match = _SHORT_YEAR.match(text, position)
    if match is None or not match["mark"]:
        return match
    joined = _JOINED_DAY.search(text, max(0, position - _REACH), position)
    return match if joined and joined[1] == match["mark"] else None


def _fits_story(text: str, position: int, year: int) -> bool:
    """False if the years just before are all far off, as in "1944 ... on 6 June 1500 men"."""
    written = _FOUR_DIGITS.findall(text, max(0, position - _STORY_REACH), position)
    years = [other for other in map(int, written) if not is_round(other)]
    return not years or any(abs(other - year) <= _STORY_YEARS for other in years)


def _is_month(text: str, name: re.Match[str], has_day: bool, has_year: bool) -> bool:
    word, (start, end) = name[0].lower(), name.span()
    reach = max(0, start - _REACH)
    if word in _ALSO_WORDS and name[0].islower():
        cued = re.search(r"\b(?:in|on|since|until|during) (?:\d+\w* )?\Z", text[reach:start])
        return cued is not None or (has_day and has_year)
    if has_day or has_year:
        return True
    cued = _TIME_CUE.search(text, reach, start)
    if word not in _FULL:
        return cued is not None and name[0].istitle() and not _NAME_AFTER.match(text, end)
    if word not in _ALSO_WORDS:
        return True
    # "Theresa May", "the Long March", "May I" and "August Meyer" are not months.
    return cued is not None or not (
        _NAME_BEFORE.search(text, reach, start) or _NAME_AFTER.match(text, end)
    )
