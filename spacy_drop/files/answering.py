"""Answer rows in batches, so that one row's failure spoils no other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..records import Reasoning
from .rows import Row

Answerer = Callable[[Sequence[tuple[str, str]]], Iterable[Reasoning]]
"""Gives the reasoning for each (passage, question), in order."""

_BATCH = 16
"""Also the most answers that a kill can cost."""


def answer_rows(rows: Iterator[Row], answer: Answerer) -> Iterator[tuple[Row, Reasoning]]:
    """Each row in order, with its reasoning. That of a row with an error is empty."""
    while batch := list(islice(rows, _BATCH)):
        answered = iter(_answered([row for row in batch if not row.error], answer))
        for row in batch:
            yield (row, Reasoning()) if row.error else next(answered)


def _answered(rows: list[Row], answer: Answerer) -> list[tuple[Row, Reasoning]]:
    if not rows:
        return []
    try:
        return list(zip(rows, answer([(row.passage, row.question) for row in rows]), strict=True))
    except (OSError, MemoryError):
        raise  # No fault of the row, which a later run should try again.
    except Exception as error:
        if len(rows) == 1:
            reason = f"Answering failed with {type(error).__name__}: {error}"
            return [(replace(rows[0], error=reason), Reasoning())]
    return [one for row in rows for one in _answered([row], answer)]
