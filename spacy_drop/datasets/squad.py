"""SQuAD's layout, 1.1 and 2.0 (Rajpurkar et al. 2016, 2018)."""

from collections.abc import Iterator
from typing import Any

from .items import Item, filled, tag_of, text_of


def squad_items(data: dict[str, Any]) -> Iterator[Item]:
    for article in data["data"]:
        for index, paragraph in enumerate(article["paragraphs"]):
            for record in paragraph["qas"]:
                texts = filled([answer["text"] for answer in record["answers"]])
                yield Item(
                    id=record["id"],
                    passage_id=f"{article['title']}#{index}",
                    passage=text_of(paragraph, "context"),
                    question=text_of(record, "question"),
                    answers=tuple((text,) for text in texts),
                    answer_type="span" if texts else "none",
                    tag=tag_of(record),
                )
