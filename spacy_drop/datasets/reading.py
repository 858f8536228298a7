"""Reads a data file, and tells its data set by its layout."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..inputs import open_bytes, parse_json
from . import hitab, wtq
from .finqa import finqa_items
from .gsm8k import gsm8k_items
from .items import Item
from .lines import line_item
from .nested import nested_items
from .tatqa import tatqa_items

_LAYOUTS = (
    "DROP JSON ({id: {passage, qa_pairs}}), SQuAD JSON ({data: [...]}), a file of TAT-QA, FinQA, "
    "HiTab, WikiTableQuestions or GSM8K as published, "
    "or a .jsonl file of {id, passage, question, answers}"
)
_LISTS: dict[tuple[str, ...], Callable[[list[Any]], Iterable[Item]]] = {
    ("passage",): lambda records: map(line_item, records),
    ("table", "paragraphs"): tatqa_items,
    ("table", "pre_text"): finqa_items,
    ("question", "answer"): gsm8k_items,
}
"""The readers of lists of records, by the fields that mark the first record."""


def read_items(path: Path | str) -> list[Item]:
    """Every question in a data file, which may be gzipped."""
    path = Path(path)
    data = read_text(path) if ".tsv" in path.suffixes else read_json(path)
    try:
        return list(_items(data, path))
    except KeyError as error:
        raise ValueError(f"{path} lacks the field {error}. Expected {_LAYOUTS}.") from error
    except (TypeError, AttributeError) as error:
        raise ValueError(f"{path} has the wrong layout: {error}. Expected {_LAYOUTS}.") from error


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, which may be gzipped."""
    try:
        with open_bytes(path, whole=True) as file:
            return file.read().decode("utf-8-sig")
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise ValueError(f"Cannot read {path}: {error}") from error


def read_json(path: Path) -> Any:
    """The contents of a JSON file, or a list of those of a `.jsonl` file's lines."""
    text = read_text(path)
    if not _is_jsonl(path):
        return _parse(text, str(path))
    # Not `splitlines`, which also breaks at characters that JSON allows inside a string.
    lines = enumerate(text.split("\n"), start=1)
    return [_parse(line, f"Line {n} of {path}") for n, line in lines if line.strip()]


def _is_jsonl(path: Path) -> bool:
    return path.name.removesuffix(".gz").endswith(".jsonl")


def _parse(text: str, origin: str) -> Any:
    try:
        return parse_json(text)
    except ValueError as error:
        raise ValueError(f"{origin} is not valid JSON: {error}") from error


def _items(data: Any, path: Path) -> Iterable[Item]:
    if isinstance(data, str) and data.startswith(wtq.HEADER):
        return wtq.wtq_items(data, read_json(path.with_name(wtq.TABLES)))
    if isinstance(data, dict):
        return nested_items(data)
    if isinstance(data, list) and data and isinstance(data[0], dict):
        if "answer_formulas" in data[0]:
            return hitab.hitab_items(data, read_json(path.with_name(hitab.TABLES)))
        for fields, reader in _LISTS.items():
            if data[0].keys() >= set(fields):
                return reader(data)
    if _is_jsonl(path):
        return map(line_item, data)
    raise TypeError(f"its top level is a {type(data).__name__}")
