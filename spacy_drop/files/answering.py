"""Answer questions in batches, so that a passage is read once and one failure spoils no other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ..records import Reasoning
from .results import Result, result_of
from .rows import Row

if TYPE_CHECKING:
    from spacy.language import Language

Pair = tuple[str, str]
Answerer = Callable[[Sequence[Pair]], Iterable[Reasoning]]
"""Gives the reasoning for each (passage, question), in order."""

_BATCH = 16
"""Also the most answers that a kill can cost `predict`."""


def answerer(nlp: "Language") -> Answerer:
    from .. import api
    from ..extensions import reasoning_of

    api.answered(nlp, [])  # The wrong kind of pipeline fails here, once, and not on every row.

    def answer(pairs: Sequence[Pair]) -> Iterator[Reasoning]:
        passages, questions = zip(*pairs, strict=True)
        shared = len(set(passages)) == 1
        docs = api.ask(nlp, passages[0], questions) if shared else api.answered(nlp, pairs)
        return (reasoning_of(doc) or Reasoning() for doc in docs)

    return answer


def answer_rows(rows: Iterator[Row], answer: Answerer) -> Iterator[tuple[Row, Result]]:
    """Each row in order, with its result."""
    while batch := list(islice(rows, _BATCH)):
        pairs = [(row.passage, row.question) for row in batch if not row.error]
        outcomes = iter(answer_pairs(pairs, answer))
        for row in batch:
            outcome = row.error or next(outcomes)
            yield row, result_of(f"{row.place}: {outcome}" if isinstance(outcome, str) else outcome)


def answer_pairs(pairs: Sequence[Pair], answer: Answerer) -> list[Reasoning | str]:
    """For each pair its reasoning, or why that failed. A passage's questions are asked in a row."""
    by_passage = defaultdict(list)
    for at, (passage, _) in enumerate(pairs):
        by_passage[passage].append(at)
    order = [at for places in by_passage.values() for at in places]
    outcomes: dict[int, Reasoning | str] = {}
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        outcomes.update(zip(batch, _answered([pairs[at] for at in batch], answer), strict=True))
    return [outcomes[at] for at in range(len(pairs))]


def _answered(pairs: list[Pair], answer: Answerer) -> Sequence[Reasoning | str]:
    try:
        return list(answer(pairs))
    except (OSError, MemoryError):
        raise  # No fault of the row, which a later run should try again.
    except Exception as error:
        if len(pairs) == 1:
            return [f"Answering failed with {type(error).__name__}: {error}"]
    return [outcome for pair in pairs for outcome in _answered([pair], answer)]
