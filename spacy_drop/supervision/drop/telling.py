"""Labels "Which happened first, A or B?" by where the passage tells of each."""

from collections.abc import Iterator

from ...examples import Grounding, Pick
from ...mentions import Extent
from ...problems.problem import Problem
from .affinity import affinity_of, term

_MIN_NEARNESS = 0.4
_EVENT_WORDS = 6
"""How far an event's words may stand from the one at its centre."""


def told_groundings(
    problem: Problem, direction: str, first: Extent, second: Extent, winner: int
) -> Iterator[Grounding]:
    """`direction` is "earlier" or "later". Nothing, if the telling disagrees with the answer."""
    one, other = _place(problem, first, second), _place(problem, second, first)
    if not one or not other or one.overlaps(other):
        return
    if ((one.start < other.start) == (direction == "earlier")) == (winner == 0):
        picks = (Pick(((one,),)), Pick(((other,),)))
        yield Grounding(f"told_{direction}(things, things)", picks)


def _place(problem: Problem, option: Extent, rival: Extent) -> Extent | None:
    """The first stretch of the passage where the option's words stand closest together."""
    affinity = affinity_of(problem)
    terms = affinity.terms(option)
    own = terms - affinity.terms(rival)
    words = [
        w for w in affinity.content_words(problem.passage) if term(w.of(problem.text)) in terms
    ]
    nearness = {
        word: round(affinity.of(word, terms), 2)
        for word in words
        if term(word.of(problem.text)) in own
    }
    if max(nearness.values(), default=0.0) < _MIN_NEARNESS:
        return None
    centre = max(nearness, key=nearness.__getitem__)
    beside = [
        word
        for word in words
        if problem.sentence_of(word) == problem.sentence_of(centre)
        and affinity.distance(word, centre) <= _EVENT_WORDS
    ]
    return Extent(beside[0].start, beside[-1].end)
