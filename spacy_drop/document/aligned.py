"""Tables whose columns are lined up with spaces or dot leaders."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from spacy_drop.document.contents import FIGURE, content
from spacy_drop.document.lines import HASHES, RULE, Line, field_name
from spacy_drop.document.rows import Grid, Spans, is_marker, may_be_section

_GAP = re.compile(r"(?: \.{3,}+|\.{4,}+| ?…{2,}+| ?(?:\. ){3,}+)\.? *|(?<![$€£¥₹ \xa0])[ \xa0]{2,}")
_SYMBOL_CELL = re.compile(r"(?<=[$€£¥₹]) {2,}(?=[^\d\s(.—–-])")
_SAMPLE = 8
_MOST_LONE = 4
"""Lines of one cell in succession: merged headers, or sections within sections."""

Row = list[tuple[int, int]]
"""Where each cell starts and ends, counted from the left edge."""


def aligned_grid(text: str, lines: Sequence[Line], index: int) -> Grid | None:
    sample = list(islice(_rows(lines, index), _SAMPLE))
    if not _is_table(lines, sample):
        return None
    found = list(_rows(lines, index))
    rows: list[dict[int, Spans]] = []
    for (at, row), places in zip(found, _place([row for _, row in found]), strict=True):
        edge = lines[at].start - lines[at].indent
        rows.append({p: ((edge + s, edge + e),) for p, (s, e) in zip(places, row, strict=True)})
    return Grid(rows, found[-1][0] + 1)


def split_cells(line: Line) -> Row:
    if HASHES.match(line.text) and not line.text.startswith(("#  ", "# ...")):
        return [(line.indent, line.indent + len(line.text))]
    gaps = sorted(gap.span() for cut in (_GAP, _SYMBOL_CELL) for gap in cut.finditer(line.text))
    cuts = [0, *(at for gap in gaps for at in gap), len(line.text)]
    spans = zip(cuts[::2], cuts[1::2], strict=True)
    return [(line.indent + start, line.indent + end) for start, end in spans if start < end]


def _texts(line: Line, row: Row) -> list[str]:
    return [line.text[start - line.indent : end - line.indent] for start, end in row]


def _rows(lines: Sequence[Line], index: int) -> Iterator[tuple[int, Row]]:
    """Each row with its line's index. A line of one cell counts only if a wider row follows."""
    waiting: list[tuple[int, Row]] = []
    edge, spaced, width = None, False, 0
    for at in range(index, len(lines)):
        line = lines[at]
        if RULE.fullmatch(line.text):
            if at == index or (line.spaced and not line.indent):
                return
            continue
        row = split_cells(line)
        spaced |= line.spaced and at > index
        cells = _texts(line, row)
        if len(row) < 2 and not (edge and not spaced and line.indent >= edge):
            if len(waiting) == _MOST_LONE or not (row and may_be_section(line)):
                return
            waiting.append((at, row))
            continue
        # After a blank line, amounts go on with the table, and a header starts another.
        amounts = [c for c in cells[1:] if content(c) == "figure"]
        narrower = bool(waiting) and len(row) < width - 1
        if (spaced and (narrower or not amounts)) or _is_form(cells, edge is None):
            return
        if edge is None:
            # A title above the table starts further left than a merged header does.
            least = max(4, min(row[0][1], 12) if not line.indent else min(line.indent // 2, 12))
            if waiting and waiting[0][1][0][0] < least:
                return
        yield from waiting
        yield at, row
        edge = row[0][1] + 2 if len(row) > 1 and not line.indent else edge or line.indent or 1
        waiting, spaced, width = [], False, len(row)


def _is_form(cells: list[str], first: bool) -> bool:
    """Whether the line is of fields side by side."""
    named = [field_name(cell) is not None for cell in cells]
    worded = len(cells) == 2 and cells[1][0].isalpha()
    return len(cells) > 1 and (all(named) or (named[0] and (first or worded)))


def _is_table(lines: Sequence[Line], sample: list[tuple[int, Row]]) -> bool:
    wide = [(lines[at], row) for at, row in sample if len(row) > 1]
    if len(wide) < 2 or 3 * len(wide) < len(sample):
        return False
    texts = [_texts(line, row) for line, row in wide]
    if all(len(cells) == 2 and is_marker(cells[0]) for cells in texts):
        return False
    # Typists put two spaces after a full stop, and justified text has them anywhere.
    if all(cell[-1] in '.?!:"”' for cell in texts[0][:-1]) and len(texts[0][0]) > 12:
        return False
    if sum(bool(FIGURE.fullmatch(cells[-1])) for cells in texts) >= max(2, len(texts) / 2):
        return True
    edges = [{e for s, t in row[1:] for e in (s, -t)} - {-row[-1][1]} for _, row in wide]
    ends = [row[-1][1] for _, row in wide]
    lined = sum(bool(above & below) for above, below in pairwise(edges))
    if lined >= 0.7 * (len(wide) - 1):
        return True
    figures = sum(bool(FIGURE.fullmatch(cell)) for cells in texts for cell in cells[1:])
    return figures >= len(texts) - 1 and len(set(ends)) < len(ends)


def _place(rows: list[Row]) -> list[list[int]]:
    """Each cell's column. The fullest rows set the columns, and the others fit in."""
    most = max(map(len, rows))
    full = [row for row in rows if len(row) == most]
    starts = [min(row[column][0] for row in full) for column in range(most)]
    ends = [max(row[column][1] for row in full) for column in range(most)]
    if any(end > start for end, start in zip(ends, starts[1:], strict=False)):
        # Rows that are as full as each other may still have their gaps in different columns.
        starts, ends = _between_gutters(rows)
        if not most < len(starts) < 2 * most:
            return [_nearest(row, full[-1]) for row in rows]
    for row in sorted(rows, key=len, reverse=True):
        for start, end in row:
            first, last = bisect_right(ends, start - 2), bisect_left(starts, end + 2)
            if first == last:
                starts.insert(first, start)
                ends.insert(first, end)
            elif first + 1 == last:
                starts[first], ends[first] = min(starts[first], start), max(ends[first], end)
    placed = []
    for row in rows:
        places = [-1]
        for start, _ in row:
            places.append(max(places[-1] + 1, bisect_right(ends, start)))
        placed.append(places[1:])
    return placed


def _between_gutters(rows: list[Row]) -> tuple[list[int], list[int]]:
    """The starts and the ends of the stretches that are not blank in every row."""
    starts: list[int] = []
    ends: list[int] = []
    for start, end in sorted(cell for row in rows if len(row) > 1 for cell in row):
        if ends and start < ends[-1] + 2:
            ends[-1] = max(ends[-1], end)
        else:
            starts.append(start)
            ends.append(end)
    return starts, ends


def _nearest(row: Row, model: Row) -> list[int]:
    """The columns of a row in a table that is not lined up: a label, and the rest to the right."""
    if not row:
        return []
    labelled = row[0][0] < model[0][1] and not (len(row) > 1 and row[0][0] > model[0][0] + 4)
    return [0] * labelled + list(range(len(model) - len(row) + labelled, len(model)))
