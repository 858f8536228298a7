"""The Excel workbooks that `predict` and `extract` write."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile, ZipFile

from ..confidence import UNSURE_BELOW, as_percent
from .results import Result, steps_in_words
from .resuming import Finished
from .writers import Layout

if TYPE_CHECKING:
    from .cells import Cells

_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384
_WIDTHS = {"document": 28, "question": 40, "answer": 22, "value": 20, "unit": 12, "page": 8}
_WIDTHS |= dict.fromkeys(("passage", "steps", "computation", "context"), 55)
_WIDTHS |= {"confidence": 13, "declined": 28, "evidence": 32, "error": 35}
_USUAL_WIDTH = 24
_LEGEND = (
    f"Amber: unsure, with less than {as_percent(UNSURE_BELOW)} confidence. Grey: no answer was "
    "found. Red: the file could not be read. The sheet Details has each answer's evidence."
)


def check_fits(rows: int, columns: int) -> None:
    if rows >= _MAX_ROWS or columns >= _MAX_COLUMNS:
        raise ValueError(f"A sheet cannot hold {rows:,} rows of {columns:,} columns. Write a .csv.")


def details_name(output: Path) -> str:
    return f"{output.name}.details.jsonl"


class _Workbook:
    details_name = staticmethod(details_name)

    def render(self, finished: Iterable[Finished]) -> bytes:
        from openpyxl import Workbook

        book, data = Workbook(write_only=True), BytesIO()
        self._fill(book, finished)
        book.save(data)
        return data.getvalue()

    def loses_nothing(self, old: bytes, new: bytes) -> bool:
        """Only if nobody has saved it since, perhaps with notes of their own."""
        try:
            return _checksums(old) == _checksums(new)
        except BadZipFile:
            return False

    def _fill(self, book: Any, finished: Iterable[Finished]) -> None:
        raise NotImplementedError


@dataclass
class RowsWorkbook(_Workbook):
    """One sheet: the input's rows, each with its answer."""

    layout: Layout

    def _fill(self, book: Any, finished: Iterable[Finished]) -> None:
        given, added = self.layout.given, self.layout.added
        cells = _sheet(book, "Answers", [*given, *(self.layout.names[n] for n in added)], set())
        for done in finished:
            result = done.results | {"steps": steps_in_words(done.results["steps"]) or None}
            own = [cells.plain(done.row.fields.get(name)) for name in given]
            cells.append([*own, *_results(cells, result, added, wrap=False)])


@dataclass
class DocumentsWorkbook(_Workbook):
    """A sheet of documents by questions, and one with a row for each answer."""

    questions: Sequence[str]
    columns: Sequence[str]

    def _fill(self, book: Any, finished: Iterable[Finished]) -> None:
        formats: set[str] = set()
        grid = _sheet(book, "Answers", ["document", *self.questions], formats, _LEGEND)
        details = _sheet(book, "Details", ["document", "question", *self.columns], formats)
        for name, answers in groupby(finished, lambda done: done.row.fields["document"]):
            line = [grid.plain(name, wrap=True)]
            for done in answers:
                line.append(_answer(grid, done.results))
                asked = [details.plain(text, wrap=True) for text in (name, done.row.question)]
                results = _results(details, done.results, self.columns, wrap=True)
                details.append([*asked, *results])
            grid.append(line)


def _sheet(
    book: Any, title: str, names: Sequence[str], formats: set[str], note: str | None = None
) -> "Cells":
    from .cells import Cells

    widths = [_WIDTHS.get(name.lower(), _USUAL_WIDTH) for name in names]
    cells = Cells(book.create_sheet(title), widths, formats)
    cells.append([cells.heading(n, None if at else note) for at, n in enumerate(names)])
    return cells


def _answer(cells: "Cells", result: Result) -> Any:
    text = "error" if result["error"] else result["answer"] or "no answer"
    return cells.marked(cells.typed(result) or cells.plain(text, wrap=True), result, note=True)


def _results(cells: "Cells", result: Result, columns: Sequence[str], *, wrap: bool) -> list[Any]:
    made = {name: cells.plain(result[name], wrap=wrap) for name in columns}
    made["answer"] = cells.marked(made["answer"], result)
    made["value"] = cells.typed(result, with_unit=False) or made["value"]
    if not result["error"]:
        # Rounded down, so that no answer is shown as certain.
        shown = min(int(1000 * result["confidence"]), 999) / 1000
        made["confidence"] = cells.plain(shown, format="0.0%")
    return list(made.values())


def _checksums(data: bytes) -> Mapping[str, int]:
    with ZipFile(BytesIO(data)) as archive:
        # That part has the time of writing.
        return {p.filename: p.CRC for p in archive.infolist() if p.filename != "docProps/core.xml"}
