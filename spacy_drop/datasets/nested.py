"""The layouts of DROP (Dua et al. 2019) and SQuAD 1.1 and 2.0 (Rajpurkar et al. 2016, 2018)."""

from collections.abc import Iterator
from typing import Any

from .items import Answer, AnswerType, Item, filled, tag_of, text_of


def nested_questions(data: dict[str, Any] | list[Any]) -> Iterator[tuple[int, Any]]:
    """Each question with its parents' fields, after the place of its paragraph in its article.

    An entry that has no children of the expected kind is given as it is.
    """
    if isinstance(data, list) or _is_squad(data):
        for article in data if isinstance(data, list) else data["data"]:
            for place, paragraph in enumerate(_children(article, "paragraphs")):
                yield from ((place, row) for row in _children(paragraph, "qas"))
        return
    for passage_id, entry in data.items():
        named = {"passage_id": passage_id, **entry} if isinstance(entry, dict) else entry
        yield from ((0, row) for row in _children(named, "qa_pairs"))


def nested_items(data: dict[str, Any]) -> Iterator[Item]:
    for place, row in nested_questions(data):
        yield _squad_item(row, place) if _is_squad(data) else _drop_item(row)


def _is_squad(data: dict[str, Any]) -> bool:
    return isinstance(data.get("data"), list)


def _children(parent: object, key: str) -> list[object]:
    if not isinstance(parent, dict) or not isinstance(parent.get(key), list):
        return [parent]
    shared = {name: value for name, value in parent.items() if name != key}
    return [shared | child if isinstance(child, dict) else child for child in parent[key]]


def _squad_item(row: dict[str, Any], place: int) -> Item:
    texts = filled([answer["text"] for answer in row["answers"]])
    return Item(
        id=row["id"],
        passage_id=f"{row['title']}#{place}",
        passage=text_of(row, "context"),
        question=text_of(row, "question"),
        answers=tuple((text,) for text in texts),
        answer_type="span" if texts else "none",
        tag=tag_of(row),
    )


def _drop_item(row: dict[str, Any]) -> Item:
    if not row.keys() & {"question", "answer"}:
        raise KeyError("qa_pairs")
    given = [row["answer"], *(row.get("validated_answers") or ())]
    typed = [(answer, kind) for answer, kind in map(drop_answer, given) if answer]
    # A question with only blank answers still counts, as one that nobody gets right.
    typed = typed or [(("",), "span")]
    return Item(
        id=row["query_id"],
        passage_id=row["passage_id"],
        passage=text_of(row, "passage"),
        question=text_of(row, "question"),
        answers=tuple(answer for answer, _ in typed),
        answer_type=typed[0][1],
        tag=tag_of(row),
    )


def drop_answer(answer: dict[str, Any]) -> tuple[Answer, AnswerType]:
    """A number wins over spans, and spans over a date, as in the official script."""
    if number := filled([answer.get("number")]):
        return number, "number"
    if spans := filled(answer.get("spans") or []):
        return spans, "span" if len(spans) == 1 else "spans"
    date = answer.get("date") or {}
    parts = filled([date.get(part) for part in ("day", "month", "year")])
    return filled([" ".join(parts)]), "date"
