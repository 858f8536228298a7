"""WikiTableQuestions (Pasupat and Liang 2015): tables of records, with answers only."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from .items import Item, Page, guess_type

TABLES = "wtq_tables.json"
"""The file beside the questions that has their tables, by context."""
HEADER = "id\tutterance\tcontext\ttargetValue"
_ESCAPES = {"n": " ", "p": "|", "\\": "\\"}


def wtq_items(text: str, tables: Mapping[str, Any]) -> Iterator[Item]:
    pages = {context: Page((), tuple(map(tuple, rows))) for context, rows in tables.items()}
    passages = {context: page.text() for context, page in pages.items()}
    for line in filter(str.strip, text.split("\n")[1:]):
        name, question, context, target = line.rstrip("\r").split("\t")
        answer = tuple(map(_unescaped, target.split("|")))
        yield Item(
            id=name,
            passage_id=context,
            passage=passages[context],
            question=_unescaped(question).strip(),
            answers=(answer,),
            answer_type=guess_type(answer),
            metric="forms",
            page=pages[context],
        )


def _unescaped(text: str) -> str:
    return re.sub(r"\\([np\\])", lambda escape: _ESCAPES[escape[1]], text)
