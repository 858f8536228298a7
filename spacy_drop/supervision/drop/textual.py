"""Searches for the programs and groundings that reach an answer in words."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ...examples import Grounding, Pick
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.operations import OPERATIONS
from ...programs.trees import parse
from ...programs.values import Option, Quantity, Undefined
from ...text.units import UNITS
from .. import cues
from ..search.spans import occurrences, overlap
from .affinity import affinity_of
from .operands import CLOSENESS, Operand, Way
from .telling import told_groundings

_SPAN_BELIEF = 2.0
_MIN_NEARNESS = 0.2 * CLOSENESS
_MARGIN = 0.6
"""How far a pair that agrees with the answer may fall behind the pair nearest the options."""
_EVENTS_COUNTED = re.compile(
    r"\b(more|fewer|less|most|least|fewest) (\w+ )?(field goals|touchdowns?|tds?|interceptions)\b"
)


def span_groundings(problem: Problem, places: tuple[Extent, ...]) -> Iterator[Grounding]:
    """For an answer of one span, when the question offers no options."""
    dated = [mention for mention in problem.dates if _same(mention, places)]
    if dated:
        yield from (Grounding("date", (Pick.of(date),), _SPAN_BELIEF) for date in dated)
    yield Grounding("span", (Pick((places,)),), _SPAN_BELIEF)
    named = cues.ranks(problem.asked)
    if named and not _EVENTS_COUNTED.search(problem.asked.lower()):
        yield from _relocated(problem, named[0], places)


def several_groundings(problem: Problem, answers: Sequence[str]) -> Iterator[Grounding]:
    groups = []
    for answer in dict.fromkeys(answers):
        places = occurrences(answer, problem)
        groups.append(tuple(at for at in places if problem.passage.holds(at)) or places)
    if all(groups):
        yield Grounding("things", (Pick(tuple(groups)),))


def option_groundings(
    problem: Problem, answer: str, options: tuple[Extent, ...]
) -> Iterator[Grounding]:
    """Compare the mentions nearest to the options, where that agrees with the answer.

    Where no dates do, the order in which the passage tells of two events may.
    """
    scores = [overlap(answer, option.of(problem.text)) for option in options]
    if scores[0] == scores[1]:
        return
    winner = scores.index(max(scores))
    first, second = options
    outside = problem.text[problem.question.start : first.start] + problem.text[second.end :]
    operands = [Operand(problem, first, second), Operand(problem, second, first)]
    named = cues.ranks(outside)
    for name in cues.directions(outside)[:1]:
        if name in ("earlier", "later"):
            dated = list(_compared(name, "date", operands, winner))
            yield from dated or told_groundings(problem, name, first, second, winner)
        elif not _EVENTS_COUNTED.search(problem.asked.lower()):
            kind = f"{named[0]}(numbers)" if re.search("longest|shortest", outside) else "number"
            if "second" not in kind and "third" not in kind:
                yield from _compared(name, kind, operands, winner)


def _compared(name: str, kind: str, operands: list[Operand], winner: int) -> Iterator[Grounding]:
    choices = [
        [w for w in operand.ways(parse(kind)) if w.weight >= _MIN_NEARNESS and _stated(w, operand)]
        for operand in operands
    ]
    pairs = [
        ((a.weight + b.weight) / 2, a, b)
        for a, b in product(*choices)
        if a.value.sources != b.value.sources and _measure(a) == _measure(b)
    ]
    best = max((weight for weight, _, _ in pairs), default=0.0)
    for weight, a, b in pairs:
        try:
            result = OPERATIONS[name](a.value, b.value)
        except Undefined:
            continue
        if weight >= best - _MARGIN and isinstance(result, Option) and result.index == winner:
            yield Grounding(f"{name}({kind}, {kind})", a.picks + b.picks, 2 * weight)


def _stated(way: Way, operand: Operand) -> bool:
    """Whether the mention is in the passage, and is not the option's own name, as "18 to 24" is."""
    source, problem = way.value.sources[0], operand.problem
    if not problem.passage.holds(source):
        return False
    labels = {m.value for m in problem.numbers if problem.question.holds(m)}
    return not isinstance(way.value, Quantity) or way.value.value not in labels


def _measure(way: Way) -> str | None:
    unit = way.value.unit if isinstance(way.value, Quantity) else None
    return unit if unit in UNITS else None


def _relocated(problem: Problem, rank: str, places: tuple[Extent, ...]) -> Iterator[Grounding]:
    affinity = affinity_of(problem)
    for way in Operand(problem, None).ways(parse(f"{rank}(numbers)")):
        mention = way.value.sources[0]
        sentence = problem.sentence_of(mention)
        beside = [at for at in places if problem.sentence_of(at) == sentence]
        if not beside or _measure(way) is None or any(at.overlaps(mention) for at in beside):
            continue
        gap = min(affinity.distance(at, mention) for at in beside)
        holder = Pick((tuple(beside),), anchors=(Extent(mention.start, mention.end),))
        weight = way.weight + 4.0 - min(gap, 12) / 4
        yield Grounding(f"relocate({rank}(numbers), holder)", (*way.picks, holder), weight)


def _same(mention: Extent, places: tuple[Extent, ...]) -> bool:
    return Extent(mention.start, mention.end) in places
