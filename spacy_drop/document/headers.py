"""Which rows of a table are headers. A table may be several, each below headers of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from spacy_drop.document.contents import YEAR, content
from spacy_drop.document.measures import ONE_THOUSAND, as_zeros, is_only_measure, label_measure

Texts = dict[int, str]
"""A row's non-empty cells, by column."""

MOST_HEADER_ROWS = 6
_PERIOD = re.compile(
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|fiscal|year|ended|as (?:of|at))", re.I
)
_LETTERED = re.compile(r"[\d.]+ ?[A-Za-z']+")
_SIZE = re.compile(r"\d ?(?!(?:[kmbpx]|bn|mn|\w*illion|thousand)\Z)[a-z']+\Z", re.IGNORECASE)
"""Sizes such as "20ft" name the columns, if the numbers below them are not sizes too."""
_FEWEST_SAME = 2
_WIDEST_STACKED = 64
"""Columns. Each later header relabels them all, so wider tables are taken to have none."""


def find_headers(rows: Sequence[Texts]) -> set[int]:
    if len(rows) == 1:
        return set()
    counts = Counter((column, content(text)) for row in rows for column, text in row.items())
    numeric = {
        column
        for (column, kind), count in counts.items()
        if column and kind == "figure" and count + MOST_HEADER_ROWS // 2 > counts[column, "text"]
    }
    headers = set(range(_depth(rows, numeric)))
    top = [rows[number] for number in sorted(headers)]
    if not top or max(map(max, rows)) > _WIDEST_STACKED:
        return headers
    for number in reversed(range(len(top), len(rows) - 1)):
        row = rows[number]
        above_header = number + 1 in headers and 0 not in row and not _has_figure(row)
        if above_header or _is_later_header(row, top, numeric):
            headers.add(number)
    return headers


def still_in_force(earlier: Sequence[Texts], later: Sequence[Texts]) -> list[bool]:
    """Later headers replace only those of their sort: years, units, or other names."""
    replaced = set(map(_sort, later))
    return [_sort(row) not in replaced for row in earlier]


def is_unit_row(row: Texts) -> bool:
    values = _values(row)
    return _says_thousands(row) or (bool(values) and all(map(is_only_measure, values)))


def _says_thousands(row: Texts) -> bool:
    values, repeated = _values(row), 0 not in row and len(row) > 1
    said = (as_zeros(text) != text or (repeated and ONE_THOUSAND.match(text)) for text in values)
    return bool(values) and all(said)


def _sort(row: Texts) -> str:
    return "units" if is_unit_row(row) else "years" if _years(row) else "names"


def _values(row: Texts) -> list[str]:
    return [text for column, text in row.items() if column]


def _years(row: Texts) -> list[int]:
    return [int(year[0][:4]) for text in _values(row) if (year := YEAR.search(text))]


def _has_figure(row: Texts) -> bool:
    return any(column and content(text) == "figure" for column, text in row.items())


def _names_amounts(row: Texts, numeric: set[int]) -> bool:
    """Whether the row has words, and not dashes, in the columns of amounts."""
    kinds = [content(text) for column, text in row.items() if column in numeric]
    return bool(kinds) and "nil" not in kinds


def _depth(rows: Sequence[Texts], numeric: set[int]) -> int:
    """The headers at the top, which stop short of any section row."""
    if 0 in rows[0] and not _years(rows[0]) and _are_alike(rows[0], rows[1]):
        return 0
    if all(len(row) == 2 and row.get(0, "").endswith(":") for row in rows[:2]):
        return 0  # a form
    depth = 0
    for number, row in enumerate(rows[: min(MOST_HEADER_ROWS + 1, len(rows) - 1)]):
        if _has_figure(row) and not (_says_thousands(row) or _is_numbered(rows, number, depth)):
            break
        if _values(row):
            if depth and not _goes_on(rows[depth - 1], row, numeric):
                break
            depth = number + 1
    return depth


def _are_alike(one: Texts, other: Texts) -> bool:
    """Whether two rows differ only in their labels and digits, as those of a timetable do."""
    shapes = [re.sub(r"\d+", "0", "|".join(_values(row))) for row in (one, other)]
    return shapes[0] == shapes[1] and ":0" in shapes[0]


def _goes_on(above: Texts, row: Texts, numeric: set[int]) -> bool:
    if is_unit_row(row):
        return 0 not in row or _names_amounts(row, numeric)
    values = _values(above)
    merged = any(column not in above for column in row if column) or len(set(values)) < len(values)
    if 0 not in row:
        return merged or _names_amounts(row, numeric)
    dated = len(_years(row)) == len(row) - 1 and not _years(above)
    lower = merged or (dated and (len(above) == 1 or all(map(_PERIOD.search, values))))
    stub = label_measure(row[0])
    named = content(row[0]) == "text" and _names_amounts(row, numeric)
    return named and bool(lower or (stub and stub.scale and dated))


def _is_numbered(rows: Sequence[Texts], number: int, depth: int) -> bool:
    """Whether a row with numbers still names the columns, as "Round | 1 | 2 | Total" does."""
    row, below = rows[number], rows[number + 1]
    figures = [text for text in _values(row) if content(text) == "figure"]
    if 0 not in row and 0 in below and (not depth or len(rows[depth - 1]) < len(row)):
        named = len(figures) < len(row) or not any(map(str.isdecimal, figures))
        return not depth or named or figures[:2] == ["1", "2"]
    if depth:
        return False
    if len(figures) > 2 and figures == [str(n + 1) for n in range(len(figures))]:
        return True
    if all(map(_LETTERED.fullmatch, figures)) and any(map(_SIZE.search, figures)):
        later = (text for other in rows[1:MOST_HEADER_ROWS] for text in _values(other))
        if not any(_SIZE.search(text) for text in later if content(text) == "figure"):
            return _has_figure(below)
    worded = [column for column, text in row.items() if content(text) in ("text", "year")]
    return sum(content(below.get(column, "")) == "figure" for column in worded) > len(figures) / 2


def _is_later_header(row: Texts, top: Sequence[Texts], numeric: set[int]) -> bool:
    if _has_figure(row) or not _values(row):
        return False
    if row in top or (0 not in row and is_unit_row(row)):
        return True
    values, years = _values(row), _years(row)
    if not _names_amounts(row, numeric) or not numeric.issuperset(row.keys() - {0, 1}):
        return False
    if 0 not in row:
        return len(values) > 1 or bool(years)
    # Amounts can look like years too, but they are not the years of the header, in order.
    known = [year for header in top for year in _years(header)]
    steps = all(abs(one - other) <= 1 for one, other in pairwise(years))
    near = bool(known and years) and abs(known[0] - years[0]) <= len(known)
    same = any(values == _values(header) for header in top)
    return len(values) >= _FEWEST_SAME and (same or (len(years) == len(values) and steps and near))
