"""DROP's layout (Dua et al. 2019)."""

from collections.abc import Iterator
from typing import Any

from .items import Answer, AnswerType, Item, filled, tag_of, text_of


def drop_items(data: dict[str, Any]) -> Iterator[Item]:
    for passage_id, entry in data.items():
        for record in entry["qa_pairs"]:
            given = [record["answer"], *(record.get("validated_answers") or ())]
            typed = [(answer, kind) for answer, kind in map(drop_answer, given) if answer]
            # A question with only blank answers still counts, as one that nobody gets right.
            typed = typed or [(("",), "span")]
            yield Item(
                id=record["query_id"],
                passage_id=passage_id,
                passage=text_of(entry, "passage"),
                question=text_of(record, "question"),
                answers=tuple(answer for answer, _ in typed),
                answer_type=typed[0][1],
                tag=tag_of(record),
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
