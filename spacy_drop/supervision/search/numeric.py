"""Finds the programs that give a numeric answer.

Each program has a chance before the answer is known, from the question's words and its operands'
labels and places. Those that give the answer are believed only if they are together likelier than
an accident, which is the rarer the more digits the answer has.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...examples import Grounding, Pick
from ...mentions import Extent
from ...problems.problem import Problem
from .candidates import Candidates, Family
from .expressions import Expression, equivalents
from .figures import figures_of
from .idioms import CHANGE, GAP, PERCENT, RATIO, idiomatic
from .repeats import with_repeats
from .targets import Target, asks

Scored = tuple[float, Expression]
_MOST_FIGURES, _MOST_MATCHES, _MOST_KEPT = 90, 6, 3
_MARGIN = 2.5
"""How far below the best, as a log, a rival is still kept."""
_ACCIDENT, _CERTAIN = -2.5, 4.0
"""The log of the chance that no program here is meant, and the lead that ends the search."""
_DEEP_DOUBT = 1.5
"""Long programs are many, so one of them is more often right by luck."""
_DISTINCTIVE_DIGITS, _MOST_DIGITS = 3, 5
_UNCUED, _WRONG_SIGN = -3.5, -1.0
_MEAN = re.compile(r"average|\bmean\b")
_SUM = re.compile(r"total|\bsum\b|combined|together|aggregate|\band\b|includ|without|exclud")
_LESS = re.compile(rf"{CHANGE.pattern}|{GAP.pattern}|without|exclud|\bnet\b|remain|left|\bnot\b")
_OVER = re.compile(rf"{PERCENT.pattern}|{RATIO.pattern}|portion|fraction|\bshare\b|average|rate")
_TIMES = re.compile(r"value|cost|price|interest|amount|total|how m")
_ANY = re.compile("")


@dataclass(frozen=True)
class _Shape:
    family: Callable[[Candidates], Family]
    prior: float
    cues: tuple[re.Pattern[str], ...]
    scales: bool = True
    """Whether its result has its operands' scale."""


def _two(operation: str, prior: float, *cues: re.Pattern[str]) -> _Shape:
    return _Shape(lambda c: c.of_two(operation), prior, cues, operation != "percent_change")


def _three(outer: str, inner: str, first: bool, prior: float, *cues: re.Pattern[str]) -> _Shape:
    return _Shape(lambda c: c.of_three(outer, inner, first), prior, cues)


def _four(outer: str, inner: str, prior: float, *cues: re.Pattern[str]) -> _Shape:
    return _Shape(lambda c: c.of_four(outer, inner), prior, cues)


_SHALLOW = (
    _Shape(Candidates.single, -3.0, (_ANY,)),
    _two("subtract", -0.5, _LESS),
    _two("percent_change", -0.5, _LESS),
    _two("ratio", -0.7, _OVER),
    _two("add", -1.5, _SUM),
    _two("midpoint", -0.7, _MEAN),
    _two("product", -2.5, _TIMES),
    _Shape(lambda c: c.of_set(mean=False), -1.5, (_SUM,)),
    _Shape(lambda c: c.of_set(mean=True), -0.7, (_MEAN,)),
)
_DEEP = (
    _three("ratio", "add", True, -2.5, _OVER, _SUM),
    _three("ratio", "add", False, -3.5, _OVER),
    _three("ratio", "subtract", True, -3.5, _OVER, _LESS),
    _three("ratio", "subtract", False, -3.5, _OVER, _LESS),
    _three("subtract", "add", True, -4.0, _LESS),
    _three("subtract", "add", False, -4.0, _LESS),
    _three("add", "add", True, -4.5, _SUM),
    _three("ratio", "midpoint", False, -5.0, _OVER),
    _three("ratio", "product", True, -5.5, _OVER),
    _three("product", "subtract", True, -5.5, _TIMES),
    _three("product", "add", True, -5.5, _TIMES),
    _Shape(lambda c: c.of_set_and_one("ratio"), -3.5, (_OVER,)),
    _Shape(lambda c: c.of_set_and_one("ratio", set_first=False), -4.0, (_OVER,)),
    _four("subtract", "midpoint", -1.5, _MEAN, _LESS),
    _four("subtract", "ratio", -3.5, _OVER, _LESS),
    _four("subtract", "percent_change", -3.5, PERCENT, GAP),
    _four("subtract", "add", -4.0, _LESS),
    _four("subtract", "subtract", -4.5, _LESS),
    _four("subtract", "product", -5.0, _LESS),
    _four("add", "product", -4.5, _SUM),
    _four("add", "add", -5.0, _SUM),
    _four("ratio", "add", -4.5, _OVER),
    _four("ratio", "subtract", -4.5, _OVER, _LESS),
    _four("percent_change", "add", -4.5, PERCENT, CHANGE),
    _four("percent_change", "product", -5.5, PERCENT, CHANGE),
    _four("midpoint", "percent_change", -4.0, _MEAN, CHANGE),
    _four("midpoint", "ratio", -4.5, _MEAN),
    _four("midpoint", "subtract", -4.5, _MEAN),
    _four("midpoint", "add", -4.5, _MEAN),
)


def groundings_for(problem: Problem, answer: str) -> list[Grounding]:
    """The likely ways to a number, best first, or none if they may well be accidents.

    The number is in full or in its table's scale, and may be rounded. A percentage may be a
    fraction.
    """
    target = Target.of(answer)
    figures = sorted(figures_of(problem), key=lambda figure: -figure.relevance)[:_MOST_FIGURES]
    if target is None or not figures:
        return []
    candidates = Candidates(sorted(figures, key=lambda figure: figure.mention.start))
    accident = _ACCIDENT - math.log(10) * min(target.digits, _MOST_DIGITS)
    found: list[Scored] = []
    for shapes, bar in ((_SHALLOW, accident), (_DEEP, accident + _DEEP_DOUBT)):
        matches = (one for shape in shapes for one in _matches(shape, candidates, problem, target))
        found += (one for one in matches if one[0] > bar)
        if any(score > accident + _CERTAIN for score, _ in found):
            break
    return best_groundings(found, problem, target)


def best_groundings(found: Iterable[Scored], problem: Problem, target: Target) -> list[Grounding]:
    """The best of these that do give the answer, in our own operations."""
    groundings, best, kept = dict[Grounding, float](), -math.inf, 0
    for score, bare in sorted(found, key=lambda one: -one[0]):
        if score < best - _MARGIN or kept == _MOST_KEPT:
            break
        expression = idiomatic(bare, problem, target)
        values = (
            e.grounding().replay(problem).value for e in (expression or bare, _as_percent(bare))
        )
        if not any(map(target.is_met_by, values)):
            continue
        best = max(best, score)
        forms = equivalents(repeated(expression, problem), problem) if expression else []
        new = [f for f in forms if f not in groundings and f.replay(problem).value]
        groundings |= dict.fromkeys(new, score - best)
        kept += bool(new)
    return [replace(grounding, weight=weight) for grounding, weight in groundings.items()]


def repeated(node: Expression, problem: Problem, root: Expression | None = None) -> Expression:
    """Each leaf may also pick its figure where the document repeats it, but no other leaf's."""
    root = root or node
    if node.operation != "number" or not node.pick:
        return replace(node, arguments=tuple(repeated(a, problem, root) for a in node.arguments))
    (own,) = node.pick.chosen
    taken = {at for pick in root.picks for at in pick.chosen}

    def in_table(at: Extent) -> bool:
        return problem.passage.holds(at) and bool(problem.document.cell_at(at.start))

    # An equal figure in another cell has other labels, and so means something else.
    others = with_repeats((own,), problem)[1:]
    free = [at for at in others if at not in taken and not (in_table(at) and in_table(own))]
    return replace(node, pick=Pick(((own, *free),)))


def _as_percent(node: Expression) -> Expression:
    """With a share for each ratio that is, or is a term of, the result."""
    if node.operation in ("add", "subtract", "midpoint"):
        return replace(node, arguments=tuple(map(_as_percent, node.arguments)))
    return replace(node, operation="share") if node.operation == "ratio" else node


def _matches(
    shape: _Shape, candidates: Candidates, problem: Problem, target: Target
) -> Iterator[Scored]:
    prior = shape.prior + _UNCUED * sum(not asks(cue, problem) for cue in shape.cues)
    with np.errstate(all="ignore"):
        family = shape.family(candidates)
        values = family.values
        plain = target.sized(values)
        if shape.scales and not target.percent:
            # A short answer would match something in some scale, so it must be in the page's.
            for scale in candidates.scales if target.digits < _DISTINCTIVE_DIGITS else ():
                plain |= target.sized(values, scale)
            plain |= target.scaled(values) if target.digits >= _DISTINCTIVE_DIGITS else False
        places = np.flatnonzero((plain | target.sized(values, 0.01)) & np.isfinite(family.chances))
    scores = family.chances[places] + _WRONG_SIGN * (values[places] * float(target.value) < 0)
    if not (target.percent or asks(PERCENT, problem)):
        scores += _UNCUED * ~plain[places]
    for at in np.argsort(-scores, kind="stable")[:_MOST_MATCHES]:
        yield prior + float(scores[at]), family.build(int(places[at]))
