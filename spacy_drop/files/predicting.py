"""Answer every row of a file into another."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from ..outputs import real_file
from .answering import Answerer, answer_rows
from .columns import Columns
from .drop_predictions import DropPredictions, check_ids
from .reading import ENCODING, Dialect, InputFormat, dialect_of, read_rows
from .rows import Row
from .running import Job, Report, Summary, format_of, run
from .workbooks import RowsWorkbook, check_fits
from .writers import JsonlWriter, Layout, TableWriter, Writer

OutputFormat = Literal["jsonl", "csv", "tsv", "xlsx", "drop"]

_FORMATS: dict[str, OutputFormat] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".json": "drop",
}
_FIRST_COLUMNS = ("answer", "confidence", "declined", "program", "steps", "error")
"""Those of a table in version 0.1."""
_TABLE_COLUMNS = ("answer", "value", "unit", *_FIRST_COLUMNS[1:])
_JSON_COLUMNS = (
    *_FIRST_COLUMNS,
    "parts",
    "value",
    "unit",
    "kind",
    "date",
    "formula",
    "alternatives",
)


def predict_file(
    source: Path,
    output: Path,
    load: Callable[[], Answerer],
    *,
    model: str = "",
    model_files: Iterable[Path] = (),
    columns: Columns | None = None,
    input_format: InputFormat | None = None,
    output_format: OutputFormat | None = None,
    encoding: str = ENCODING,
    overwrite: bool = False,
    progress: bool = False,
) -> Summary:
    """Write each row of `source` to `output` with its answer.

    `model` names what `load` loads, so that one model never continues another's output.
    """
    output_format = output_format or format_of(output, _FORMATS)
    if not real_file(source).exists():
        raise ValueError(f"There is no file {source}.")
    columns = columns or Columns()
    rows = partial(read_rows, source, columns=columns, format=input_format, encoding=encoding)
    total, names = _survey(source, rows())
    writers: list[Writer] = [JsonlWriter(Layout(names, _JSON_COLUMNS, model))]
    report: Report | None = None
    notes = []
    if output_format == "drop":
        report, notes = DropPredictions(), check_ids(rows())
    elif output_format == "xlsx":
        check_fits(total, len(names) + len(_TABLE_COLUMNS))
        report = RowsWorkbook(Layout(names, _TABLE_COLUMNS, model))
    elif output_format != "jsonl":
        dialect = dialect_of(source, columns, input_format, encoding)
        writers = _table_writers(output_format, names, model, dialect)
    job = Job([source, *model_files], rows, total, answer_rows, writers, report)
    summary = run(job, output, load, overwrite=overwrite, progress=progress)
    if output_format == "drop":
        summary.notes += [f"Confidences, steps and errors are in {summary.details}.", *notes]
    elif summary.answer_column != "answer":
        summary.notes.append(f"The input has an answer column, so ours is {summary.answer_column}.")
    return summary


def _survey(source: Path, rows: Iterator[Row]) -> tuple[int, list[str]]:
    """The number of rows, and every column that any of them has."""
    total, usable, first = 0, False, None
    names: dict[str, None] = {}
    for row in rows:
        total, usable, first = total + 1, usable or not row.error, first or row
        names |= dict.fromkeys(row.fields)
    if first is None:
        raise ValueError(f"{source} has no rows.")
    if not usable:
        raise ValueError(f"No row of {source} can be answered. At {first.place}: {first.error}")
    return total, list(names)


def _table_writers(format: str, names: list[str], model: str, dialect: Dialect) -> list[Writer]:
    usual = "\t" if format == "tsv" else ","
    delimiter = (format == "csv" and dialect.delimiter) or usual
    return [
        TableWriter(Layout(names, _TABLE_COLUMNS, model), delimiter, dialect.bom),
        TableWriter(Layout(names, _FIRST_COLUMNS, model), usual),
    ]
