"""HiTab (Cheng et al. 2022): statistical tables with headers in several levels."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from .items import Answer, Item, Page, guess_type, text_of

TABLES = "hitab_tables.json"
"""The file beside the questions that has their tables, by id."""
_SCALES = {"thousand": 3, "million": 6, "billion": 9}


def hitab_items(records: list[Any], tables: Mapping[str, Any]) -> Iterator[Item]:
    for record in records:
        page = hitab_page(tables[record["table_id"]])
        passage, answer = page.text(), tuple(map(_spelled, record["answer"]))
        yield Item(
            id=record["id"],
            passage_id=record["table_id"],
            passage=passage,
            question=text_of(record, "question").strip(),
            answers=tuple(dict.fromkeys(_forms(answer, record, passage))),
            answer_type=guess_type(answer),
            tag=" ".join(record["aggregation"]),
            metric="forms",
            derivation=" ".join(record["answer_formulas"]),
            page=page,
        )


def hitab_page(table: Mapping[str, Any]) -> Page:
    """A merged cell has its text once, at its top left, as when a table is copied."""
    return Page((table["title"],), tuple(map(tuple, table["texts"])))


def _spelled(value: object) -> str:
    return f"{Decimal(str(value)).normalize():f}" if isinstance(value, int | float) else str(value)


def _forms(answer: Answer, record: Mapping[str, Any], passage: str) -> Iterator[Answer]:
    """The gold is a fraction where a percentage is asked for, and ignores the table's scale."""
    if guess_type(answer) != "number":
        yield answer
        return
    value, question = Decimal(answer[0]), record["question"]
    if "/" in record["answer_formulas"][0] and {"div"} & set(record["aggregation"]):
        if re.search(r"(?i)per ?cent|%|proportion|share|\brate\b", question):
            yield (f"{100 * value:.2f}",)
        yield from ((f"{value:.2f}",), answer) if abs(value) >= 1 else (answer, (f"{value:.3g}",))
        return
    yield answer
    for word, power in _SCALES.items():
        if word in passage and word not in question:
            yield (f"{value.scaleb(power):f}",)
