"""Pools the candidates' chances by answer, and describes the winner for calibration."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..metrics.drop import normalise
from .candidates import Candidate
from .decomposed import decomposition_in

_EDGE = 1e-3
_JOINS = re.compile(r",? and |, ")
_FOR_LISTS = 5
"""A list is shown in place of the span that joins its members, unless that much less likely."""


@dataclass(frozen=True)
class Pooled:
    """An answer or a decline: its total chance, and the likeliest way to it."""

    chance: float
    best: Candidate


@dataclass(frozen=True)
class Verdict:
    answers: list[Pooled]
    """Best first."""
    decline: Pooled | None
    templates: Mapping[str, float]

    def features(self) -> dict[str, float]:
        """What the confidence in the best answer is a logistic function of."""
        first, *others = self.answers
        template = first.best["template"]
        return {
            "bias": 1.0,
            "chance": _logit(first.chance),
            "runner_up": others[0].chance if others else 0.0,
            "template": _logit(self.templates.get(template, 0.0)),
            "decline": self.decline.chance if self.decline else 0.0,
            "words": math.log(sum(len(part.split()) for part in first.best["parts"]) or 1),
            f"is_{template.partition('(')[0]}": 1.0,
        }


def weigh(results: Mapping[str, Any], decomposed_weight: float) -> Verdict:
    """`results` is a Doc's record. The subquestions get `decomposed_weight` of their template."""
    templates, decomposed = results["template"]["chances"], results["decomposed"]
    if (decomposition := decomposition_in(results)) and decomposition.overrides and decomposed:
        certain = dict.fromkeys(decomposition.programs, 1.0)
        return _pooled([(1.0, candidate) for candidate in decomposed], certain)
    direct = _direct(results, {c["template"] for c in decomposed}, decomposed_weight)
    return _pooled([*((decomposed_weight, c) for c in decomposed), *direct], templates)


def could_change(
    results: Mapping[str, Any], decomposed_weight: float, decline_above: float
) -> bool:
    """Whether any answers to the unread subquestions would give another answer, or a decline."""
    templates, programs = results["template"]["chances"], results["decomposition"]["programs"]
    movable = decomposed_weight * sum(templates.get(program, 0.0) for program in programs)
    # What the answers keep however the subquestions turn out.
    kept = _pooled(_direct(results, programs, decomposed_weight), templates)
    decline = kept.decline.chance if kept.decline else 0.0
    if not movable or decline > decline_above:
        return False
    first, second, *_ = [*(answer.chance for answer in kept.answers), 0.0, 0.0]
    return first - second <= movable or decline + movable > decline_above


def _direct(
    results: Mapping[str, Any], decomposed: Collection[str], decomposed_weight: float
) -> list[tuple[float, Candidate]]:
    return [
        (1 - decomposed_weight if candidate["template"] in decomposed else 1.0, candidate)
        for candidate in (*results["spans"], *results["program"]["candidates"])
    ]


def _pooled(weighted: Iterable[tuple[float, Candidate]], templates: Mapping[str, float]) -> Verdict:
    groups: dict[frozenset[str], list[Pooled]] = {}
    for weight, candidate in weighted:
        if chance := weight * templates.get(candidate["template"], 0.0) * candidate["confidence"]:
            groups.setdefault(_key(candidate), []).append(Pooled(chance, candidate))
    pooled = {
        key: Pooled(sum(way.chance for way in ways), max(ways, key=_preference).best)
        for key, ways in groups.items()
    }
    decline = pooled.pop(frozenset(), None)
    return Verdict(sorted(pooled.values(), key=lambda answer: -answer.chance), decline, templates)


def _preference(way: Pooled) -> float:
    return way.chance * (_FOR_LISTS if len(way.best["parts"]) > 1 else 1)


def confidence(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    score = sum(value * weights.get(name, 0.0) for name, value in features.items())
    return 1 / (1 + math.exp(-score))


def _key(candidate: Candidate) -> frozenset[str]:
    # The DROP normalisation drops a minus sign, so numbers stand as they are.
    parts = candidate["parts"]
    if candidate["value"]:
        return frozenset(parts)
    return frozenset(normalise(member) for part in parts for member in _JOINS.split(part))


def _logit(chance: float) -> float:
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))
