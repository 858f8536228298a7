"""Fiscal years, quarters and halves: FY19, fiscal 2025, FY24/25, Q3 FY25, 3Q25, H1 2025."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import DateMention
from spacy_drop.text.dates import FoundDate
from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.years import date_part, full_year, is_round

_END = r"(?:[AEFB]\b|(?![\w%]|[.,][0-9]))"
_FULL = r"(?:19|20)[0-9]{2}"
_YEAR = re.compile(
    rf"(?:(?P<mark>(?:[FC]YE?|[fc]y)[ -]?'?|(?i:fiscal|financial(?= y))(?i: year)? (?={_FULL})|')"
    rf"(?P<marked>{_FULL}|[0-9]{{2}})(?:[/–-](?P<closing>{_FULL}|[0-9]{{2}})(?![0-9]))?"
    rf"|(?P<plain>{_FULL})){_END}"
)
_SHORT_YEAR = re.compile(rf"[-/]?(?P<plain>[0-9]{{2}}){_END}")
_START = re.compile(
    r"(?=[QqHFfCcSsTtLl1-4])(?<![\w$£€.])(?:"
    r"(?P<code>[Qq][1-4]|H[12]|[1-4]Q|[12]H)"
    r"|(?P<ordinal>(?i:first|second|third|fourth|last|1st|2nd|3rd|4th))"
    r"(?i: fiscal)?[ -](?P<part>(?i:quarter|half))"
    r"|[FC]Y|[fc]y|(?i:fiscal|financial))"
)
_GAP = re.compile(r"(?:,| of| in)? |[-/]?")
_CODE_AFTER = re.compile(r"[ -]?(?P<code>Q[1-4]|H[12])(?!\w)")
_YEAR_BEFORE = re.compile(rf"(?<![\w$£€.,])(?P<plain>{_FULL})[ -]\Z")
_JOINED = re.compile(r"(?P<plain>[12](?<![\w$£€.,].)[09][0-9]{2})(?:(?P<code>Q[1-4]|H[12])|[AE])\b")
_PLACES = {"fi": 1, "se": 2, "th": 3, "fo": 4, "la": 4}


def find_fiscal_periods(text: str, is_game: bool) -> Iterator[FoundDate]:
    """A year that spans two, as FY24/25 does, is named by the one in which it ends."""
    floor = 0
    for match in _START.finditer(text):
        if match.start() >= floor and (found := _period(text, match, floor)):
            floor = found.date.end
            if found.date.year or not is_game:
                yield found
    for match in _JOINED.finditer(text):
        if match["code"] or (match[0] > "2000" and not counts_things(text, match.end())):
            yield _found(*match.span(), match, _quarter(match) if match["code"] else None)


def _period(text: str, match: re.Match[str], floor: int) -> FoundDate | None:
    start, end = match.span()
    if not (match["code"] or match["ordinal"]):
        year = _YEAR.match(text, start)
        if year is None:
            return None
        code = _CODE_AFTER.match(text, year.end())
        if code and not _year_after(text, code.end()):
            return _found(start, code.end(), year, _quarter(code))
        return _found(start, _year_end(year), year, None)
    quarter = _quarter(match)
    year = _year_after(text, end) or (_SHORT_YEAR.match(text, end) if match["code"] else None)
    if year:
        return _found(start, _year_end(year), year, quarter) if quarter <= 4 else None
    if not match["code"] or text[end : end + 1].isalnum():
        return None
    if year := _YEAR_BEFORE.search(text, max(floor, start - 5), start):
        return _found(year.start(), end, year, quarter)
    # Alone, H1 is a heading and 2H a pencil.
    return FoundDate(DateMention(start, end, quarter=quarter)) if "Q" in match[0] else None


def _year_after(text: str, position: int) -> re.Match[str] | None:
    gap = _GAP.match(text, position)
    year = _YEAR.match(text, gap.end()) if gap else None
    if year and year["plain"]:
        doubtful = is_round(int(year["plain"])) or text[position] == "," or year["plain"] == "2000"
        if known_unit(text, year.end()) or (doubtful and counts_things(text, year.end())):
            return None
    return year


def _quarter(match: re.Match[str]) -> int:
    if code := match["code"]:
        place, is_half = int(code.strip("QqH")), "H" in code
    else:
        word, is_half = match["ordinal"].lower(), match["part"].lower() == "half"
        place = 2 if is_half and word == "last" else _PLACES.get(word[:2]) or int(word[0])
    return 2 * place - 1 if is_half else place


def _spans_two(year: re.Match[str]) -> bool:
    closing = year.groupdict().get("closing")
    return closing is not None and (int(closing) - int(year["marked"])) % 100 == 1


def _year_end(year: re.Match[str]) -> int:
    """In FY22-25, the 25 is a year of its own."""
    is_range = year.groupdict().get("closing") and not _spans_two(year)
    return year.end("marked") if is_range else year.end()


def _found(start: int, end: int, year: re.Match[str], quarter: int | None) -> FoundDate:
    if year["plain"]:
        value, written = full_year(year["plain"]), year.span("plain")
    else:
        value = full_year(year["marked"]) + _spans_two(year)
        written = year.start("marked" if " " in year["mark"] else "mark"), _year_end(year)
    date = DateMention(start, end, value, quarter=quarter)
    return FoundDate(date, (date_part(*written, value, "year"),))
