"""A question with its gold answers, whichever data set it is from."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ..document.writing import write_table

AnswerType = Literal["number", "span", "spans", "date", "none"]
Answer = tuple[str, ...]
Metric = Literal["strict", "forms", "tatqa", "finqa"]

_PLAIN_NUMBER = re.compile(r"-?\d*\.?\d+")
_SUBTRACTION = re.compile(r"how many (?:more|fewer|less)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Page:
    """A table, with the paragraphs before and after it."""

    before: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    after: tuple[str, ...] = ()

    def text(self, style: str = "markdown") -> str:
        blocks = (*self.before, write_table(self.rows, style).text, *self.after)
        return "\n\n".join(filter(str.strip, blocks))


@dataclass(frozen=True, slots=True)
class Item:
    """One question about one passage."""

    id: str
    passage_id: str
    passage: str
    question: str
    answers: tuple[Answer, ...]
    """The main answer, then other accepted ones. Empty where declining is right."""
    answer_type: AnswerType
    tag: str | None = None
    """The file's own name for this kind of question."""
    metric: Metric = "strict"
    """How an answer is judged."""
    scale: str = ""
    """What the answer's numbers are in: thousand, million, billion or percent."""
    derivation: str = ""
    """The way to the answer, in the data set's own notation."""
    page: Page | None = None
    """What `passage` was written from, so that its table can be written in another style."""


def is_subtraction(item: Item) -> bool:
    """Whether the question is in the subtraction set of the reasoning-templates paper."""
    return item.answer_type == "number" and bool(_SUBTRACTION.match(item.question.lstrip()))


def guess_type(answer: Answer) -> AnswerType:
    if len(answer) > 1:
        return "spans"
    return "number" if _PLAIN_NUMBER.fullmatch(answer[0]) else "span"


def filled(values: object) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise TypeError(f"answers must be in a list, not {values!r}")
    return tuple(str(value) for value in values if value is not None and str(value).strip())


def text_of(record: dict[str, Any], field: str) -> str:
    value = record[field]
    if not isinstance(value, str):
        raise TypeError(f"{field!r} must be a string, not {value!r}")
    return value


def tag_of(record: dict[str, Any]) -> str | None:
    return record.get("type") or record.get("kind")
