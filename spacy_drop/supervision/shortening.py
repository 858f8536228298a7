"""Cuts a lesson's passage down to its evidence and its hardest distractors, to train faster."""

import random
from collections.abc import Iterator
from itertools import pairwise

from ..mentions import Extent
from ..programs.lessons import Grounding, Lesson, SpanPick
from ..text.case import Case, read_case
from ..text.periods import named_periods, told_periods
from .affinity import affinity_of, term
from .plays import plays_of, same_plays

BUDGET = 480
"""Characters to fill with distractors. Evidence is kept even past it."""
_TRUSTED = -1.0


def shortened(lesson: Lesson, rng: random.Random) -> str:
    """Some sentences of the passage, in order; all of them if the evidence could be anywhere."""
    case = read_case(lesson.question, lesson.passage)
    sentences = case.sentences[:-1]
    trusted = [g for g in lesson.groundings if g.weight >= _TRUSTED][:3]
    evidence = [extent for grounding in trusted for extent in _evidence(grounding, case)]
    keep = {i for i, s in enumerate(sentences) if any(s.overlaps(e) for e in evidence)}
    if plays_of(case).plays and named_periods(case.asked):
        keep |= _naming_periods(case)
    wanted = affinity_of(case).terms(case.question)
    shared = [
        len(wanted & {term(w.of(case.text)) for w in case.words if sentence.holds(w)})
        for sentence in sentences
    ]
    order = sorted(range(len(sentences)), key=lambda i: -shared[i] - 1.5 * rng.random())
    keep.update(order[:2])
    for index in order:
        if sum(sentences[i].end - sentences[i].start for i in keep) >= BUDGET:
            break
        keep.add(index)
    short = " ".join(sentences[index].of(case.text) for index in sorted(keep))
    return short if same_plays(lesson, short) else lesson.passage


def _naming_periods(case: Case) -> set[int]:
    """The sentences that move a report on to another quarter, by naming it or ending a half."""
    changes = [b for a, b in pairwise(told_periods(case)) if a.quarters != b.quarters]
    opening = {case.sentence_of(period) for period in changes}
    unnamed = {i for i in opening if not named_periods(case.sentences[i].of(case.text))}
    return opening | {index - 1 for index in unnamed if index}


def _evidence(grounding: Grounding, case: Case) -> Iterator[Extent]:
    yield from grounding.evidence(case)
    if any(isinstance(p, SpanPick) and not (p.groups or p.pool) for p in grounding.picks):
        yield case.passage
