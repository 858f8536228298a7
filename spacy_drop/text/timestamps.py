"""The day of a clock time, from the date that stands right beside it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_drop.mentions import DateMention

_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?"
_ABOUT = r"(?:about |around |approximately )?"
# Tightest first: in "3 May, 14:30 on 4 May" the time is the later date's.
_LINKS = (
    (False, re.compile(rf"T|,? (?:at|from|between|by|@) {_ABOUT}")),
    (True, re.compile(rf"\.?(?: local time)?,? on {_WEEKDAY}(?:the )?")),
    (False, re.compile(r" ")),
    (True, re.compile(rf" {_WEEKDAY}")),
    (False, re.compile(r"[,:] | [-–—|] | \(")),
    (True, re.compile(rf"(?:, | [-–—|] | \(){_WEEKDAY}")),
)
"""Whether the date comes after the time, and the words between them."""
_RANGE = re.compile(r" ?[-–—] ?| (?:to|until|till|and) ")


def date_times(text: str, mentions: Sequence[DateMention]) -> tuple[DateMention, ...]:
    """The dates and times, which are in order, with each time's year, month and day filled in."""
    dated = [_beside(text, mentions, index) for index in range(len(mentions))]
    for index in range(len(dated) - 1):
        first, last = dated[index : index + 2]
        if first.seconds is None or last.seconds is None or first.seconds > last.seconds:
            continue
        if _RANGE.fullmatch(text, first.end, last.start):
            if last.day is None:
                dated[index + 1] = _on(last, first)
            elif first.day is None:
                dated[index] = _on(first, last)
    return tuple(dated)


def _beside(text: str, mentions: Sequence[DateMention], index: int) -> DateMention:
    time = mentions[index]
    for follows, link in _LINKS if time.seconds is not None else ():
        other = index + (1 if follows else -1)
        if not 0 <= other < len(mentions) or mentions[other].day is None:
            continue
        date = mentions[other]
        if link.fullmatch(text, *((time.end, date.start) if follows else (date.end, time.start))):
            return _on(time, date)
    return time


def _on(time: DateMention, date: DateMention) -> DateMention:
    return replace(
        time, year=date.year, month=date.month, day=date.day, implied_year=date.implied_year
    )
