"""Tell a quoted cell of several lines from rows that two stray quotes have joined.

A passage that opens with a quote and a later one that ends in `12"` make valid CSV, so only what
the lines look like can tell. A passage of prose, or one that holds a table, must not be suspected.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_QUESTION = re.compile(r"(?:how|wh(?:at|o|om|ose|ich|en|ere|y))\b|.*\?\s*$", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<!\d)\d{1,3}\n\d{3}\b")


@dataclass(frozen=True)
class Shape:
    """That of a table's rows."""

    delimiter: str
    padded: bool
    """Whether a space follows each delimiter, as when a table is typed."""
    width: int
    question: int
    """The index of the question's column."""


def swallows_rows(lines: Sequence[str], cells: Sequence[str], shape: Shape) -> bool:
    """Whether the `lines` that were read as one row of `cells` are several rows."""
    lines = [text for line in lines if (text := line.rstrip("\r\n")).strip()]
    if len(lines) < 2 or lines[-1].count(shape.delimiter) != shape.width - 1:
        return False
    if len(lines) > 2 and not _has_question(cells, shape) and all(is_row(x, shape) for x in lines):
        return True  # This file's questions cannot be told by their wording.
    joined = next((at for at, cell in enumerate(cells) if "\n" in cell or "\r" in cell), 0)
    # One line has the row's own question, and proves nothing.
    if shape.question > joined:
        split = [line.rsplit(shape.delimiter, shape.width - 1) for line in lines[:-1]]
    else:
        split = [line.split(shape.delimiter, shape.width - 1) for line in lines[1:]]
    around = slice(max(shape.question - 1, 0), shape.question + 2)
    return any(
        _has_question(parts, shape) and not _is_prose(parts[around], shape) for parts in split
    )


def is_row(line: str, shape: Shape) -> bool:
    parts = line.split(shape.delimiter)
    return len(parts) == shape.width and not _is_prose(parts, shape)


def _has_question(cells: Sequence[str], shape: Shape) -> bool:
    return len(cells) == shape.width and bool(_QUESTION.match(cells[shape.question].strip()))


def _is_prose(parts: list[str], shape: Shape) -> bool:
    """A comma in a sentence has a space after it, or is in a number. One between cells is not."""
    spaced = not shape.padded and any(part.startswith(" ") for part in parts[1:])
    return spaced or (shape.delimiter == "," and bool(_THOUSANDS.search("\n".join(parts))))
