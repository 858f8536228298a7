"""Which bare numbers are years: "the 2000 census" has one, and "1500 men" does not."""

import re
from collections.abc import Sequence
from decimal import Decimal

from spacy_drop.mentions import DateMention, NumberKind, NumberMention
from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.words import is_plural, word_set

LATEST_YEAR = 2100
ERA = r"(?:BCE?|AD|CE|bce?)\b|B\.C\.(?:E\.)?|A\.D\.|C\.E\."

_ERA_AFTER = re.compile(rf" ?({ERA})")
_ERA_BEFORE = re.compile(r"\b(?:AD|A\.D\.) ?\Z")
_CENTURY = re.compile(rf"[ -][Cc]entury\b(?: ({ERA}))?")
_GLUED = re.compile(r"(?!s\b)[^\W\d]")
_DECADE = re.compile(r"'?s\b")
_TIME_CUE = re.compile(
    r"\b(?:in|since|until|till|during|year|circa|c\.|early|late|mid|spring|summer|autumn|winter|"
    r"as of|(?:end|beginning|start|spring|summer|autumn|fall|winter) of)[ -]\Z",
    re.IGNORECASE,
)
_OPENING_CUE = re.compile(r"\b(?:In|By|Since|Until|During|From|After|Before) \Z")
_PREPOSITION = re.compile(r"\b(?:by|from|after|before|of|to|than|and|pre|post)[ -]\Z")
_DETERMINER = re.compile(r"(?:\b(?:[Tt]he|his|her|its|their)|'s) \Z")
_AMOUNT_CUE = re.compile(
    r"\b(?:(?:more|less|fewer) than|at (?:least|most)|approximately|nearly|almost|roughly|only|"
    r"some|estimated|numbered|numbering|totall?(?:ed|ing)|(?:total|population|crowd|force|"
    r"army|average|capacity) (?:of|was|is)|shipped|sold|scored|produced|had|were) \Z",
    re.IGNORECASE,
)
_RESULTED_IN = re.compile(r"\b(?:result(?:ed|ing|s)?|br(?:ought|ing)|took|one|[0-9]+) in \Z")
_NAMED_BY_YEAR = word_set("""
    awards championships dollars elections estimates figures finals games olympics playoffs polls
    prices protests results riots seasons series statistics
""")
# Capitals tell an event from a count: "2000 Olympic Trials", but "2000 clinical trials".
_EVENT_AFTER = re.compile(
    r" (?:Summer|Winter|Spring|Autumn)\b| (?:[A-Z][\w'.]* ){0,3}(?:[A-Z][a-z]+lympics|Trials|"
    r"Masters|Nationals|Internationals|Worlds|Qualifiers|Primaries|Oscars|Grammys|Cup|Open)\b"
)
_DASH = re.compile(r" ?[-–—−/] ?")
_RANGE = re.compile(r" ?[-–—−/] ?| (?:to|and|or|until) ")
_REACH = 20
# "1999–00" wraps into the next century, but "2021-03" does not.
_LONGEST_WRAP = 30
_PIVOT = 40
"""'39 is 2039 and '40 is 1940. Fixed, so that a text reads the same in any year."""


def date_part(start: int, end: int, value: int, kind: NumberKind) -> NumberMention:
    """The number that writes a date's day or year."""
    return NumberMention(start, end, Decimal(value), None, kind)


def signed_year(year: int, era: str | None) -> int:
    """44 BC is -44."""
    return -year if era and era[0] in "Bb" else year


def full_year(digits: str) -> int:
    """The year that four digits write, or that two stand for."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < _PIVOT else 1900)


def short_range_end(first: int, digits: str) -> int | None:
    """The year that closes a range such as 1683–99, if those digits can close one."""
    last, size = int(digits), 10 ** len(digits)
    span = (last - first) % size
    # Three digits are written only to cross a century: 1598–603.
    limited = last < first % size or len(digits) > 2
    return first + span if span and (not limited or span <= _LONGEST_WRAP) else None


def is_round(year: int) -> bool:
    """Whether it is as likely a rough count. 1900, 1950 and 2000 are usually years."""
    return year % 50 == 0 and not 1900 <= year <= 2000


def find_years(
    text: str, numbers: Sequence[NumberMention]
) -> tuple[list[NumberMention], list[DateMention]]:
    """The numbers with the years among them marked, and a date for each of those years."""
    marked, dates = list(numbers), []
    for index, number in enumerate(numbers):
        previous = marked[index - 1] if index else None
        following = numbers[index + 1] if index + 1 < len(numbers) else None
        if number.kind == "ordinal":
            dates.extend(_century(text, number))
        elif number.kind == "amount" and (date := _year(text, number, previous, following)):
            marked[index] = date_part(number.start, number.end, abs(date.year or 0), "year")
            dates.append(date)
    return marked, dates


def _century(text: str, number: NumberMention) -> list[DateMention]:
    match = _CENTURY.match(text, number.end)
    if match is None or not 1 <= number.value <= 30:
        return []
    last = signed_year(100 * int(number.value), match[1])
    return [DateMention(number.start, match.end(), last if last < 0 else last - 99)]


def _year(
    text: str,
    number: NumberMention,
    previous: NumberMention | None,
    following: NumberMention | None,
) -> DateMention | None:
    written, start, end = number.of(text), number.start, number.end
    if not written.replace(",", "").isdecimal() or len(written) > 6:
        return None
    year = int(written.replace(",", ""))
    if year and (era := _ERA_AFTER.match(text, end)):
        return DateMention(start, era.end(), signed_year(year, era[1]))
    if year and (era := _ERA_BEFORE.search(text, max(0, start - _REACH), start)):
        return DateMention(era.start(), end, year)
    opens_range = following is not None and _RANGE.fullmatch(text, end, following.start)
    if year and following and opens_range and (era := _ERA_AFTER.match(text, following.end)):
        return DateMention(start, end, signed_year(year, era[1]))
    if "," in written or number.value != year:
        return None
    if previous and previous.kind == "year" and _RANGE.fullmatch(text, previous.end, start):
        closing = _closing_year(text, previous, number)
        if closing:
            return DateMention(start, end, closing)
    if not 100 <= year <= LATEST_YEAR or written[0] == "0":
        return None
    if year >= 1000 and year % 10 == 0 and (decade := _DECADE.match(text, end)):
        return DateMention(start, decade.end(), year)
    # The first of a range counts what the second does: "1500 to 2000 men".
    rises = following and opens_range and following.value > year
    noun_at = following.end if following and rises and number.unit else end
    return DateMention(start, end, year) if _reads_as_year(text, number, noun_at) else None


def _closing_year(text: str, opening: NumberMention, number: NumberMention) -> int | None:
    first, last, digits = int(opening.value), int(number.value), number.end - number.start
    if known_unit(text, number.end):
        return None
    is_short = digits <= 3 and first >= max(100, 10**digits)
    if is_short and _DASH.fullmatch(text, opening.end, number.start):
        tight = number.start - opening.end == 1 or not counts_things(text, number.end)
        return short_range_end(first, number.of(text)) if tight else None
    near = digits >= 3 and 0 < last - first <= 100 and last <= LATEST_YEAR
    return last if near and (digits == 4 or not counts_things(text, number.end)) else None


def _reads_as_year(text: str, number: NumberMention, noun_at: int) -> bool:
    def after(cue: re.Pattern[str]) -> bool:
        return cue.search(text, max(0, number.start - _REACH), number.start) is not None

    year, noun = int(number.value), counted_noun(text, noun_at)
    unit = known_unit(text, noun_at)
    if _GLUED.match(text, number.end):
        return False
    cued = after(_TIME_CUE)
    if year < 1000:
        counted = unit or (noun and is_plural(noun))
        return cued and not counted and not after(_RESULTED_IN)
    if _EVENT_AFTER.match(text, noun_at) or (noun in _NAMED_BY_YEAR and (cued or not unit)):
        return True
    if unit:
        return cued and noun_at != number.end
    if after(_OPENING_CUE) or (cued and (noun_at != number.end or not after(_RESULTED_IN))):
        return not (is_round(year) and counts_things(text, noun_at) and not after(_OPENING_CUE))
    if after(_AMOUNT_CUE):
        return False
    if not (noun and is_plural(noun)):
        return True
    if is_round(year):
        return False
    # "the 1998 floods" and "1982 Raiders" are named by a year; "1998 pallets" are counted.
    if cued or after(_DETERMINER) or (year % 50 and text[noun_at + 1].isupper()):
        return True
    return bool(year % 50) and after(_PREPOSITION) and not counts_things(text, noun_at)
