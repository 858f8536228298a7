"""One question from a user's file, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..datasets import Answer
from .columns import Columns, Role
from .gold import gold_answers

UNPARSED = "unparsed"
"""The field that keeps what could not be split into columns."""
MAX_ROW = 10_000_000
"""Characters, in a file that is read a row at a time."""


@dataclass(frozen=True)
class Record:
    """A row as its format's reader gives it, before any column has a meaning."""

    line: int
    fields: Mapping[str, Any]
    error: str | None = None
    unit: Literal["line", "row", "question"] = "line"


@dataclass(frozen=True)
class Row:
    """A question, or in `error` the reason why this row has none that can be asked."""

    line: int
    """The line on which the row starts. In a JSON document, the question's number, from 1."""
    place: str
    """The same for a message: "line 7", "row 7" or "question 7"."""
    fields: Mapping[str, Any]
    """All of the user's columns, as they were."""
    passage: str = ""
    question: str = ""
    answers: tuple[Answer, ...] | None = None
    """The accepted answers, each a tuple of spans. Empty if unanswerable, None if not given."""
    id: str | None = None
    error: str | None = None


def as_row(record: Record, columns: Columns) -> Row:
    fields, place, row_id = record.fields, f"{record.unit} {record.line}", None
    try:
        row_id = _id(fields, columns)
        if record.error:
            return Row(record.line, place, fields, id=row_id, error=record.error)
        passage, question = _text(fields, columns, "passage"), _text(fields, columns, "question")
        answers = gold_answers(fields, columns.find("answer", fields))
    except ValueError as error:
        return Row(record.line, place, fields, id=row_id, error=str(error))
    return Row(record.line, place, fields, passage, question, answers, row_id)


def _id(fields: Mapping[str, Any], columns: Columns) -> str | None:
    name = columns.find("id", fields)
    return None if name is None or fields[name] is None else str(fields[name]).strip() or None


def _text(fields: Mapping[str, Any], columns: Columns, role: Role) -> str:
    name = columns.find(role, fields)
    if name is None:
        raise ValueError(columns.missing(role))
    value = fields[name]
    if not isinstance(value, str | None):
        raise ValueError(f"The {role} must be text, not {type(value).__name__}.")
    if value is None or not value.strip():
        raise ValueError(f"The {role} is empty.")
    return value
