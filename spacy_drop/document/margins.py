"""A bare "Gross margin 41.2" is a percentage in some tables, and an amount of money in others."""

from collections.abc import Sequence

from spacy_drop.document.cells import read_value
from spacy_drop.document.parts import Cell

_FAR_ABOVE_PERCENTAGES = 1000


def margins(text: str, figures: Sequence[Cell], decimal_comma: bool) -> set[int]:
    """The rows of margins that stand beside a gross profit, or whole or far larger amounts."""
    labels = {cell.row: cell.row_labels[-1].of(text).lower() for cell in figures if cell.row_labels}
    rows = {row for row, label in labels.items() if label.endswith("margin")}
    if not rows:
        return rows
    read = ((cell.row, read_value(cell.of(text), 0, decimal_comma)) for cell in figures)
    numbers = [(row, number) for row, number in read if number and number.unit != "%"]
    fractional = {row for row, number in numbers if number.value % 1}
    large = any(abs(number.value) >= _FAR_ABOVE_PERCENTAGES for _, number in numbers)
    if not (large or "gross profit" in labels.values() or (fractional and fractional <= rows)):
        return set()
    return rows - {row for row, number in numbers if number.unit or abs(number.value) > 100}
