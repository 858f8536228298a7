"""Find the runs of lines that are tables by their alignment alone."""

from collections.abc import Iterator

from ..tables import is_amount
from .cells import read_cells
from .geometry import Line, Table, pitch

_MAX_PITCH = 3.6
_WRAP_PITCH = 1.35
_LONE_LINES = 4
"""The most lines of one phrase, such as a section's name or a wrapped cell, between two rows."""


def find_tables(lines: list[Line]) -> Iterator[list[Line] | Table]:
    """The tables, and the runs of prose between them."""
    done = at = 0
    while at < len(lines):
        start, end, table = at, at + 1, lines[at].words[0].table
        if len(lines[at].phrases) > 1:
            end = _end(lines, at)
            start = _start(lines, at, end, done)
            table = read_cells(lines[start:end])
        if table:
            if done < start:
                yield lines[done:start]
            yield table
            done = end
        at = end
    if done < len(lines):
        yield lines[done:]


def _end(lines: list[Line], first: int) -> int:
    last = first
    for at in range(first + 1, len(lines)):
        line, step = lines[at], pitch(lines[at - 1], lines[at])
        if line.words[0].table or step > _MAX_PITCH or line.size > 1.14 * lines[last].size:
            break
        if len(line.phrases) > 1:
            if (last > first or lines[last].has_amount) and _is_new_header(lines, last, at):
                break
            last = at
        elif at - last > _LONE_LINES or _is_prose(lines, at, first, last):
            break
    end = last + 1
    while end < len(lines) and _hangs_from(lines[end - 1], lines[end], lines[last]):
        end += 1
    return end


def _is_new_header(lines: list[Line], last: int, at: int) -> bool:
    """Words after a gap, over other columns, or over the one in which the figures were."""
    above, below = lines[last].phrases, lines[at].phrases
    gap = max(pitch(lines[n], lines[n + 1]) for n in range(last, at))
    if lines[at].has_amount or gap < max(1.3 * pitch(lines[last - 1], lines[last]), 2):
        return False
    if is_amount(above[-1].text):
        return sum(map(str.isalnum, below[-1].text)) > 2
    moved = any(
        all(min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.middle - b.middle)) > 2 for a in above)
        for b in below[1:]
    )
    return moved and abs(above[0].x0 - below[0].x0) < 3 * lines[at].size


def _is_prose(lines: list[Line], at: int, first: int, last: int) -> bool:
    """Whether a line of one phrase runs across the columns, or is a sentence set apart."""
    line = lines[at]
    widest = max(lines[first : last + 1], key=lambda row: len(row.phrases))
    ahead = next((row for row in lines[at : at + _LONE_LINES + 1] if len(row.phrases) > 1), widest)
    left = min(widest.x0, ahead.x0)
    second = max(row.phrases[row.x0 < left + 3 * row.size].x0 for row in (widest, ahead))
    crosses = line.x0 < left + 3 * line.size and line.x1 > second + line.size
    sentence = line.text.endswith(".") and len(line.words) > 3 and line.text[0].isupper()
    return crosses or (sentence and pitch(lines[at - 1], line) > _WRAP_PITCH)


def _hangs_from(above: Line, line: Line, row: Line) -> bool:
    """Whether a line under the last row is the rest of one of its cells, or a lone total."""
    if len(line.phrases) > 1 or line.words[0].table:
        return False
    if is_amount(line.text):
        return abs(line.x1 - row.x1) < line.size and pitch(above, line) < 2
    within = not any(line.x0 + line.size < phrase.x0 < line.x1 for phrase in row.phrases)
    runs_on = not line.text[0].isupper() or line.x0 > row.x0 + line.size or pitch(above, line) < 0.9
    return within and runs_on and pitch(above, line) < _WRAP_PITCH and line.size > 0.9 * row.size


def _start(lines: list[Line], first: int, end: int, floor: int) -> int:
    """Headers above the first row stand clear of the labels."""
    rows = [line for line in lines[first:end] if len(line.phrases) > 1]
    margin = min(line.x0 for line in rows)
    labels = max(line.phrases[0].x1 for line in rows if line.x0 < margin + 3 * line.size)
    start = first
    while start > max(floor, first - _LONE_LINES):
        above, step = lines[start - 1], pitch(lines[start - 1], lines[start])
        over_columns = above.x0 > labels and above.x0 < max(line.x1 for line in rows)
        if not (step < 0.9 or (over_columns and step < 2.2 and above.size < 1.14 * rows[0].size)):
            break
        start -= 1
    return start
