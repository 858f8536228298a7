"""Reference subquestions, which are stored without the questions' text.

Each line has an `id` and two `subquestions`, in the order of the labelled entities. A subquestion
is a list of pieces: `[start, end]` offsets into the question, or a few words of our own.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...datasets import read_json

Piece = str | Sequence[int]


def read_references(questions: Mapping[str, str], path: Path) -> dict[str, list[str]]:
    """The subquestions by id, for those of `questions` that have any."""
    return {
        line["id"]: [spelled(pieces, questions[line["id"]]) for pieces in line["subquestions"]]
        for line in read_json(path)
        if line["id"] in questions
    }


def spelled(pieces: Sequence[Piece], question: str) -> str:
    text = " ".join(p if isinstance(p, str) else question[p[0] : p[1]] for p in pieces)
    return re.sub(r" (?=[?,])", "", " ".join(text.split()))


def word_f1(first: str, second: str) -> float:
    """Over bags of words, without case or punctuation."""
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (first, second))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
