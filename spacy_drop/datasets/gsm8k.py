"""GSM8K (Cobbe et al. 2021): word problems, with workings such as `<<48/2=24>>`."""

import re
from collections.abc import Iterator
from typing import Any

from ..text.sentences import find_sentences
from .items import Item, text_of

_ASKING = re.compile(r", (?=(?:how|what|calculate|find)\b)")
_MOST_STEPS = 5
"""Longer workings share a tag."""


def gsm8k_items(records: list[Any]) -> Iterator[Item]:
    """The last sentence is the question, or the last clause where there is only one sentence."""
    for number, record in enumerate(records, start=1):
        problem = text_of(record, "question").strip()
        workings, mark, answer = text_of(record, "answer").rpartition("####")
        if not mark or not problem:
            raise KeyError("passage")
        last = find_sentences(problem)[-1].start
        if not last and (clause := _ASKING.search(problem)):
            last = clause.end()
        steps = workings.count("<<")
        yield Item(
            id=str(number),
            passage_id=str(number),
            passage=problem[:last].strip() or problem,
            question=problem[last:],
            answers=((answer.strip().replace(",", ""),),),
            answer_type="number",
            tag=f"steps: {steps}" if steps < _MOST_STEPS else f"steps: {_MOST_STEPS} or more",
            metric="forms",
            derivation=workings.strip(),
        )
