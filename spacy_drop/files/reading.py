"""Open a user's file, and hand it to the reader for its format."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TextIO

from .columns import Columns
from .json_records import read_document, read_lines
from .rows import Record, Row, as_row
from .tables import read_table

InputFormat = Literal["json", "jsonl", "csv", "tsv"]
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
}


def read_rows(
    path: Path | str,
    *,
    columns: Columns | None = None,
    format: InputFormat | None = None,
    encoding: str = ENCODING,
) -> Iterator[Row]:
    """The rows of a DROP, SQuAD, JSONL, CSV or TSV file, which may be gzipped, in order.

    A bad row comes with its `error` set. A file that cannot be read raises ValueError or OSError.
    """
    path, columns = Path(path), columns or Columns()
    format = format or _format_of(path)
    try:
        with _open(path, encoding) as file:
            for record in _records(file, format, columns):
                yield as_row(record, columns)
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
            "encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from error
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"Cannot read {path}. {error}") from error


def _format_of(path: Path) -> InputFormat:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise ValueError(
            f"{path} is not named .json, .jsonl, .csv or .tsv. Save it as one of those, "
            "or give --input-format."
        )
    return _FORMATS[suffix]


def _open(path: Path, encoding: str) -> TextIO:
    try:
        if path.suffix.lower() == ".gz":
            return gzip.open(path, "rt", encoding=encoding, newline="")
        return path.open(encoding=encoding, newline="")
    except LookupError as error:
        raise ValueError(f"There is no encoding {encoding!r}. Check --encoding.") from error


def _records(file: TextIO, format: InputFormat, columns: Columns) -> Iterator[Record]:
    if format == "json":
        return read_document(file.read())
    return read_lines(file) if format == "jsonl" else read_table(file, columns)
