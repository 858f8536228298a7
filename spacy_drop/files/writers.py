"""Write a row in two pieces: a lead that the input alone decides, then its results on one line.

Resuming rests on that split. It can check the lead byte for byte, and find the row's end.
"""

import csv
import hashlib
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import simplejson

from .columns import unused_name
from .results import Result, steps_in_words
from .rows import Row

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r" *[-+][$£€]?[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?%? *")

ToJson = Callable[[object], str]


def exact_json(value: object) -> str:
    """Decimals keep every digit. NaN and Infinity, which are not JSON, become null."""
    text: str = simplejson.dumps(value, ensure_ascii=False, ignore_nan=True, default=str)
    return text


def rounded_json(value: object) -> str:
    """As version 0.1 wrote users' numbers, so that its output can be recognised."""
    return json.dumps(value, ensure_ascii=False, default=lambda v: json.loads(exact_json(v)))


@dataclass(frozen=True)
class Layout:
    """The columns of an output: the input's, then ours."""

    given: Sequence[str]
    added: Sequence[str]
    model: str

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The name in the output of each of our columns."""
        return {name: unused_name(name, self.given) for name in ("fingerprint", *self.added)}

    def fingerprint(self, row: Row) -> str:
        """What the user's columns cannot show: which of them were read, and by which model."""
        asked = json.dumps([self.model, row.passage, row.question]).encode()
        return f"q{hashlib.sha256(asked).hexdigest()[:8]}"  # with a letter, so not a number


class Writer(Protocol):
    layout: Layout

    def header(self) -> bytes: ...

    def lead(self, row: Row, to_json: ToJson = exact_json) -> bytes: ...

    def results(self, result: Result) -> bytes: ...

    def parse_results(self, written: bytes) -> Result:
        """What `results` wrote, by our own names. Raises ValueError if it wrote no such thing."""
        ...


@dataclass
class JsonlWriter:
    layout: Layout

    def header(self) -> bytes:
        return b""

    def lead(self, row: Row, to_json: ToJson = exact_json) -> bytes:
        fields = {**row.fields, self.layout.names["fingerprint"]: self.layout.fingerprint(row)}
        return _encoded(to_json(fields).removesuffix("}") + ", ")

    def results(self, result: Result) -> bytes:
        named = {self.layout.names[name]: result[name] for name in self.layout.added}
        return _encoded(exact_json(named).removeprefix("{") + "\n")

    def parse_results(self, written: bytes) -> Result:
        found: dict[str, Any] = json.loads(b"{" + written)
        if not {self.layout.names["answer"], self.layout.names["error"]} <= found.keys():
            raise ValueError("The row has no results.")
        return {name: found.get(self.layout.names[name]) for name in self.layout.added}


@dataclass
class TableWriter:
    layout: Layout
    delimiter: str
    bom: bool = False
    """Without a byte-order mark, Excel takes UTF-8 for the local code page."""

    def header(self) -> bytes:
        names = [*self.layout.given, *self.layout.names.values()]
        return _encoded("\ufeff" * self.bom + self._line(names))

    def lead(self, row: Row, to_json: ToJson = exact_json) -> bytes:
        cells = [as_text(row.fields.get(name), to_json) for name in self.layout.given]
        line = self._line([*cells, self.layout.fingerprint(row)])
        return _encoded(line.removesuffix("\r\n") + self.delimiter)

    def results(self, result: Result) -> bytes:
        shown = result | {
            "steps": steps_in_words(result["steps"]),
            "confidence": None if result["error"] else f"{result['confidence']:.4f}",
        }
        cells = (" ".join(as_text(shown[name]).split()) for name in self.layout.added)
        return _encoded(self._line(cells))

    def parse_results(self, written: bytes) -> Result:
        try:
            cells = next(csv.reader([written.decode()], delimiter=self.delimiter))
        except csv.Error as error:
            raise ValueError(str(error)) from error
        return dict(zip(self.layout.added, cells, strict=True))

    def _line(self, cells: Iterable[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.delimiter).writerow(map(_inert, cells))
        return line.getvalue()


def as_text(value: object, to_json: ToJson = exact_json) -> str:
    text = value if isinstance(value, str) else to_json(value).strip('"')  # a date comes quoted
    return "" if text == "null" and not isinstance(value, str) else text


def _inert(text: str) -> str:
    """Text that a spreadsheet shows, and does not run."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def _encoded(text: str) -> bytes:
    # JSON input can hold half of a surrogate pair, which UTF-8 cannot.
    return text.encode(errors="backslashreplace")
