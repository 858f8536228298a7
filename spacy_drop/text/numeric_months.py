"""A month and a year in digits: 03/2021, 2021-03."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import DateMention
from spacy_drop.text.dates import FoundDate
from spacy_drop.text.nouns import known_unit
from spacy_drop.text.years import date_part, short_range_end

_OPEN, _CLOSE = r"(?<![\w/$£€#])(?<![0-9][.,])", r"(?![\w%/]|[.,][0-9])"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_MONTH_FIRST = re.compile(rf"{_OPEN}(?P<month>0?[1-9]|1[0-2])/{_YEAR}{_CLOSE}")
_YEAR_FIRST = re.compile(rf"{_OPEN}(?<!\w-){_YEAR}-(?P<month>0[1-9]|1[0-2]){_CLOSE}(?!-[0-9])")
_TIME_CUE = re.compile(r"\b(?:in|since|until|from|dated|expires) \Z", re.IGNORECASE)
_SERIAL = re.compile(
    r"\b(?:no|number|regulation|directive|decree|law|act|resolution|order|notice|case|invoice|"
    r"issue|bulletin|scale(?: of)?)\.? \Z",
    re.IGNORECASE,
)
_NOT_A_MONTH = re.compile(r" (?:season|campaign|scale|(?:school|academic|fiscal|financial) year)")
_REACH = 16


def find_numeric_months(text: str) -> Iterator[FoundDate]:
    """Those that cannot be a fraction, a serial number or a range of years such as 2011-12."""
    for match in _MONTH_FIRST.finditer(text):
        cued = _TIME_CUE.search(text, max(0, match.start() - _REACH), match.start())
        if (len(match["month"]) == 2 or cued) and _is_free(text, match):
            yield _found(match)
    matches = [match for match in _YEAR_FIRST.finditer(text) if _is_free(text, match)]
    sure = {int(m["year"]) for m in matches if not short_range_end(int(m["year"]), m["month"])}
    for match in matches:
        # Beside 2012-01, which can only be a month, 2011-12 is one too.
        if any(int(match["year"]) + step in sure for step in (-1, 0, 1)):
            yield _found(match)


def _is_free(text: str, match: re.Match[str]) -> bool:
    start, end = match.span()
    serial = _SERIAL.search(text, max(0, start - _REACH), start)
    return not (serial or _NOT_A_MONTH.match(text, end) or known_unit(text, end))


def _found(match: re.Match[str]) -> FoundDate:
    year = int(match["year"])
    date = DateMention(match.start(), match.end(), year, int(match["month"]))
    return FoundDate(date, (date_part(*match.span("year"), year, "year"),))
