"""Finds where a gold answer stands in the text."""

import re

from ...mentions import Extent
from ...problems.problem import Problem
from ...text.clean import clean
from ...text.words import STOP_WORDS, stem

MIN_OVERLAP = 0.66
"""The word F1 from which a span stands for an answer that the text does not spell out."""
_WORD = re.compile(r"\w+")


def occurrences(answer: str, problem: Problem) -> tuple[Extent, ...]:
    """Every place shown that spells the answer or, if there is none, those that come closest."""
    answer = clean(answer).text.strip(" .,;")
    if not answer:
        return ()
    pattern = rf"(?<![^\W_])(?<!\d[.,]){re.escape(answer)}(?![^\W_])(?![.,]\d)"
    found = (Extent(*m.span()) for m in re.finditer(pattern, problem.text, re.IGNORECASE))
    exact = tuple(at for at in found if problem.shows(at) and problem.shows(_last_of(at)))
    return exact or _closest(answer, problem)


def _last_of(extent: Extent) -> Extent:
    return Extent(extent.end - 1, extent.end)


def overlap(first: str, second: str) -> float:
    """The F1 between the stems of two phrases."""
    a, b = _stems(first), _stems(second)
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0.0


def _stems(text: str) -> set[str]:
    words = _WORD.findall(text.lower())
    return {stem(word) for word in [w for w in words if w not in STOP_WORDS] or words}


def _closest(answer: str, problem: Problem) -> tuple[Extent, ...]:
    wanted = _stems(answer)
    reach = 2 * len(answer) + 10
    hits = [word for word in problem.words if stem(word.of(problem.text)) in wanted]
    scored = {
        (extent := Extent(first.start, last.end)): overlap(extent.of(problem.text), answer)
        for i, first in enumerate(hits)
        for last in hits[i:]
        if last.end - first.start <= reach
        and problem.sentence_of(first) == problem.sentence_of(last)
    }
    best = max(scored.values(), default=0.0)
    return tuple(extent for extent, score in scored.items() if score == best >= MIN_OVERLAP)
