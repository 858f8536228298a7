"""Tables whose cells are parted by pipes, tabs, commas or semicolons.

The `csv` module and Markdown parsers give no offsets of cells, so these are read here.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from spacy_drop.document.contents import FIGURE
from spacy_drop.document.lines import BULLET, HASHES, MONTH, RULE, Line, field_name
from spacy_drop.document.rows import Grid, Spans, is_marker, may_be_section, trimmed

Row = list[Spans]
Splitter = Callable[[Sequence[Line], int], tuple[Row, int]]
"""The cells of the row that starts at a line, and the line after that row."""

_PIPES = "|│┃║"
_PIPE = re.compile(rf"(?<!\\)[{_PIPES}]")
_CSV_FIELD = {
    mark: re.compile(rf' *"((?:[^"]|""){{0,2000}}+)" *(?={mark}|[\r\n]|\Z)|(?! *")[^{mark}\r\n]*')
    for mark in ",;"
}
_TIGHT = {",": re.compile(r"(?<!\d),\S|,(?!(?:\d\d,)*\d{3}(?!\d))\S"), ";": re.compile(r";\S")}
_AFTER_HYPHEN = re.compile(r"(?<=\w-)\r?\n(?=\w)")
_MID_SENTENCE = re.compile(rf"\A[a-z]\S* \S+ |[a-z]{{3}}\. [A-Z]|[a-z] {MONTH} \d\d?\Z")
_ENTITY = re.compile(r"&#?\w{1,8};")
_SAMPLE = 8
"""Rows that are enough to tell a table from prose."""
_MOST_WRAPS = 40


def pipe_grid(text: str, lines: Sequence[Line], index: int) -> Grid | None:
    if not _PIPE.search(lines[index].text) or RULE.fullmatch(lines[index].text):
        return None
    fenced = lines[index].text[0] in _PIPES and _is_fenced(lines, index)
    split = partial(_fenced_row, text, _ruled_pipes(lines, index)) if fenced else None
    rows = partial(_rows, lines, index, split or partial(_pipe_row, text), not fenced)
    sample = [row for row, _ in islice(rows(), 2)]
    if len(sample) < 2 - fenced:
        return None
    if (
        not fenced
        and all(field_name(text[slice(*c[0])]) for c in sample[0][1:] if c)
        and all(sample[0])
    ):
        return None
    return _grid(rows())


def tab_grid(text: str, lines: Sequence[Line], index: int) -> Grid | None:
    line = lines[index]
    if "\t" not in text[line.start - line.indent : line.end]:
        return None
    rows = partial(_rows, lines, index, partial(_tab_row, text), True)
    sample = [[text[slice(*c[0])] for c in row if c] for row, _ in islice(rows(), _SAMPLE)]
    wide = [row for row in sample if len(row) > 1]
    # Word processors put a tab after a list's marker and after a field's name.
    if len(wide) < 2 or all(len(row) == 2 and is_marker(row[0]) for row in wide):
        return None
    found = list(rows())
    filled = [([cell for cell in row if cell], stop) for row, stop in found]
    padded = len({len(row) for row, _ in filled}) == 1 and all(row[0] for row, _ in found)
    padded = padded and len({len(row) for row, _ in found}) > 1
    return _grid(iter(filled if padded else found))


def csv_grid(text: str, lines: Sequence[Line], index: int) -> Grid | None:
    for mark in ";,":
        if mark not in lines[index].text:
            continue
        width = len(_csv_row(text, mark, None, lines, index)[0])
        rows = partial(_rows, lines, index, partial(_csv_row, text, mark, width), True)
        sample = [row for row, _ in islice(rows(), _SAMPLE) if len(row) > 1]
        if len(sample) > 1 and _is_csv(text, mark, lines[index], sample):
            return _grid(rows())
    return None


def _is_csv(text: str, mark: str, first: Line, sample: list[Row]) -> bool:
    cells = [[text[c[0][0] : c[-1][1]] if c else "" for c in row] for row in sample]
    marked = HASHES.match(first.text) or BULLET.match(first.text)
    if marked or (len(cells) < 4 and max(cell.count(" ") for cell in cells[0]) > 12):
        return False
    gaps = [text[c[0][0] - 2 : c[0][0]] for row in sample for c in row[1:] if c]
    spaced = gaps.count(f"{mark} ")
    balanced = all(cell.count("(") == cell.count(")") for cell in cells[0])
    if balanced and _TIGHT[mark].search(_ENTITY.sub("", first.text)) and 5 * spaced < len(gaps):
        return True
    # With a space after each comma, only a column of numbers under a name tells it from prose.
    columns = zip(*cells, strict=True)
    return (
        len(cells) > 2
        and all(gap == f"{mark} " or gap.endswith('"') for gap in gaps)
        and not any(_MID_SENTENCE.search(row[0]) for row in cells)
        and not any(character.isdigit() for character in cells[0][0])
        and any(all(map(FIGURE.fullmatch, c[1:])) and c[0][:1].isalpha() for c in columns)
    )


def _rows(
    lines: Sequence[Line], index: int, split: Splitter, sections: bool
) -> Iterator[tuple[Row, int]]:
    start, width = index, 0
    while index < len(lines) and (index == start or not lines[index].spaced):
        line = lines[index]
        row, stop = split(lines, index)
        if RULE.fullmatch(line.text) and not _is_nil_row(line):
            index = max(stop, index + 1)
            continue
        if len(row) < 2:
            stop = index + 1
            if not (sections and width and may_be_section(line)) or stop == len(lines):
                return
            if lines[stop].spaced or len(split(lines, stop)[0]) != width:
                return
            row = [((line.start, line.end),)]
        width = max(width, len(row))
        yield row, stop
        index = stop


def _is_nil_row(line: Line) -> bool:
    return line.text.count("-") + line.text.count("—") <= len(_PIPE.findall(line.text)) and (
        " - " in line.text or " — " in line.text
    )


def _grid(rows: Iterator[tuple[Row, int]]) -> Grid:
    found = list(rows)
    width = Counter(len(row) for row, _ in found[1:] or found).most_common(1)[0][0]
    # A header often lacks the empty cell above the row labels.
    if len(found[0][0]) == width - 1 and all(found[0][0]) and width > 2:
        found[0][0].insert(0, ())
    cells = [{column: cell for column, cell in enumerate(row) if cell} for row, _ in found]
    return Grid(cells, found[-1][1])


def _is_fenced(lines: Sequence[Line], index: int) -> bool:
    """Whether every row opens with a pipe, and not only a header above the row labels."""
    run = takewhile(lambda line: not line.spaced, lines[index + 1 : index + _MOST_WRAPS])
    if rule := next((line for line in run if RULE.fullmatch(line.text)), None):
        return rule.text[0] not in "-:"
    run = takewhile(lambda line: not line.spaced, lines[index + 1 : index + _SAMPLE])
    near = [line.text for line in (lines[index], *run) if _PIPE.search(line.text)]
    return all(text[0] in _PIPES or text[-1] in _PIPES for text in near) and (
        sum(text[0] in _PIPES for text in near) == sum(text[-1] in _PIPES for text in near)
    )


def _ruled_pipes(lines: Sequence[Line], index: int) -> int:
    """The number of pipes in a Markdown table's rule, which may itself be wrapped."""
    count, closed = 0, False
    for line in lines[index + 1 : index + _MOST_WRAPS]:
        if closed and line.text[0] == "|":
            break
        if not line.spaced and not line.text.strip("|-: ") and (count or "-" in line.text):
            count, closed = count + line.text.count("|"), line.text[-1] == "|"
        elif count or line.spaced:
            break
    return count


def _fenced_row(text: str, pipes: int, lines: Sequence[Line], index: int) -> tuple[Row, int]:
    """A row between outer pipes, which wrapping may have spread over several lines."""
    first = lines[index]
    if first.text[0] not in _PIPES:
        return [], index + 1
    count = 0
    for at in range(index, min(len(lines), index + _MOST_WRAPS)):
        line = lines[at]
        count += len(_PIPE.findall(line.text))
        if at > index and (line.spaced or (pipes and count > pipes)):
            break
        if line.text[-1] in _PIPES and count >= max(pipes, 2):
            row = _between_pipes(text, first.start, line.end)
            return [_unbroken(text, cell) for cell in row] if at > index else row, at + 1
    return _between_pipes(text, first.start, first.end), index + 1


def _unbroken(text: str, cell: Spans) -> Spans:
    """The cell less each line break that follows a word's hyphen."""
    spans = []
    for start, end in cell:
        for gap in _AFTER_HYPHEN.finditer(text, start, end):
            spans.append((start, gap.start()))
            start = gap.end()
        spans.append((start, end))
    return tuple(spans)


def _pipe_row(text: str, lines: Sequence[Line], index: int) -> tuple[Row, int]:
    return _between_pipes(text, lines[index].start, lines[index].end), index + 1


def _between_pipes(text: str, start: int, end: int) -> Row:
    row = []
    for stop in (*(pipe.start() for pipe in _PIPE.finditer(text, start, end)), end):
        cell = trimmed(text, start, stop)
        row.append(_without(text, cell[0], "\\|") if cell and "\\" in text[start:stop] else cell)
        start = stop + 1
    return row


def _tab_row(text: str, lines: Sequence[Line], index: int) -> tuple[Row, int]:
    line, row = lines[index], []
    start, end = line.start - line.indent, line.end
    while text[end : end + 1] in ("\t", " "):
        end += 1
    for piece in text[start:end].split("\t"):
        row.append(trimmed(text, start, start + len(piece)))
        start += len(piece) + 1
    return row, index + 1


def _csv_row(
    text: str, mark: str, width: int | None, lines: Sequence[Line], index: int
) -> tuple[Row, int]:
    row, position = [], lines[index].start
    while field := _CSV_FIELD[mark].match(text, position):
        cell = trimmed(text, *field.span(0 if field[1] is None else 1))
        row.append(_without(text, cell[0], '""') if cell and field[1] else cell)
        position = field.end() + 1
        if text[position - 1 : position] != mark:
            break
    else:
        return [], index + 1
    stop = index + 1
    while stop < len(lines) and lines[stop].start < position:
        stop += 1
    return row if width in (None, len(row)) else [], stop


def _without(text: str, span: tuple[int, int], escape: str) -> Spans:
    """The span less the first character of each escape."""
    (start, end), spans = span, []
    at = text.find(escape, start, end)
    while at >= 0:
        spans.append((start, at))
        start, at = at + 1, text.find(escape, at + 2, end)
    return tuple(each for each in (*spans, (start, end)) if each[0] < each[1])
