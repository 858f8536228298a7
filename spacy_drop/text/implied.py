"""The years that a text leaves to the reader: "on 5 January", "the following year"."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy_drop.mentions import DateMention, Extent, NumberMention

_STEPS = {"following": 1, "next": 1, "same": 0, "that": 0, "previous": -1, "preceding": -1}
_STEP = "|".join(_STEPS)
_RELATIVE = re.compile(
    rf"\b(?:(?:[Tt]he |[Tt]hat )(?:({_STEP}) )(year|day)|[Tt]hat (year)|[Aa] (year) later)\b"
)
_LATER = re.compile(r" (year|day)s? (later|earlier)\b")
_OF_YEAR = re.compile(rf",? (?:of |in )?(?:the |that )?({_STEP}) year\b")
# Without "the", "following" is a preposition: "following April's vote".
_STEP_BEFORE = re.compile(rf"\b(?:(?:[Tt]he|[Tt]hat) ({_STEP})|([Nn]ext|[Tt]hat)) \Z")
_STEP_REACH = 16
_LIST_LINK = re.compile(r" ?[-–—,] ?|,? (?:and|or|to|until|till|through)(?: on| in)?(?: the)? ")
_NOT_ONE_YEAR = re.compile(r"(?:s|entury(?: \S+)?)\Z")
_IN = re.compile(r"\bIn \Z")
_TELLS_WHEN = re.compile(
    r"(?:\b(?:in|by|during|until|till|from|since|to|and|of|around|after|early|mid|late|year|spring"
    r"|summer|autumn|fall|winter)[ -]|(?:\A|\n|[.:] ))\Z",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r"\([^()]*\Z")
_BRACKET_REACH = 24
_BACKGROUND = re.compile(
    r"(?:\b(?:[Ff]ounded|[Ee]stablished|[Ii]ncorporated|[Bb]orn)(?: in [A-Z]\w+)? in|\b[Ee]st\.|©|"
    r"(?:,|which|who)(?: was| were)? (?:built|opened|formed|launched|joined|listed|set up) in|"
    r"\b(?:[a-z]+est|worst|most|first|time)(?: \w+)? since|\bdat(?:es|ing) (?:from|back to)|"
    r"\b(?:compared (?:with|to)|up from|down from|versus)(?: \S+){1,3} in) \Z"
)
_BACKGROUND_REACH = 48
_ROLL_OVER = 8
"""Going back this many months or more, as from December to April, is going on to a new year."""


@dataclass(frozen=True, slots=True)
class _Step(Extent):
    """A phrase that moves the story's clock."""

    count: int
    unit: str


def imply_years(
    text: str,
    dates: Sequence[DateMention],
    numbers: Sequence[NumberMention],
    sentences: Sequence[Extent],
) -> tuple[DateMention, ...]:
    """The dates with `implied_year` filled in, and with those given relative to an earlier one."""
    events: list[DateMention | _Step] = [*_share_listed_years(text, dates), *_steps(text, numbers)]
    result: list[DateMention] = []
    clock: DateMention | None = None
    anchor: DateMention | None = None
    last_day: DateMention | None = None
    floor = framed_until = named_until = 0
    ends = [sentence.end for sentence in sentences]
    for event in sorted(events, key=lambda event: event.start):
        if 0 < named_until <= event.start:
            clock, named_until = last_day, 0
        if isinstance(event, DateMention):
            date, floor = _carry(text, event, clock, framed=event.start < framed_until)
            if date.year is not None:
                # "In 2020" holds for all the months of its sentence, in whatever order.
                opens = not date.month and _IN.search(text, max(0, date.start - 3), date.start)
                framed_until = ends[bisect_right(ends, date.start)] if opens else 0
            if result and result[-1].end > date.start:
                result.pop()  # a written date outranks a phrase that runs into it
        elif event.start >= floor and anchor and (moved := _move(anchor, event)):
            date, floor = moved, moved.end
        else:
            continue
        result.append(date)
        if (clock and _is_aside(text, date)) or _NOT_ONE_YEAR.search(date.of(text)):
            continue
        # "Founded in 1895" is what "the next year" counts from, but gives "3 March" no year.
        anchor, clock = date, clock if _is_background(text, date) else date
        if last_day and _is_name(text, date):
            named_until = ends[bisect_right(ends, date.start)]
        elif clock is date:
            last_day, named_until = date if date.day and _year_of(date) else None, 0
    return tuple(result)


def _year_of(date: DateMention) -> int | None:
    return date.implied_year if date.year is None else date.year


def _add_years(year: int, count: int) -> int:
    """There is no year zero."""
    moved = year + (year < 0) + count
    return moved - (moved <= 0)


def _share_listed_years(text: str, dates: Sequence[DateMention]) -> list[DateMention]:
    """In "between 3 May and 9 June 1920", the closing year is the first date's too."""
    shared = list(dates)
    for index in reversed(range(len(shared) - 1)):
        date, later = shared[index], shared[index + 1]
        year = _year_of(later)
        places = [each.month or each.quarter or 0 for each in (date, later)]
        if date.year is not None or year is None or not all(places):
            continue
        if _LIST_LINK.fullmatch(text, date.end, later.start):
            wraps = places[0] > places[1] and bool(date.month) == bool(later.month)
            shared[index] = replace(date, implied_year=_add_years(year, -wraps))
    return shared


def _steps(text: str, numbers: Sequence[NumberMention]) -> Iterator[_Step]:
    for match in _RELATIVE.finditer(text):
        count = _STEPS[match[1]] if match[1] else int(match[4] is not None)
        yield _Step(match.start(), match.end(), count, match[2] or "year")
    for number in numbers:
        later = _LATER.match(text, number.end)
        if later and 0 < number.value < 1000 and number.value % 1 == 0 and number.kind == "amount":
            sign = 1 if later[2] == "later" else -1
            yield _Step(number.start, later.end(), sign * int(number.value), later[1])


def _carry(
    text: str, date: DateMention, clock: DateMention | None, framed: bool
) -> tuple[DateMention, int]:
    """The date with the clock's year, and the end of the words that were read to settle it."""
    year = _year_of(clock) if clock else None
    if _year_of(date) is not None or clock is None or year is None:
        return date, date.end
    if phrase := _OF_YEAR.match(text, date.end):
        return replace(date, implied_year=_add_years(year, _STEPS[phrase[1]])), phrase.end()
    if step := _STEP_BEFORE.search(text, max(0, date.start - _STEP_REACH), date.start):
        direction = _STEPS[(step[1] or step[2]).lower()]
        # After January, "the following April" is still in the same year.
        within = clock.month and date.month and (date.month - clock.month) * direction > 0
        return replace(date, implied_year=_add_years(year, 0 if within else direction)), date.end
    rolls_over = not framed and (clock.month or 0) - (date.month or 12) >= _ROLL_OVER
    return replace(date, implied_year=_add_years(year, rolls_over)), date.end


def _move(clock: DateMention, step: _Step) -> DateMention | None:
    year = _year_of(clock)
    if step.unit == "year":
        if year is None:
            return None
        return DateMention(step.start, step.end, implied_year=_add_years(year, step.count))
    if clock.month is None or clock.day is None:
        return None
    # The calendar repeats every 400 years, so a stand-in year serves for those before AD 1.
    stand_in = 2001 if year is None else 2000 + (year + (year < 0)) % 400
    first = datetime.date(stand_in, clock.month, 1)
    moved = first + datetime.timedelta(days=clock.day - 1 + step.count)
    implied = None if year is None else _add_years(year, moved.year - stand_in)
    return DateMention(step.start, step.end, None, moved.month, moved.day, implied)


def _is_aside(text: str, date: DateMention) -> bool:
    """A ruler's "(1509–1547)" does not move the story on."""
    return _IN_BRACKETS.search(text, max(0, date.start - _BRACKET_REACH), date.start) is not None


def _is_name(text: str, date: DateMention) -> bool:
    """After a full date, "the 2027 school year" or "Budget 2026/27" holds for its sentence only."""
    reach = max(0, date.start - _STEP_REACH)
    return (
        date.year is not None and not date.month and not _TELLS_WHEN.search(text, reach, date.start)
    )


def _is_background(text: str, date: DateMention) -> bool:
    """Nor does "founded in 1998", or the year of a figure that is given for comparison."""
    reach = max(0, date.start - _BACKGROUND_REACH)
    return date.month is None and _BACKGROUND.search(text, reach, date.start) is not None
