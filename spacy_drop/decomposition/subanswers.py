"""From the spans that a reader gives for a subquestion to the numbers or dates in them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..mentions import DateMention, Extent, NumberMention
from ..problems.problem import Problem
from ..programs.leaves import value_of
from ..programs.values import Value
from ..text.scan import scan
from ..text.units import asked_unit

Spans = Sequence[tuple[float, Extent | None]]
"""Spans of the passage with their chances, best first. None is "no answer"."""
Picks = list[tuple[float, Value | None]]
Mention = NumberMention | DateMention

_CLAUSE_BREAK = re.compile(r"[,;] |\b(?:and|but|while|whereas|against|than|compared|to)\b")
_CUE_ODDS = 8.0
"""How much likelier a mention is for each sign that it is the one asked for. Not tuned."""


def picks(
    spans: Spans, reads: str, question: str, others: Sequence[str], problem: Problem
) -> Picks:
    """The values in the spans, by chance. `others` are the rest of the subquestions.

    The paper takes a span's first number. Here its mentions share its chance, and most goes to
    one in the unit asked for, beside the words that set this subquestion apart.
    """
    own = _words(question) - set.intersection(*map(_words, others or [""]))
    chances: dict[Value | None, float] = defaultdict(float)
    for chance, span in spans:
        inside = _mentions(span, reads, problem) if span else []
        if len(inside) < 2:
            chances[value_of(reads, inside, problem)] += chance
            continue
        odds = [_CUE_ODDS ** _cues(mention, inside, question, own, problem) for mention in inside]
        for mention, share in zip(inside, odds, strict=True):
            chances[value_of(reads, [mention], problem)] += chance * share / sum(odds)
    return [(chance, value) for value, chance in chances.items()]


def _mentions(span: Extent, reads: str, problem: Problem) -> Sequence[Mention]:
    if reads == "date":
        return [mention for mention in problem.dates if mention.overlaps(span)]
    inside = [mention for mention in problem.numbers if mention.overlaps(span)]
    return [mention for mention in inside if mention.kind == "amount"] or inside


def _cues(
    mention: Mention, rivals: Sequence[Mention], question: str, own: set[str], problem: Problem
) -> int:
    cues = int(bool(own & _words(_clause(mention, rivals, problem))))
    if isinstance(mention, NumberMention):
        cues += mention.unit is not None and mention.unit == asked_unit(question)
        # The 18 of "aged 18 or over" says who is counted.
        cues -= 2 * any(mention.value == given.value for given in scan(question).numbers)
    return cues


def _clause(mention: Mention, rivals: Sequence[Mention], problem: Problem) -> str:
    """The words of a mention's sentence that are its own, and no rival's."""
    sentence = problem.sentences[problem.sentence_of(mention)]
    start, end = sentence.start, sentence.end
    for rival in rivals:
        if rival.end <= mention.start:
            start = max(start, _border(rival, mention, problem.text))
        elif rival.start >= mention.end:
            end = min(end, _border(mention, rival, problem.text))
    return problem.text[start:end]


def _border(earlier: Extent, later: Extent, text: str) -> int:
    breaks = [found.start() for found in _CLAUSE_BREAK.finditer(text, earlier.end, later.start)]
    return breaks[-1] if breaks else later.start


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - {"the", "a", "an"}
