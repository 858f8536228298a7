"""The parts of a document, by their offsets in its normal form."""

from dataclasses import dataclass
from typing import Literal

from spacy_drop.mentions import Extent

SegmentKind = Literal["heading", "sentence", "item", "field", "header", "row"]


@dataclass(frozen=True, slots=True)
class Cell(Extent):
    """A table's cell that is not empty. Tables, rows and columns are counted from 0."""

    table: int
    row: int
    column: int
    header: bool = False
    total: bool = False
    """Whether its label makes its row or column a total or a subtotal."""
    row_labels: tuple[Extent, ...] = ()
    """The section row if there is one, and then the cells that name the row. Never itself."""
    column_labels: tuple[Extent, ...] = ()
    """The header cells above it, from the top."""


@dataclass(frozen=True, slots=True)
class Segment(Extent):
    """The least part of a document that can be shown or left out."""

    kind: SegmentKind
    block: int
    """Shared by the sentences of a paragraph, the items of a list and the rows of a table."""
    context: tuple[int, ...] = ()
    """The earlier segments that are needed to understand it, in order."""
    cells: tuple[Cell, ...] = ()
