"""Our own layout: a line for each question, with the accepted forms of its answer."""

from typing import Any

from .items import Item, filled, guess_type, tag_of, text_of

SPAN_SEPARATOR = " | "


def line_item(record: dict[str, Any]) -> Item:
    answers = tuple(tuple(form.split(SPAN_SEPARATOR)) for form in filled(record["answers"]))
    return Item(
        id=str(record["id"]),
        passage_id=str(record["id"]),
        passage=text_of(record, "passage"),
        question=text_of(record, "question"),
        answers=answers,
        answer_type=guess_type(answers[0]) if answers else "none",
        tag=tag_of(record),
        metric="forms",
    )
