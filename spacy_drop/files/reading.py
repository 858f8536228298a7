"""Open a user's file, and hand it to the reader for its format."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TextIO

from ..inputs import open_bytes
from .columns import Columns
from .json_records import read_document, read_lines
from .rows import MAX_ROW, Record, Row, as_row
from .sheets import read_workbook
from .tables import delimiter_of, read_table

InputFormat = Literal["json", "jsonl", "csv", "tsv", "xlsx"]
ENCODING = "utf-8-sig"
"""UTF-8, with or without a byte-order mark."""

_FORMATS: dict[str, InputFormat] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".txt": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}


@dataclass(frozen=True)
class Dialect:
    """How to write a table so that the program that saved the input opens it properly."""

    delimiter: str | None
    bom: bool


def read_rows(
    path: Path | str,
    *,
    columns: Columns | None = None,
    format: InputFormat | None = None,
    encoding: str = ENCODING,
) -> Iterator[Row]:
    """The rows of a DROP, SQuAD, JSONL, CSV, TSV or Excel file, which may be gzipped, in order.

    A bad row comes with its `error` set. A file that cannot be read raises ValueError or OSError.
    """
    path, columns = Path(path), columns or Columns()
    format = format or _format_of(path)
    try:
        for record in _records(path, format, columns, encoding):
            yield as_row(record, columns)
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
            "encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from error
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"Cannot read {path}. {error}") from error


def dialect_of(path: Path, columns: Columns, format: InputFormat | None, encoding: str) -> Dialect:
    """That of a file which `read_rows` can read."""
    format = format or _format_of(path)
    if format not in ("csv", "tsv"):
        return Dialect(None, bom=format == "xlsx")
    with open_bytes(path) as data, _opened(path, encoding) as file:
        marked, delimiter = data.read(3) == codecs.BOM_UTF8, delimiter_of(_lines(file), columns)
    # Another encoding shows a program that does not assume UTF-8, and so needs the mark.
    bom = marked or not codecs.lookup(encoding).name.startswith("utf-8")
    return Dialect(None if (format, delimiter) == ("tsv", "\t") else delimiter, bom)


def _format_of(path: Path) -> InputFormat:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise ValueError(
            f"{path} is not named .json, .jsonl, .csv, .tsv or .xlsx. Save it as one of those, "
            "or give --input-format."
        )
    return _FORMATS[suffix]


def _records(path: Path, format: InputFormat, columns: Columns, encoding: str) -> Iterator[Record]:
    if format == "xlsx":
        with open_bytes(path, whole=True) as data:
            yield from read_workbook(data.read(), columns)
        return
    with _opened(path, encoding, whole=format == "json") as file:
        if format == "json":
            yield from read_document(file.read())
        elif format == "jsonl":
            yield from read_lines(_lines(file))
        else:
            yield from read_table(_lines(file), columns)


@contextmanager
def _opened(path: Path, encoding: str, *, whole: bool = False) -> Iterator[TextIO]:
    with open_bytes(path, whole=whole) as data:
        try:
            file = io.TextIOWrapper(data, encoding, newline="")
        except LookupError as error:
            raise ValueError(f"There is no encoding {encoding!r}. Check --encoding.") from error
        yield file


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_ROW + 1), ""), start=1):
        if len(line) > MAX_ROW:
            raise ValueError(f"Line {number} has more than {MAX_ROW:,} characters. Shorten it.")
        yield line
