"""Put a page's lines in reading order, where prose runs beside more prose or a table."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from .geometry import Line, Word, lines_of, pitch

_GUTTER = 0.8
_BREAK = 2.2
"""The pitch of a gap across the page that may end its columns."""
_PROSE_LINES = 3


def columns(words: list[Word]) -> list[list[Line]]:
    """Runs of lines that are each read from top to bottom."""
    lines = lines_of(words)
    starts = Counter(round(word.x0) for line in lines for word in line.phrases)
    ends = Counter(
        round(word.x1 + _GUTTER * word.size) + 2 for line in lines for word in line.phrases
    )
    for x in [x for edges in (starts, ends) for x, _ in edges.most_common(8)]:
        for start, end in _clear_runs(lines, x):
            before, after = _words(lines[:start]), _words(lines[end:])
            parts = (before, *_sides(lines[start:end], x), after)
            return [run for part in parts for run in columns(part)]
    return [lines] if lines else []


def _words(lines: list[Line]) -> list[Word]:
    return [word for line in lines for word in line.words]


def _sides(lines: list[Line], x: float) -> tuple[list[Word], list[Word]]:
    words = _words(lines)
    return [w for w in words if w.middle < x - 1], [w for w in words if w.middle >= x - 1]


def _clear_runs(lines: list[Line], x: float) -> Iterator[tuple[int, int]]:
    """The runs of lines that a gutter just left of `x` parts into columns."""

    def is_clear(at: int) -> bool:
        return not any(w.x0 < x - 1 and w.x1 > x - _GUTTER * w.size for w in lines[at].words)

    for clear, group in groupby(range(len(lines)), is_clear):
        if not clear:
            continue
        bands = list(pairwise(_cuts(lines, list(group), x)))
        # A title, a footer or a wide table may leave the gutter clear by chance.
        for side in (0, -1):
            while bands and _stands_apart(lines[slice(*bands[side])], x):
                bands.pop(side)
        if bands and _are_columns(lines[bands[0][0] : bands[-1][1]], x):
            yield bands[0][0], bands[-1][1]


def _cuts(lines: list[Line], run: list[int], x: float) -> list[int]:
    """The ends of a run, its wide gaps, and the edges of any table that crosses the gutter."""

    def is_row(at: int) -> bool:
        phrases = lines[at].phrases
        short = all(len(phrase.text.split()) < 4 for phrase in phrases)
        return short and len(phrases) > 2 and lines[at].x0 < x < lines[at].x1

    cuts = {run[0], run[-1] + 1}
    cuts.update(at for at in run[1:] if pitch(lines[at - 1], lines[at]) > _BREAK)
    for rows in (list(group) for tabular, group in groupby(run, is_row) if tabular):
        if len(rows) > 1:
            cuts.update((rows[0], rows[-1] + 1))
    return sorted(cuts)


def _stands_apart(band: list[Line], x: float) -> bool:
    if any(word.table for word in _words(band)):
        return False
    tabular = all(_sides(band, x)) and not any(_is_prose(lines_of(s)) for s in _sides(band, x))
    return len(band) == 1 or (tabular and any(len(line.phrases) > 2 for line in band))


def _are_columns(lines: list[Line], x: float) -> bool:
    left, right = map(lines_of, _sides(lines, x))
    return _runs_beside(left, right) or _runs_beside(right, left)


def _is_prose(lines: list[Line]) -> bool:
    if len(lines) < _PROSE_LINES:
        return False
    width = max(line.x1 for line in lines) - min(line.x0 for line in lines)
    full = [
        line
        for line in lines
        if len(line.phrases) == 1 and len(line.words) > 3 and line.x1 - line.x0 > 0.75 * width
    ]
    return len(full) >= max(2, 0.4 * len(lines)) and sum(map(_runs_on, lines)) >= max(
        2, len(full) / 3
    )


def _runs_on(line: Line) -> bool:
    return line.text[:1].islower()


def _runs_beside(prose: list[Line], other: list[Line]) -> bool:
    """Whether this is prose that takes no notice of `other`, as a table's wrapped cells would."""
    if not other or not _is_prose(prose):
        return False
    if _is_prose(other) or any(line.words[0].table for line in other):
        return True
    # A table that stands alone has labels of its own.
    rows = [line for line in other if line.has_amount] or other
    worded = [line for line in rows if any(map(str.isalpha, line.phrases[0].text))]
    level = {round(line.bottom) for line in prose if not _runs_on(line)}
    in_step = [line for line in other if round(line.bottom) in level]
    return len(worded) > len(rows) / 2 and len(in_step) <= 0.6 * len(other)
