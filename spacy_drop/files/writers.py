"""Write a row in two pieces: a lead that the input alone decides, then its results on one line.

Resuming rests on that split. It can check the lead byte for byte, and find the row's end.
"""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from ..records import Reasoning
from .columns import unused_name
from .rows import Row

_RESULTS = ("answer", "confidence", "declined", "program", "steps", "error")
_JSON_ONLY = ("parts", "value", "unit")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r" *[-+][$£€]?[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?%? *")


class Writer(Protocol):
    names: Mapping[str, str]
    """The name in the output of each of our columns."""

    def header(self) -> bytes: ...

    def lead(self, row: Row) -> bytes: ...

    def results(self, reasoning: Reasoning, error: str | None) -> bytes: ...

    def parse_results(self, written: bytes) -> dict[str, Any]:
        """What `results` wrote, by our own names. Raises ValueError if it wrote no such thing."""
        ...


class JsonlWriter:
    def __init__(self, columns: Sequence[str], model: str) -> None:
        self.names: Mapping[str, str] = _names(columns, (*_RESULTS, *_JSON_ONLY))
        self._model = model

    def header(self) -> bytes:
        return b""

    def lead(self, row: Row) -> bytes:
        fields = {**row.fields, self.names["fingerprint"]: _fingerprint(row, self._model)}
        return _encoded(_json(fields).removesuffix("}") + ", ")

    def results(self, reasoning: Reasoning, error: str | None) -> bytes:
        found = _results(reasoning, error)
        named = {self.names[name]: found[name] for name in (*_RESULTS, *_JSON_ONLY)}
        return _encoded(_json(named).removeprefix("{") + "\n")

    def parse_results(self, written: bytes) -> dict[str, Any]:
        found = json.loads(b"{" + written)
        return dict(zip((*_RESULTS, *_JSON_ONLY), found.values(), strict=True))


class TableWriter:
    def __init__(self, columns: Sequence[str], model: str, delimiter: str) -> None:
        self.names: Mapping[str, str] = _names(columns, _RESULTS)
        self._columns, self._model, self._delimiter = columns, model, delimiter

    def header(self) -> bytes:
        return _encoded(self._line([*self._columns, *self.names.values()]))

    def lead(self, row: Row) -> bytes:
        cells = [*map(row.fields.get, self._columns), _fingerprint(row, self._model)]
        return _encoded(self._line(cells).removesuffix("\r\n") + self._delimiter)

    def results(self, reasoning: Reasoning, error: str | None) -> bytes:
        found = _results(reasoning, error)
        found["steps"] = _steps_in_words(reasoning)
        found["confidence"] = None if error else f"{reasoning.confidence:.4f}"
        return _encoded(self._line(" ".join((found[name] or "").split()) for name in _RESULTS))

    def parse_results(self, written: bytes) -> dict[str, Any]:
        try:
            cells = next(csv.reader([written.decode()], delimiter=self._delimiter))
        except csv.Error as error:
            raise ValueError(str(error)) from error
        return dict(zip(_RESULTS, cells, strict=True))

    def _line(self, values: Iterable[object]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._delimiter).writerow(map(_cell, values))
        return line.getvalue()


def _names(columns: Sequence[str], results: Sequence[str]) -> dict[str, str]:
    return {name: unused_name(name, columns) for name in ("fingerprint", *results)}


def _fingerprint(row: Row, model: str) -> str:
    """What the user's columns cannot show: which of them were read, and by which model."""
    asked = json.dumps([model, row.passage, row.question]).encode()
    return f"q{hashlib.sha256(asked).hexdigest()[:8]}"  # with a letter, so never read as a number


def _results(reasoning: Reasoning, error: str | None) -> dict[str, Any]:
    return {
        **reasoning.to_dict(),
        "answer": ", ".join(reasoning.parts) or None,
        "confidence": None if error else reasoning.confidence,
        "error": error,
    }


def _steps_in_words(reasoning: Reasoning) -> str:
    steps = []
    for number, step in enumerate(reasoning.steps, start=1):
        evidence = "".join(f" [{item.text}]" for item in step.evidence)
        steps.append(f"{number}. {step.operation} = {step.result}{evidence}")
    return "; ".join(steps)


def _cell(value: object) -> str:
    """Text that a spreadsheet shows, and does not run."""
    text = value if isinstance(value, str) else "" if value is None else _json(value)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _encoded(text: str) -> bytes:
    # JSON input can hold half of a surrogate pair, which UTF-8 cannot.
    return text.encode(errors="backslashreplace")
