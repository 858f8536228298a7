"""The confidence in an answer: a logistic function of how it won, and of how its evidence fits."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ..mentions import Extent
from ..nn.structure import Structure
from ..programs.trees import COMPOSED
from .candidates import Candidate, Choice
from .plausibility import signs
from .weighing import Pooled, Verdict

_EDGE = 1e-3


def features(
    verdict: Verdict, draft: Verdict | None, choice: Choice, structure: Structure
) -> dict[str, float]:
    first, *others = verdict.answers
    best = first.best
    composed = sum(way.chance for way in first.ways if way.candidate.template == COMPOSED)
    words = sum(len(part.split()) for part in best.outcome.value.parts) if best.outcome.value else 0
    return {
        "bias": 1.0,
        "chance": _logit(first.chance),
        "among_answers": _logit(first.chance / sum(one.chance for one in verdict.answers)),
        "overlapping": _logit(first.chance + _overlapping(first, others)),
        "runner_up": others[0].chance if others else 0.0,
        "template": _logit(choice.chances.get(best.template, 0.0)),
        "decline": verdict.decline.chance,
        "undeclined": math.log(max(1 - verdict.decline.chance, _EDGE)),
        "words": math.log(words or 1),
        "agreed": 2 * min(composed, first.chance - composed),
        "unmatched": _logit(choice.unmatched_chance),
        "steps": math.log(len(best.outcome.steps)),
        "drafted": _logit(draft.chance_of(best)) if draft else 0.0,
        **_support(best, structure),
        **signs(best.outcome, structure),
        f"is_{best.template.partition('(')[0]}": 1.0,
    }


def confidence(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    score = sum(value * weights.get(name, 0.0) for name, value in values.items())
    return 1 / (1 + math.exp(-score))


def _overlapping(first: Pooled, others: Sequence[Pooled]) -> float:
    """The chance of spans that differ from the first only in where they start or end."""

    def places(answer: Pooled) -> Sequence[Extent]:
        value = answer.best.outcome.value
        return value.sources if value and answer.best.template == "span" else ()

    return sum(
        other.chance
        for other in others
        if any(own.overlaps(theirs) for own in places(first) for theirs in places(other))
    )


def _support(candidate: Candidate, structure: Structure) -> dict[str, float]:
    """How much of the question's wording the evidence has beside it, and the passage at all."""
    problem, matches, value = structure.problem, structure.matches, candidate.outcome.value
    sources = [at for at in (value.sources if value else ()) if problem.passage.holds(at)]
    near = [label for at in sources for labels in structure.labels(at) for label in labels]
    near += [problem.sentences[problem.sentence_of(at)] for at in sources]
    content = matches.content[matches.passage :]
    named = np.array(
        [not problem.text[w.start].islower() for w in problem.words[matches.passage :]]
    )
    named[:1] = False
    beside, anywhere = structure.asked_in(dict.fromkeys(near)), matches.alike.any(0)
    return {
        "supported": float((beside & content).sum() / max(content.sum(), 1)),
        "absent": float((content & ~anywhere).sum() / max(content.sum(), 1)),
        "name_elsewhere": float((content & named & anywhere & ~beside).any()),
        "name_absent": float((content & named & ~anywhere).any()),
        "in_table": float(any(map(structure.cell_of, sources))),
    }


def _logit(chance: float) -> float:
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))
