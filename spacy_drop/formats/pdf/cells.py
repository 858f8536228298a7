"""Set the phrases of an unruled table in rows and columns."""

from itertools import pairwise

from ..tables import Cell, arrange, is_amount
from .geometry import Line, Table, Word
from .wrapping import Row, add_text, unwrap

_Column = tuple[float, float]


def read_cells(lines: list[Line]) -> Table | None:
    """The table, or None if the lines' gaps do not line up."""
    rows = [at for at, line in enumerate(lines) if len(line.phrases) > 1]
    if len(rows) < 2:
        return None
    body = next((at for at in rows if lines[at].has_amount), rows[1])
    # The last line of the header names single columns. Those above it may span several.
    names = max(
        [at for at in rows if at < body], default=0, key=lambda at: (len(lines[at].phrases), at)
    )
    columns = _columns(lines[names:])
    if len(columns) < 2 or not _lines_up(lines[names:], columns):
        return None
    placed = [
        _place_headers(line, columns)
        if at < names or (at < body and len(line.phrases) == 1)
        else _place(line, columns)
        for at, line in enumerate(lines)
    ]
    cells = [
        Cell(text, row, span.start, width=len(span))
        for row, texts in enumerate(unwrap(lines, placed, body))
        for span, text in texts.items()
    ]
    return Table(arrange(cells), max(line.x1 for line in lines))


def _overlapped(phrase: Word, columns: list[_Column]) -> list[int]:
    return [at for at, (x0, x1) in enumerate(columns) if phrase.x0 < x1 and x0 < phrase.x1]


def _columns(lines: list[Line]) -> list[_Column]:
    columns: list[_Column] = []
    for line in sorted(lines, key=lambda line: -len(line.phrases)):
        for phrase in line.phrases:
            under = _overlapped(phrase, columns)
            if not under:
                columns = sorted([*columns, (phrase.x0, phrase.x1)])
            elif len(under) == 1:
                x0, x1 = columns[under[0]]
                columns[under[0]] = (min(x0, phrase.x0), max(x1, phrase.x1))
    return _merge_strays(columns, lines)


def _merge_strays(columns: list[_Column], lines: list[Line]) -> list[_Column]:
    """A header set to the left of right-aligned figures, or an indented label, is no column."""
    users = [set[int]() for _ in columns]
    figures = [False] * len(columns)
    for number, line in enumerate(lines):
        for phrase in line.phrases:
            at = _place_one(phrase, columns).start
            users[at].add(number)
            figures[at] |= is_amount(phrase.text)
    for at in reversed(range(len(columns) - 1)):
        # Debits and credits also never share a line, but nothing stands over both.
        gap = (columns[at][1], columns[at + 1][0])
        bridged = gap[1] - gap[0] < lines[0].size or any(
            phrase.x0 < gap[0] and gap[1] < phrase.x1 for phrase in lines[0].phrases
        )
        if users[at].isdisjoint(users[at + 1]) and (bridged or not all(figures[at : at + 2])):
            columns[at : at + 2] = [(columns[at][0], columns[at + 1][1])]
            users[at] |= users[at + 1]
            figures[at] |= figures[at + 1]
    return columns


def _lines_up(lines: list[Line], columns: list[_Column]) -> bool:
    """Chance gaps in prose give phrases that straddle the columns."""
    phrases = [phrase for line in lines for phrase in line.phrases]
    return sum(len(_overlapped(phrase, columns)) > 1 for phrase in phrases) < len(phrases) / 5


def _place_one(phrase: Word, columns: list[_Column]) -> range:
    under = _overlapped(phrase, columns) or [
        min(range(len(columns)), key=lambda at: abs(sum(columns[at]) / 2 - phrase.middle))
    ]
    return range(under[-1] if is_amount(phrase.text) else under[0], under[-1] + 1)


def _place(line: Line, columns: list[_Column]) -> Row:
    texts: Row = {}
    for phrase in line.phrases:
        add_text(texts, _place_one(phrase, columns), phrase.text)
    return texts


def _place_headers(line: Line, columns: list[_Column]) -> Row:
    """Each phrase spans the most columns over which it is centred."""
    own = [_place_one(phrase, columns) for phrase in line.phrases]
    texts: Row = {}
    floor = 1
    crowded = any(a.start + 1 == b.start > 1 for a, b in pairwise(own) if len(a) == len(b) == 1)
    for at, (phrase, span) in enumerate(zip(line.phrases, own, strict=True)):
        ceiling = own[at + 1].start if at + 1 < len(own) else len(columns)
        x0, x1 = columns[span.start]
        single = len(span) == 1 and (
            abs(phrase.x1 - x1) < 1 or (crowded and x0 < phrase.middle < x1)
        )
        centred = [
            range(start, stop)
            for start in range(floor, span.start + 1)
            for stop in range(span.stop, ceiling + 1)
            if not single and _is_centred(phrase, columns[start:stop])
        ]
        span = max(centred, key=len, default=span)
        floor = max(span.stop, 1)
        add_text(texts, span, phrase.text)
    return texts


def _is_centred(phrase: Word, columns: list[_Column]) -> bool:
    if len(columns) < 2:
        return False
    (x0, first), x1 = columns[0], columns[-1][1]
    step = (x1 - first) / (len(columns) - 1)
    # The figures may fill their cells, or keep to the right of them.
    low, high = sorted([(first - step + x1) / 2, (x0 + x1) / 2])
    return low - step / 5 <= phrase.middle <= high + step / 5
