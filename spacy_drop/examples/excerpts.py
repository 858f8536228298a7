"""Shows the encoder only some of an example's passage, which is several times cheaper."""

from dataclasses import dataclass, replace

import numpy as np

from ..problems.problem import Problem
from ..problems.shortlist import Shortlister
from .example import TrainingExample

_TRUSTED, _MOST_TRUSTED = -1.0, 3
_NOISE = 0.6
"""Added at random to the segments' scores, so that no two passes over an example are alike."""


@dataclass(frozen=True)
class Excerpt:
    """What the encoder is shown, and the example with picks that are that problem's mentions."""

    problem: Problem
    example: TrainingExample


def excerpt_of(example: TrainingExample, budget: int | None, seed: int) -> Excerpt | None:
    """The evidence, and its hardest distractors up to `budget` characters.

    With no budget, it is what answering would show, and the evidence. None if no grounding holds.
    """
    document = example.problem.document
    trusted = [g for g in example.groundings if g.weight >= _TRUSTED][:_MOST_TRUSTED]
    places = [*(at for g in trusted for at in g.evidence()), *example.reading[:1]]
    inside = [at for at in places if example.problem.passage.holds(at)]
    needed = {
        index
        for at in inside
        for index in range(document.segment_at(at.start), document.segment_at(at.end - 1) + 1)
    }
    shortlister = Shortlister(document)
    if (
        budget is None
        or budget >= len(document.text)
        or any(g.drawn_from_anywhere for g in trusted)
    ):
        shown = needed.union(shortlister(example.question).shown)
    else:
        scores = shortlister.index.scores(example.question)
        noise = _NOISE * np.random.default_rng(seed).random(len(scores), dtype=np.float32)
        # A table is often kept whole, so that a row's mere presence gives nothing away.
        shown = shortlister.around(needed, scores + noise, budget)
    problem = Problem.of(example.question, document, shown)
    groundings = tuple(found for g in example.groundings if (found := g.among(problem)))
    reading = tuple(filter(problem.shows, example.reading))
    shown_example = replace(example, groundings=groundings, reading=reading)
    return Excerpt(problem, shown_example) if groundings else None
