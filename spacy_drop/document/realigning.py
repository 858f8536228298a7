"""Put back together a wrapped table of aligned spaces, or of tabs that became spaces.

For each likely number of columns, dynamic programming finds the cheapest way to part the lines into
rows and cells. The best of these is kept if most of its rows are full.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import isfinite

from spacy_drop.document.contents import content
from spacy_drop.document.gaps import (
    TAB,
    Form,
    Gap,
    Piece,
    find_form,
    is_rule,
    is_value,
    line_break,
    twin_cost,
)
from spacy_drop.document.lines import Line, field_name
from spacy_drop.document.rejoining import Wrap
from spacy_drop.text.clean import Edit

_GAP = re.compile(r"[^\s.?!:]  +\S|\.{4}|\S   +\S")
_BAR = re.compile(r"[|│┃║]")
_PERIOD = re.compile(r"(?:[1-9]\d|20\d\d)\Z")
_MOST_LINES = 5
"""In one row."""
_REACH, _MOST_GAPLESS = 3, 8
"""Lines without a gap that may belong to a table: at its ends, and in succession within it."""
_DEEPEST_LABEL = 12
_WIDTHS_TRIED = 6
_TEXT, _SHORT, _MISFIT = 1.0, 3.0, 1.5
"""The costs of a line of text, a row that lacks cells, and a cell that is unlike its column."""


@dataclass(frozen=True, slots=True)
class _Row:
    lines: Sequence[Line]
    gaps: Sequence[Gap]
    cuts: Sequence[Gap]
    """The gaps that part its cells."""
    cost: float
    heads: bool
    """Whether it is above the table's first amount."""
    skipped: int = 0
    """The empty cells that it opens with."""

    @property
    def width(self) -> int:
        return self.skipped + 1 + sum(cut.tabs for cut in self.cuts)

    @property
    def is_displaced(self) -> bool:
        """Whether it has no label, and yet starts where one would."""
        return bool(self.skipped) and self.lines[0].indent <= _DEEPEST_LABEL

    @property
    def end(self) -> int:
        """The column at which its first line ends."""
        return self.column(self.lines[0].end)

    @property
    def has_later_cells(self) -> bool:
        """Whether a cell starts after its first line."""
        return bool(self.cuts) and self.cuts[-1].end > self.lines[0].end

    def cells(self, text: str) -> list[tuple[int, str]]:
        """Where each starts in the text, and its words."""
        starts = [self.lines[0].start, *(cut.end for cut in self.cuts)]
        ends = [*(cut.start for cut in self.cuts), self.lines[-1].end]
        return [(s, text[s:e].replace("\n", " ")) for s, e in zip(starts, ends, strict=True)]

    def column(self, offset: int) -> int:
        """How far from the left edge it would be, if the row's lines were one."""
        return offset - self.lines[0].start + self.lines[0].indent


def column_edits(text: str) -> Iterator[Edit]:
    """A text that still has its tabs has not been through the wrapping that expands them."""
    wrap = Wrap.of(text if "\t" not in text and ("  " in text or "...." in text) else "")
    for run in _runs(wrap.lines):
        yield from _table_edits(text, [Piece.of(x) for x in run if x.text.strip(".")], wrap)


def _table_edits(text: str, pieces: Sequence[Piece], wrap: Wrap) -> Iterator[Edit]:
    form = find_form(pieces)
    twins = sum(twin_cost(*pair, form == "tabs") > 0 for pair in pairwise(pieces))
    if (2 * twins > len(pieces) or _has_no_tails(pieces)) and not wrap.has_prose:
        return
    rows, width = _best_reading(text, list(_candidates(pieces, wrap, form)), form)
    wide = [at for at, row in enumerate(rows) if row.cuts and not is_rule(row.lines[0])]
    full = [rows[at] for at in wide if rows[at].width == width]
    broken = sum(len(rows[at].lines) > 1 for at in wide)
    # With no wrapped prose to go by, most of the rows must show that the text is wrapped.
    if len(full) < 2 or not (wrap.has_prose or broken > max(2, len(wide) / 2)):
        return
    if form != "tabs" and not (broken and _has_columns(text, full)):
        return
    if 2 * len(full) < len(wide):
        if 2 * broken > len(wide):
            # Without its gaps it is read as text, which is better than wrong columns.
            yield from ((gap.start, gap.end, gap.inside) for row in rows for gap in row.gaps)
    elif form == "tabs":
        yield from _with_tabs(rows[wide[0] : wide[-1] + 1])
    else:
        start = next(at for at, row in enumerate(rows) if at == wide[0] or row.lines[0].indent)
        yield from _with_spaces(text, rows[start : wide[-1] + 1], full)


def _has_no_tails(pieces: Sequence[Piece]) -> bool:
    """Whether the lines of cells have labels and end alike, so that none continues another."""
    lined = [p for p in pieces if _GAP.search(p.line.text) or any(map(is_value, p.words))]
    return not any(is_value(piece.words[0]) for piece in lined[1:]) and (
        4 * max(Counter(p.line.indent + len(p.line.text) for p in lined).values(), default=0)
        > 3 * len(lined)
    )


def _has_columns(text: str, full: Sequence[_Row]) -> bool:
    """Forms and prose have wide gaps too. In prose, they neither line up nor part off values."""
    if any(field_name(row.cells(text)[0][1]) for row in full[:2]):
        return False
    seconds = Counter(row.column(row.cuts[0].end) for row in full)
    valued = any(2 * sum(kinds) > len(kinds) for kinds in _kinds(text, full, full[0].width))
    return valued or max(seconds.values()) > max(2, len(full) / 2)


def _runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """The stretches that have gaps, with the lines around them."""
    gapped = [
        at
        for at, line in enumerate(lines)
        if (line.indent > TAB or _GAP.search(line.text)) and not _BAR.search(line.text)
    ]
    first = done = 0
    for place, at in enumerate(gapped):
        if place + 1 < len(gapped) and _goes_on(lines, at, gapped[place + 1]):
            continue
        start, stop = gapped[first], at + 1
        while start > max(done, gapped[first] - _REACH) and not lines[start].spaced:
            start -= 1
        while stop < min(len(lines), at + 1 + _REACH) and not lines[stop].spaced:
            stop += 1
        if place > first:
            yield lines[start:stop]
            done = stop
        first = place + 1


def _goes_on(lines: Sequence[Line], above: int, below: int) -> bool:
    """After a blank line, amounts go on with a table, and a header starts another."""
    if below - above > _MOST_GAPLESS + 1:
        return False
    blanks = [at for at in range(above + 1, below + 1) if lines[at].spaced]
    if len(blanks) != 1:
        return not blanks
    stop = below + 1 + (len(Piece.of(lines[below]).words) == 1)
    words = (each for line in lines[blanks[0] : stop] for each in Piece.of(line).words)
    return below - above <= 2 * _REACH and "figure" in map(content, words)


def _candidates(pieces: Sequence[Piece], wrap: Wrap, form: Form) -> Iterator[list[_Row]]:
    """For each line, the rows that could end with it, each with its likeliest cells."""
    tabbed = form == "tabs"
    inner = [piece.gaps(tabbed) for piece in pieces]
    breaks = [None, *(line_break(*pair, wrap, form) for pair in pairwise(pieces))]
    heads = True
    for last, piece in enumerate(pieces):
        heads = heads and "figure" not in map(content, piece.words)
        rows, gaps, cost = [], inner[last], 0.0
        for first in range(last, max(-1, last - _MOST_LINES), -1):
            own = pieces[first : last + 1]
            cost += sum(twin_cost(own[0], other, tabbed) for other in own[1:])
            lines, cuts = [each.line for each in own], [gap for gap in gaps if gap.odds > 0]
            rows.append(_Row(lines, gaps, cuts, cost, heads, lines[0].indent // TAB * tabbed))
            if not tabbed:
                rows[-1:] = _with_corner(rows[-1], own, form)
            if (found := breaks[first]) is None:
                break
            gaps, cost = [*inner[first - 1], found[0], *gaps], cost + found[1]
        yield rows


def _with_corner(row: _Row, pieces: Sequence[Piece], form: Form) -> Iterator[_Row]:
    """An aligned row with a label, and without one if it may start in a later column."""
    indent, words = row.lines[0].indent, [each for piece in pieces for each in piece.words]
    # Wrapping drops an indent that leaves no room for a word, or all but the last of it.
    dated = _PERIOD.search(words[0]) is not None
    shifted = row.heads and (indent or dated or form == "narrow")
    if indent > TAB // 2 or (shifted and (len(words) > len(pieces) or is_value(words[0]))):
        yield replace(row, cost=row.cost + _TEXT / 2 * (not indent), skipped=1)
    # After a header with no corner, a lone word is rather the first row's label.
    lone = len(pieces) > 1 and len(pieces[-1].words) == 1 and not is_value(words[-1])
    if indent <= _DEEPEST_LABEL:
        yield replace(
            row, cost=row.cost + 1.5 * _TEXT * bool(row.heads and lone and (indent or dated))
        )


def _best_reading(text: str, candidates: list[list[_Row]], form: Form) -> tuple[list[_Row], int]:
    widths = Counter(row.width for rows in candidates for row in rows if row.cuts)
    readings = [
        (*_read(text, candidates, n, form), n) for n, _ in widths.most_common(_WIDTHS_TRIED)
    ]
    return min(readings, key=lambda reading: reading[0], default=(0, [], 0))[1:]


def _read(
    text: str, candidates: list[list[_Row]], width: int, form: Form
) -> tuple[float, list[_Row]]:
    """The cheapest way to part the lines into rows of this many cells."""
    whole = (row for rows in candidates for row in rows if len(row.lines) == 1)
    ends = Counter(row.end for row in whole if row.width == width and form != "tabs")
    costs, lasts = [0.0], []
    for rows in candidates:
        # A line that reaches the last column ends its row, however few cells it has.
        possible = (row for row in rows if ends[row.end] < 3 or not row.has_later_cells)
        fitted = (each for row in possible for each in _fitted(row, width))
        lasts.append(min(fitted, key=lambda row: costs[-len(row.lines)] + row.cost))
        costs.append(costs[-len(lasts[-1].lines)] + lasts[-1].cost)
    found, stop = [], len(lasts)
    while stop:
        found.append(lasts[stop - 1])
        stop -= len(found[-1].lines)
    found.reverse()
    misfits = sum(
        min(kinds.count(True), kinds.count(False)) for kinds in _kinds(text, found, width)
    )
    return costs[-1] + _MISFIT * misfits, found


def _kinds(text: str, rows: Sequence[_Row], width: int) -> list[list[bool]]:
    """For each column, which of its cells below the header are values."""
    body = [row.cells(text) for row in rows if len(row.cuts) + 1 == width][1:]
    return [[is_value(cells[column][1]) for cells in body] for column in range(width)]


def _fitted(row: _Row, width: int) -> Iterator[_Row]:
    """The ways to read a row in a table of this width, with what each costs."""
    first, lacking = row.lines[0], width - row.width
    if not lacking or is_rule(first):
        yield row
        return
    yield from _turned(row, lacking)
    for whole in _turned(row, -len(row.cuts)):
        if len(row.lines) == 1 and not is_value(first.text.rpartition(" ")[2]):
            whole = replace(whole, cost=0)
        if content(first.text) in ("text", "year"):
            yield replace(whole, cost=whole.cost + _TEXT * (1 + is_value(first.text) / 2))
    if lacking > 0:
        merged = row.heads and first.indent > TAB and (width - 1) % (len(row.cuts) + 1) == 0
        usual = merged or (first.indent > TAB and len(row.cuts) == 1)
        yield replace(row, cost=row.cost + (_TEXT if usual else _SHORT + lacking / 2))
    elif len(row.lines) == 1:
        yield replace(row, cost=2 * _SHORT - lacking)


def _turned(row: _Row, more: int) -> Iterator[_Row]:
    """The row with its least sure gaps read otherwise, if that can give it so many more cells."""
    others = [gap for gap in row.gaps if (gap.odds > 0) == (more < 0) and isfinite(gap.odds)]
    if len(others) >= abs(more):
        turned = sorted(others, key=lambda gap: abs(gap.odds))[: abs(more)]
        cuts = [gap for gap in row.gaps if (gap.odds > 0) != any(gap is each for each in turned)]
        yield replace(row, cuts=cuts, cost=row.cost + sum(abs(gap.odds) for gap in turned))


def _with_tabs(rows: Sequence[_Row]) -> Iterator[Edit]:
    for row in rows:
        first = row.lines[0]
        if row.skipped:
            yield first.start - first.indent, first.start, "\t" * row.skipped
        for gap in row.gaps:
            yield gap.start, gap.end, "\t" * gap.tabs if gap in row.cuts else gap.inside


def _with_spaces(text: str, rows: Sequence[_Row], full: Sequence[_Row]) -> Iterator[Edit]:
    """A row's first line stays as it is, and each later cell is moved to its column."""
    width = full[0].width
    starts, kinds = _column_starts(text, full), _kinds(text, full, width)
    for row in rows:
        first, cells = row.lines[0], row.cells(text)
        kept = sum(start < first.end for start, _ in cells)
        # A total that has lost its indent has its amount among the labels.
        if len(cells) == 2 and width > 2 and row.end < starts[1]:
            kept = 1
        at = row.column(cells[kept - 1][0]) + len(cells[kept - 1][1])
        edits = [(gap.start, gap.end, gap.inside) for gap in row.gaps if gap not in row.cuts]
        if row.is_displaced and row.width == width:
            edits.append((first.start - first.indent, first.start, " " * starts[1]))
            kept, at = 1, starts[1] + len(cells[0][1])
        values = [is_value(words) for _, words in cells[kept:]]
        passed = max(1, sum(start <= row.column(cells[kept - 1][0]) + 1 for start in starts))
        columns = _columns(row, values, kinds, passed)
        for cut, (_, words), column in zip(
            row.cuts[kept - 1 :], cells[kept:], columns, strict=True
        ):
            spaces = max(2, starts[min(column, width)] - at)
            edits.append((cut.start, cut.end, " " * spaces))
            at += spaces + len(words)
        yield from sorted(edits)


def _column_starts(text: str, full: Sequence[_Row]) -> list[int]:
    """Where each column starts, and where one more would. Those past the margin are made up."""
    starts, end = [], -2
    rows = [(row, [None] * row.skipped + [*row.cells(text)]) for row in full]
    for column in range(full[0].width):
        cells = [(row, *cell) for row, each in rows if (cell := each[column])]
        seen = [
            (row.column(start), row.column(start) + len(words))
            for row, start, words in cells
            if start < row.lines[0].end and not row.is_displaced
        ]
        starts.append(min(seen, default=(end + 2, 0))[0])
        longest = max((len(words) for _, _, words in cells), default=0)
        end = max([starts[-1] + longest, *(end for _, end in seen)])
    return [*starts, end + 2]


def _columns(row: _Row, values: list[bool], kinds: list[list[bool]], passed: int) -> range:
    """Those of a row's later cells. Where that is in doubt they go past the last, unnamed."""
    width, count = len(kinds), len(values)
    if row.width >= width or not count:
        return range(width - count, width)
    if row.heads and (width - 1) % (len(row.cuts) + 1) == 0:
        step = (width - 1) // (len(row.cuts) + 1)
        return range(width - count * step, width, step)
    fits = [
        range(start, start + count)
        for start in range(passed, width - count + 1)
        if all(
            kinds[column].count(value) >= kinds[column].count(not value)
            for column, value in enumerate(values, start)
        )
    ]
    # A total's one amount stands in the last column of amounts.
    if len(fits) == 1 or (fits and len(row.cuts) == 1):
        return fits[-1]
    return range(width, width + count)
