"""Read JSON Lines, and JSON documents laid out as DROP, SQuAD or a list of rows."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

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
    for number, value in enumerate(_questions(data), start=1):
        fields, problem = _fields(value)
        yield Record(number, fields, problem, unit="question")


def _fields(value: object) -> tuple[dict[str, Any], str | None]:
    if isinstance(value, dict):
        return value, None
    return {UNPARSED: value}, "The row is not a JSON object."


def _questions(data: object) -> Iterator[object]:
    if isinstance(data, dict) and isinstance(data.get("data"), list):
        data = data["data"]
    if isinstance(data, list):
        for article in data:
            for paragraph in _children(article, "paragraphs"):
                yield from _children(paragraph, "qas")
    elif isinstance(data, dict) and any(isinstance(entry, dict) for entry in data.values()):
        for passage_id, entry in data.items():
            named = {"passage_id": passage_id, **entry} if isinstance(entry, dict) else entry
            yield from _children(named, "qa_pairs")
    else:
        raise ValueError(_LAYOUTS)


def _children(parent: object, key: str) -> list[object]:
    """The entries under `key`, each with its parent's fields. With no such list, the parent."""
    if not isinstance(parent, dict) or not isinstance(parent.get(key), list):
        return [parent]
    shared = {name: value for name, value in parent.items() if name != key}
    return [shared | child if isinstance(child, dict) else child for child in parent[key]]
