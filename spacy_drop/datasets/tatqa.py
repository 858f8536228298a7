"""TAT-QA (Zhu et al. 2021): a table of an annual report, and paragraphs from around it."""

from collections.abc import Iterator
from typing import Any

from .items import AnswerType, Item, Page, filled, text_of

_TYPES: dict[str, AnswerType] = {"span": "span", "multi-span": "spans"}


def tatqa_items(records: list[Any]) -> Iterator[Item]:
    """The files do not say where the table stood, so it comes first."""
    for record in records:
        paragraphs = sorted(record["paragraphs"], key=lambda paragraph: paragraph["order"])
        rows = tuple(map(tuple, record["table"]["table"]))
        page = Page((), rows, tuple(text_of(paragraph, "text") for paragraph in paragraphs))
        passage = page.text()
        for asked in record["questions"]:
            answer = asked["answer"]
            yield Item(
                id=asked["uid"],
                passage_id=record["table"]["uid"],
                passage=passage,
                question=text_of(asked, "question").strip(),
                answers=(filled(answer if isinstance(answer, list) else [answer]) or ("",),),
                answer_type=_TYPES.get(asked["answer_type"], "number"),
                tag=asked["answer_type"],
                metric="tatqa",
                scale=asked["scale"],
                derivation=asked.get("derivation") or "",
                page=page,
            )
