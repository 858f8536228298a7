"""Answer every row of a file into another, carrying on from where an earlier run stopped."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal

from tqdm import tqdm

from . import drop_predictions
from .answering import Answerer, answer_rows
from .columns import Columns
from .reading import ENCODING, InputFormat, read_rows
from .resuming import finished_rows
from .rows import Row
from .writers import JsonlWriter, TableWriter, Writer

OutputFormat = Literal["jsonl", "csv", "tsv", "drop"]

_FORMATS: dict[str, OutputFormat] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "drop",
}
_DELIMITERS = {"csv": ",", "tsv": "\t"}


@dataclass
class Summary:
    """The whole output in figures, with what earlier runs wrote."""

    details: Path
    """The file with the steps and errors: the output itself, except in DROP's format."""
    answer_column: str
    answered: int = 0
    declined: int = 0
    failed: int = 0
    kept: int = 0
    """How many of those rows an earlier run wrote."""
    first_error: str | None = None

    def count(self, declined: str | None, error: str | None) -> None:
        if error:
            self.failed += 1
            self.first_error = self.first_error or error
        elif declined:
            self.declined += 1
        else:
            self.answered += 1


def predict_file(
    source: Path,
    output: Path,
    load: Callable[[], Answerer],
    *,
    model: str = "",
    columns: Columns | None = None,
    input_format: InputFormat | None = None,
    output_format: OutputFormat | None = None,
    encoding: str = ENCODING,
    overwrite: bool = False,
    progress: bool = False,
) -> Summary:
    """Write each row of `source` to `output` with its answer.

    `load` is slow, so it is called only once both files are checked, and only if rows are left.
    `model` names what it loads, so that one model never continues another's output.
    """
    output_format = output_format or _format_of(output)
    as_drop = output_format == "drop"
    details = drop_predictions.details_path(output) if as_drop else output
    beside = [details, drop_predictions.draft_path(output)] if as_drop else []
    _check_paths(source, [output, *beside])
    rows = partial(read_rows, source, columns=columns, format=input_format, encoding=encoding)
    total, names = _survey(source, rows())
    writer = _writer(output_format, names, model)
    finished = partial(finished_rows, details, writer=writer)
    if as_drop:
        drop_predictions.check_ids(rows())
        if not overwrite:
            drop_predictions.check_replaceable(output, finished(rows()))

    summary, end = Summary(details, writer.names["answer"]), 0
    for done in () if overwrite else finished(rows()):
        summary.count(done.results["declined"], done.results["error"])
        summary.kept, end = summary.kept + 1, done.end

    if summary.kept < total:
        output.parent.mkdir(parents=True, exist_ok=True)
        answered = answer_rows(islice(rows(), summary.kept, None), load())
        if as_drop:
            output.unlink(missing_ok=True)
        bar = tqdm(total=total, initial=summary.kept, unit="row", disable=not progress)
        with bar, _opened_at(details, end) as file:
            _append(file, b"" if end else writer.header())
            for row, reasoning in answered:
                error = row.error and f"{row.place}: {row.error}"
                _append(file, writer.lead(row) + writer.results(reasoning, error))
                summary.count(reasoning.declined, error)
                bar.update()
    if as_drop:
        drop_predictions.write_predictions(output, finished(rows()))
    return summary


def _format_of(output: Path) -> OutputFormat:
    if output.suffix.lower() not in _FORMATS:
        raise ValueError(
            f"{output} is not named .jsonl, .csv, .tsv or .json. Rename it, or give --format."
        )
    return _FORMATS[output.suffix.lower()]


def _check_paths(source: Path, targets: list[Path]) -> None:
    if not source.exists():
        raise ValueError(f"There is no file {source}.")
    for path in (source, *targets):
        if path.exists() and not path.is_file():
            raise ValueError(f"{path} must be a file, not a folder, pipe or device.")
    for target in targets:
        if target.exists() and target.samefile(source):
            raise ValueError(f"Writing {target} would overwrite the input. Choose another output.")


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


def _writer(output_format: OutputFormat, names: list[str], model: str) -> Writer:
    if output_format in _DELIMITERS:
        return TableWriter(names, model, _DELIMITERS[output_format])
    return JsonlWriter(names, model)


def _opened_at(path: Path, end: int) -> BinaryIO:
    file = path.open("r+b" if end else "wb")
    file.truncate(end)
    file.seek(end)
    return file


def _append(file: BinaryIO, data: bytes) -> None:
    if os.fstat(file.fileno()).st_size != file.tell():
        raise OSError(f"Something else is writing to {file.name}. Let it end, and run this again.")
    file.write(data)
    file.flush()
