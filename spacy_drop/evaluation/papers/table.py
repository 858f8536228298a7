"""A table of figures, as Markdown and as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

Cell = float | None
"""None where there is no such figure."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Cell]]
    note: str

    def markdown(self) -> str:
        lines = [["", *self.columns], ["---", *("---:" for _ in self.columns)]]
        for label, cells in self.rows.items():
            lines.append([label, *("–" if cell is None else str(cell) for cell in cells)])
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return f"### {self.title}\n\n{grid}\n\n{self.note}\n"

    def figures(self) -> dict[str, dict[str, Cell]]:
        return {
            label: dict(zip(self.columns, cells, strict=True)) for label, cells in self.rows.items()
        }


def percent(values: Iterable[float]) -> Cell:
    """The mean of values from 0 to 1, if there are any."""
    listed = list(values)
    return round(100 * fmean(listed), 1) if listed else None


def save(tables: Sequence[Table], folder: Path, name: str) -> str:
    """Write both forms, and give the Markdown."""
    markdown = "\n".join(table.markdown() for table in tables)
    figures = {table.title: table.figures() for table in tables}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.md").write_text(markdown, encoding="utf8")
    (folder / f"{name}.json").write_text(json.dumps(figures, indent=2), encoding="utf8")
    return markdown
