"""Read JSON Lines, and JSON documents laid out as DROP, SQuAD or a list of rows."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from ..datasets import nested_questions
from ..inputs import parse_json
from .rows import UNPARSED, Record

_LAYOUTS = "Expected DROP ({id: {passage, qa_pairs}}), SQuAD ({data: [...]}) or a list of rows."


def read_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, start=1):
        if not (text := line.strip()):
            continue
        try:
            value = parse_json(text, Decimal)
        except ValueError as error:
            reason = error.msg if isinstance(error, json.JSONDecodeError) else error
            yield Record(number, {UNPARSED: text}, f"The line is not valid JSON: {reason}.")
        else:
            yield Record(number, *_fields(value))


def read_document(text: str) -> Iterator[Record]:
    try:
        data = parse_json(text, Decimal)
    except ValueError as error:
        raise ValueError(
            f"It is not valid JSON: {error}. If it has one row a line, give --input-format jsonl."
        ) from error
    parts = data.values() if isinstance(data, dict) else ()
    is_squad = isinstance(data, dict) and isinstance(data.get("data"), list)
    if not (isinstance(data, list) or is_squad or any(isinstance(part, dict) for part in parts)):
        raise ValueError(_LAYOUTS)
    for number, (_, value) in enumerate(nested_questions(data), start=1):
        fields, problem = _fields(value)
        yield Record(number, fields, problem, unit="question")


def _fields(value: object) -> tuple[dict[str, Any], str | None]:
    if isinstance(value, dict):
        return value, None
    return {UNPARSED: value}, "The row is not a JSON object."
