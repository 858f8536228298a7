"""Find how far an earlier run got, from its output alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..outputs import taken
from .results import Result
from .rows import Row
from .writers import Writer, rounded_json


@dataclass(frozen=True)
class Finished:
    """A row that is whole in the output."""

    row: Row
    results: Result
    end: int
    """The offset of the byte after it."""


def could_have_begun(path: Path, writer: Writer) -> bool:
    if not path.exists():
        return True
    with path.open("rb") as file:
        return _continues_with(file, writer.header())


def finished_rows(path: Path, rows: Iterable[Row], writer: Writer) -> Iterator[Finished]:
    """The rows that `path` already has. Raises ValueError if it holds anything else.

    A last row that was cut short is left out, to be written again.
    """
    if not path.exists():
        return
    with path.open("rb") as file:
        if not _continues_with(file, writer.header()):
            raise not_ours(path, "its columns differ")
        for row in rows:
            differs = f"it differs at {row.place} of the input"
            if not (
                _continues_with(file, writer.lead(row))
                or _continues_with(file, writer.lead(row, rounded_json))
            ):
                raise not_ours(path, differs)
            if not (written := file.readline()).endswith(b"\n"):
                return
            try:
                results = writer.parse_results(written)
            except ValueError as error:
                raise not_ours(path, differs) from error
            yield Finished(row, results, file.tell())
        if file.read(1):
            raise not_ours(path, "it has more rows than the input")


def not_ours(path: Path, reason: str) -> ValueError:
    return taken(path, f", and is not the output of this input, model and options: {reason}")


def _continues_with(file: BinaryIO, expected: bytes) -> bool:
    """Skip `expected` if it comes next, or if the file ends part of the way through it."""
    start = file.tell()
    if expected.startswith(file.read(len(expected))):
        return True
    file.seek(start)
    return False
