"""Join the lines of an unruled table's rows, where their cells wrap."""

import re
from itertools import pairwise
from statistics import median

from ..tables import is_amount
from .geometry import Line, pitch

Row = dict[range, str]
"""The text of each cell, by the columns that it covers."""

_UNFINISHED = re.compile(r"(?:[,&/]|\w-|\b(?:and|or|of|to|for|from|in|on|by|the|with|per))$")
_RUNS_ON = re.compile(r"[a-z]|\((?:[a-z]{2}|\w\)$)")
_NIL = re.compile(r"\W+")
_OVERLAPPING, _SINGLE_SPACED = 0.9, 1.5
"""Pitches. A figure that is centred beside a wrapped label overlaps both of its lines."""


def add_text(texts: Row, span: range, text: str) -> None:
    """Put the text in its cell, after whatever is already there."""
    span = next((s for s in texts if s.start < span.stop and span.start < s.stop), span)
    texts[span] = f"{texts.get(span, '')} {text}".strip()


def unwrap(lines: list[Line], placed: list[Row], body: int) -> list[Row]:
    """The rows, from the cells of each line. The header is above line `body`."""
    steps = [pitch(above, below) for above, below in pairwise(lines)]
    apart = [step for step, pair in zip(steps, pairwise(placed), strict=True) if _clash(*pair)]
    row_pitch = median(apart) if apart else max(steps)
    width = max(map(len, placed))
    rows = [dict(placed[0])]
    for at, (step, texts) in enumerate(zip(steps, placed[1:], strict=True), start=1):
        row = rows[-1]
        opening, text = next(iter(texts.items()))
        above = row.get(opening, "")
        partial = bool(above) and min(len(row), len(texts)) < width
        signs = (
            step < 0.88 * row_pitch,
            partial and (_RUNS_ON.match(text) or _UNFINISHED.search(above)),
            partial and len(row) == 1 and _is_full(lines, at - 1),
            at > body and opening.start > 0 and not any(map(_is_figure, texts.values())),
        )
        wraps = step < _OVERLAPPING or (step < _SINGLE_SPACED and any(signs))
        spans = at <= body and any(len(span) > 1 for span in row.keys() ^ texts.keys())
        heads = at == body and len(row) > 1 and step >= _OVERLAPPING
        if wraps and not (spans or heads or _clash(row, texts) or above.endswith(":")):
            for span, more in texts.items():
                add_text(row, span, more)
        else:
            rows.append(dict(texts))
    return rows


def _is_full(lines: list[Line], at: int) -> bool:
    """Whether a label had no room for the next word. A section's name is seldom so long."""
    line, word = lines[at], lines[at + 1].words[0]
    if len(line.words) < 4 or word.x0 > line.x0 + 1 or line.words[0].bold != word.bold:
        return False
    ends = sorted(other.phrases[0].x1 for other in lines if other.x0 < line.x1)
    return (
        line.x1 + line.size / 3 + word.x1 - word.x0 > ends[-1]
        and line.x1 < ends[-2] + 3 * line.size
    )


def _is_figure(text: str) -> bool:
    return is_amount(text) or bool(_NIL.fullmatch(text))


def _clash(above: Row, below: Row) -> bool:
    """A figure has its cell to itself."""
    return any(
        _is_figure(above[span]) or _is_figure(below[span]) for span in above.keys() & below.keys()
    )
