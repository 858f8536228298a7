"""Writes rows as a passage, and makes an example of a question and a program on it."""

import re
from dataclasses import dataclass
from random import Random

from ...datasets import Page
from ...document.writing import STYLES, write_table
from ...examples import TrainingExample, whole_problem
from ...mentions import Extent
from ...problems.problem import shifted
from ..written import read_written

_USUAL = ("markdown",) * 4 + ("tabs", "csv")
"""Drawn more often than the other styles."""


@dataclass(frozen=True)
class WrittenPage:
    passage: str
    cells: tuple[tuple[Extent, ...], ...]
    """Where each cell is in `passage`, by row and column."""

    @classmethod
    def of(cls, page: Page, rng: Random) -> "WrittenPage":
        """In a random style, or in Markdown where that style loses a cell's row or column."""
        written = cls._styled(page, rng.choice((*STYLES, *_USUAL)))
        return written if written._is_read() else cls._styled(page, "markdown")

    @classmethod
    def _styled(cls, page: Page, style: str) -> "WrittenPage":
        table = write_table(page.rows, style)
        before = "".join(f"{text}\n\n" for text in page.before if text.strip())
        after = "".join(f"\n\n{text}" for text in page.after if text.strip())
        cells = tuple(tuple(shifted(at, len(before)) for at in row) for row in table.cells)
        return cls(f"{before}{table.text}{after}", cells)

    def _is_read(self) -> bool:
        document = whole_problem("", self.passage).document
        columns = set()
        for column, at in ((c, at) for row in self.cells for c, at in enumerate(row)):
            if at.end > at.start:
                place = document.located(at)
                if not place or not (cell := document.cell_at(place.start)):
                    return False
                columns.add((column, cell.table, cell.column))
        return len(columns) == len({at[0] for at in columns}) == len({at[1:] for at in columns})

    def ask(self, question: str, program: str, answer: str = "=") -> TrainingExample | None:
        """The program names cells as `cell_name` does."""
        program = re.sub(
            r"r(\d+)c(\d+)", lambda m: range_name(self.cells[int(m[1])][int(m[2])]), program
        )
        return ask(self.passage, question, program, answer)


def cell_name(row: int, column: int) -> str:
    return f"r{row}c{column}"


def range_name(extent: Extent) -> str:
    return f"{extent.start}_{extent.end}"


def ask(passage: str, question: str, program: str, answer: str = "=") -> TrainingExample | None:
    """As for a written example's line. None unless the program runs and gives the answer."""
    found = next(read_written(f"P it\nQ {question} | {program} | {answer}", {"it": passage}))
    return found if isinstance(found, TrainingExample) else None


def with_options(question: str, first: Extent, second: Extent) -> str:
    """Marks the two things compared. `first` stands before `second`."""
    for name, at in (("B", second), ("A", first)):
        question = f"{question[: at.start]}{{{name} {at.of(question)}}}{question[at.end :]}"
    return question
