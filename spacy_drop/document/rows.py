"""What the readers of each table format share."""

from dataclasses import dataclass

from spacy_drop.document.lines import BULLET, HASHES, Line, clause_number, is_finished

Spans = tuple[tuple[int, int], ...]
"""The stretches of source that spell a cell, which quoting or escaping may interrupt."""

_LONGEST_SECTION = 200


@dataclass(frozen=True, slots=True)
class Grid:
    """A table's rows, each with its non-empty cells by column, and the line after its last."""

    rows: list[dict[int, Spans]]
    stop: int


def trimmed(text: str, start: int, end: int) -> Spans:
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return ((start, start + len(piece.rstrip())),) if piece else ()


def is_marker(cell: str) -> bool:
    """Whether it is a list's marker or a field's name, which a gap may follow as it does a cell."""
    number = clause_number(f"{cell} The")
    bullet = len(cell) == 1 and BULLET.match(f"{cell} A")
    return bool(bullet or cell[-1] == ":" or (number and number.end() == len(cell)))


def may_be_section(line: Line) -> bool:
    """Whether a line with no separator, between two rows, could name the rows below it."""
    text = line.text
    marked = HASHES.match(text) or BULLET.match(text)
    return len(text) <= _LONGEST_SECTION and not (marked or is_finished(text))
