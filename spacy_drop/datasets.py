"""Read questions with their gold answers from DROP, SQuAD or JSON Lines files."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from .inputs import open_bytes, parse_json

AnswerType = Literal["number", "span", "spans", "date", "none"]
Answer = tuple[str, ...]

_LAYOUTS = (
    "DROP JSON ({id: {passage, qa_pairs}}), SQuAD JSON ({data: [...]}) "
    "or a .jsonl file of {id, passage, question, answers}"
)
SPAN_SEPARATOR = " | "
_PLAIN_NUMBER = re.compile(r"-?\d*\.?\d+")
_SUBTRACTION = re.compile(r"how many (?:more|fewer|less)\b", re.IGNORECASE)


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


def read_items(path: Path | str) -> list[Item]:
    """Every question in a DROP, SQuAD or JSON Lines file, which may be gzipped."""
    path = Path(path)
    data = read_json(path)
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


def is_subtraction(item: Item) -> bool:
    """Whether the question is in the subtraction set of the reasoning-templates paper."""
    return item.answer_type == "number" and bool(_SUBTRACTION.match(item.question.lstrip()))


def _is_jsonl(path: Path) -> bool:
    return path.name.removesuffix(".gz").endswith(".jsonl")


def _parse(text: str, origin: str) -> Any:
    try:
        return parse_json(text)
    except ValueError as error:
        raise ValueError(f"{origin} is not valid JSON: {error}") from error


def _items(data: Any, path: Path) -> Iterable[Item]:
    if _is_jsonl(path):
        return map(_line_item, data)
    if not isinstance(data, dict):
        raise TypeError(f"its top level is a {type(data).__name__}")
    return _squad_items(data) if isinstance(data.get("data"), list) else _drop_items(data)


def _drop_items(data: dict[str, Any]) -> Iterator[Item]:
    for passage_id, entry in data.items():
        for record in entry["qa_pairs"]:
            given = [record["answer"], *(record.get("validated_answers") or ())]
            typed = [(answer, kind) for answer, kind in map(drop_answer, given) if answer]
            # A question with only blank answers still counts, as one that nobody gets right.
            typed = typed or [(("",), "span")]
            yield Item(
                id=record["query_id"],
                passage_id=passage_id,
                passage=_text(entry, "passage"),
                question=_text(record, "question"),
                answers=tuple(answer for answer, _ in typed),
                answer_type=typed[0][1],
                tag=_tag(record),
            )


def drop_answer(answer: dict[str, Any]) -> tuple[Answer, AnswerType]:
    """A number wins over spans, and spans over a date, as in the official script."""
    if number := _filled([answer.get("number")]):
        return number, "number"
    if spans := _filled(answer.get("spans") or []):
        return spans, "span" if len(spans) == 1 else "spans"
    date = answer.get("date") or {}
    parts = _filled([date.get(part) for part in ("day", "month", "year")])
    return _filled([" ".join(parts)]), "date"


def _squad_items(data: dict[str, Any]) -> Iterator[Item]:
    for article in data["data"]:
        for index, paragraph in enumerate(article["paragraphs"]):
            for record in paragraph["qas"]:
                texts = _filled([answer["text"] for answer in record["answers"]])
                yield Item(
                    id=record["id"],
                    passage_id=f"{article['title']}#{index}",
                    passage=_text(paragraph, "context"),
                    question=_text(record, "question"),
                    answers=tuple((text,) for text in texts),
                    answer_type="span" if texts else "none",
                    tag=_tag(record),
                )


def _line_item(record: dict[str, Any]) -> Item:
    answers = tuple(tuple(form.split(SPAN_SEPARATOR)) for form in _filled(record["answers"]))
    return Item(
        id=str(record["id"]),
        passage_id=str(record["id"]),
        passage=_text(record, "passage"),
        question=_text(record, "question"),
        answers=answers,
        answer_type=_guess_type(answers[0]) if answers else "none",
        tag=_tag(record),
    )


def _guess_type(answer: Answer) -> AnswerType:
    if len(answer) > 1:
        return "spans"
    return "number" if _PLAIN_NUMBER.fullmatch(answer[0]) else "span"


def _filled(values: object) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise TypeError(f"answers must be in a list, not {values!r}")
    return tuple(str(value) for value in values if value is not None and str(value).strip())


def _text(record: dict[str, Any], field: str) -> str:
    value = record[field]
    if not isinstance(value, str):
        raise TypeError(f"{field!r} must be a string, not {value!r}")
    return value


def _tag(record: dict[str, Any]) -> str | None:
    return record.get("type") or record.get("kind")
