"""Cuts an example's passage down to its evidence and its hardest distractors, to train faster."""

import random
from collections.abc import Iterator
from itertools import pairwise

from ..mentions import Extent
from ..examples import Grounding, TrainingExample, SpanPick
from ..problems.problem import Problem, read_problem
from ..problems.periods import named_periods, told_periods
from .affinity import affinity_of, term
from .plays import plays_of, same_plays

BUDGET = 480
"""Characters to fill with distractors. Evidence is kept even past it."""
_TRUSTED = -1.0


def shortened(example: TrainingExample, rng: random.Random) -> str:
    """Some sentences of the passage, in order; all of them if the evidence could be anywhere."""
    problem = read_problem(example.question, example.passage)
    sentences = problem.sentences[:-1]
    trusted = [g for g in example.groundings if g.weight >= _TRUSTED][:3]
    evidence = [extent for grounding in trusted for extent in _evidence(grounding, problem)]
    keep = {i for i, s in enumerate(sentences) if any(s.overlaps(e) for e in evidence)}
    if plays_of(problem).plays and named_periods(problem.asked):
        keep |= _naming_periods(problem)
    wanted = affinity_of(problem).terms(problem.question)
    shared = [
        len(wanted & {term(w.of(problem.text)) for w in problem.words if sentence.holds(w)})
        for sentence in sentences
    ]
    order = sorted(range(len(sentences)), key=lambda i: -shared[i] - 1.5 * rng.random())
    keep.update(order[:2])
    for index in order:
        if sum(sentences[i].end - sentences[i].start for i in keep) >= BUDGET:
            break
        keep.add(index)
    short = " ".join(sentences[index].of(problem.text) for index in sorted(keep))
    return short if same_plays(example, short) else example.passage


def _naming_periods(problem: Problem) -> set[int]:
    """The sentences that move a report on to another quarter, by naming it or ending a half."""
    changes = [b for a, b in pairwise(told_periods(problem)) if a.quarters != b.quarters]
    opening = {problem.sentence_of(period) for period in changes}
    unnamed = {i for i in opening if not named_periods(problem.sentences[i].of(problem.text))}
    return opening | {index - 1 for index in unnamed if index}


def _evidence(grounding: Grounding, problem: Problem) -> Iterator[Extent]:
    yield from grounding.evidence(problem)
    if any(isinstance(p, SpanPick) and not (p.groups or p.pool) for p in grounding.picks):
        yield problem.passage
