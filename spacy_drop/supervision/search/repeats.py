"""A document often gives one figure twice, in a table and in the text. Either is a right pick."""

from collections.abc import Sequence

from ...examples import Grounding, Pick
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from ...programs.forms import stated
from ...programs.leaves import mentions_for
from ...programs.values import Moment, Quantity

_DISTINCTIVE_DIGITS = 3
"""With fewer, equal values are too often an accident."""


def with_repeats(mentions: Sequence[Extent], problem: Problem) -> tuple[Extent, ...]:
    """Mentions of one value, and then its other mentions."""
    first = mentions[0]
    if not isinstance(first, NumberMention) or first.kind != "amount":
        return tuple(mentions)
    if len(first.value.normalize().as_tuple().digits) < _DISTINCTIVE_DIGITS:
        return tuple(mentions)
    repeats = (
        other
        for other in problem.numbers
        if (other.value, other.kind) == (first.value, first.kind)
        and (other.unit == "%") == (first.unit == "%")
    )
    return tuple(dict.fromkeys((*mentions, *repeats)))


def read_off(places: tuple[Extent, ...], problem: Problem) -> list[Grounding]:
    """The ways to an answer that stands in the text: as a span, and as its number or date."""
    span = Grounding("span", (Pick((places,)),))
    value = span.replay(problem).value
    meant = value and stated(value)
    if not isinstance(meant, Quantity | Moment):
        return [span]
    leaf = "number" if isinstance(meant, Quantity) else "date"
    mentions = [m for m in mentions_for(leaf, problem) if any(map(m.overlaps, places))]
    alike = [m for m in mentions if m.of(problem.text) == meant.sources[0].of(problem.text)]
    return [Grounding(leaf, (Pick((with_repeats(alike, problem),)),)), span]
