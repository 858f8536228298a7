"""The real tables that may be trained on, and questions made by rule on a draw of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random

from ...datasets import Page, hitab, read_items, read_json, wtq
from ...document import read_document
from ...examples import TrainingExample
from .pages import WrittenPage
from .questions import table_questions

_QUESTIONS = 5
_LONGEST, _LONGEST_PROSE = 2200, 900
"""In characters."""
_MODELS = re.compile(r"coefficient|regression|odds|\bmodel|confidence interval|standard error")


def examples(
    data: Path | None, documents: Sequence[str], passages: int, seed: int
) -> Iterator[TrainingExample]:
    """Each data set's tables, and the documents, take turns. A table is asked of in a new style."""
    rng = Random(seed)
    pools: list[Sequence[Page | str]] = [[text for text in documents if _has_table(text)]]
    if data:
        reports = _reports(data / "tatqa_train.json") + _reports(data / "finqa_train.json")
        pools += [_statistics(data), _records(data), reports]
    pools = [rng.sample(pool, len(pool)) for pool in pools if pool]
    # Documents are few, and are not to be learnt by heart.
    draws = [
        pool[turn % len(pool)] for turn in range(passages) for pool in pools if turn < 4 * len(pool)
    ]
    for page in draws[:passages]:
        passage = page if isinstance(page, str) else WrittenPage.of(_cut(page, rng), rng).passage
        yield from table_questions(passage, _QUESTIONS, rng)


def _has_table(passage: str) -> bool:
    return any(segment.cells for segment in read_document(passage).segments)


def _statistics(data: Path) -> list[Page]:
    """HiTab's, without those held out, and those of fitted models, which nobody adds up."""
    if not (data / hitab.TABLES).exists():
        return []
    tables = read_json(data / hitab.TABLES)
    train, tune = (
        {record["table_id"] for record in read_json(data / f"hitab_{split}.jsonl")}
        for split in ("train", "tune")
    )
    # The whole download has the test split's tables too, which no train question names.
    names = train if 2 * len(train) > len(tables) else tables.keys()
    held_out = [tables[name]["texts"] for name in tune]
    pages = [
        hitab.hitab_page(tables[name])
        for name in sorted(names)
        if tables[name]["texts"] not in held_out
    ]
    return [p for p in pages if len(text := p.text()) < _LONGEST and not _MODELS.search(text)]


def _records(data: Path) -> list[Page]:
    tables = read_json(data / wtq.TABLES).values() if (data / wtq.TABLES).exists() else ()
    return [Page((), tuple(map(tuple, rows))) for rows in tables]


def _reports(path: Path) -> list[Page]:
    items = read_items(path) if path.exists() else ()
    return list(dict.fromkeys(item.page for item in items if item.page))


def _cut(page: Page, rng: Random) -> Page:
    """With only the prose next to its table, and of a bare list of records only the first."""
    if not page.before and not page.after:
        width = len(page.text()) // len(page.rows)
        return replace(page, rows=page.rows[: max(5, rng.randint(500, _LONGEST) // width)])

    def nearest(texts: Sequence[str]) -> tuple[str, ...]:
        lengths = accumulate(map(len, texts))
        return tuple(texts[: sum(length < _LONGEST_PROSE for length in lengths)])

    return replace(page, before=nearest(page.before[::-1])[::-1], after=nearest(page.after))
