"""Text with its evidence marked and numbered by step."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from operator import attrgetter

from ..mentions import Extent
from ..records import Step
from .folding import fold, folds

Marks = Mapping[Extent, Sequence[int]]
"""For each stretch, the steps that pick it, in rising order. None pick a header or a scale."""
_COLOURS = 5


def marks_of(steps: Sequence[Step]) -> Marks:
    """A step picks what it is the first to rest on, and what it singles out from more."""
    marks: dict[Extent, list[int]] = defaultdict(list)
    among: dict[Extent, int] = {}
    for number, step in enumerate(steps, 1):
        extents = {Extent(item.start, item.end) for item in step.evidence}
        for extent in extents:
            if extent not in among or len(extents) < among[extent]:
                marks[extent].append(number)
                among[extent] = len(extents)
    return marks


def badge(number: int) -> str:
    return f'<span class="drop-badge {_colour(number)}" title="Step {number}">{number}</span>'


@dataclass(frozen=True, slots=True)
class _Run(Extent):
    """A stretch inside which no mark starts or ends, since elements cannot overlap."""

    steps: tuple[int, ...]
    ending: tuple[int, ...]


class MarkedText:
    """Gives any region of a text as HTML, in time that depends only on the region."""

    def __init__(self, text: str, marks: Marks) -> None:
        self.text, self._runs = text, list(_runs(marks))

    def has_marks(self, region: Extent) -> bool:
        return next(self._within(region), None) is not None

    def html(self, region: Extent) -> str:
        pieces, at = [], region.start
        for run in self._within(region):
            start, end = max(run.start, region.start), min(run.end, region.end)
            badges = "".join(map(badge, run.ending)) if end == run.end else ""
            pieces.append(escape(self.text[at:start]))
            pieces.append(
                f'<mark class="{_classes(run)}">{escape(self.text[start:end])}{badges}</mark>'
            )
            at = end
        return "".join(pieces) + escape(self.text[at : region.end])

    def folded(self, region: Extent) -> str:
        """The same, with what is far from any mark folded away."""
        pieces, at = [], region.start
        for far in folds(self.text, region, self._within(region)):
            pieces += [self.html(Extent(at, far.start)), fold(far, self.html(far))]
            at = far.end
        return "".join(pieces) + self.html(Extent(at, region.end))

    def _within(self, region: Extent) -> Iterator[_Run]:
        at = bisect_right(self._runs, region.start, key=attrgetter("end"))
        while at < len(self._runs) and self._runs[at].start < region.end:
            yield self._runs[at]
            at += 1


def _runs(marks: Marks) -> Iterator[_Run]:
    starting: dict[int, list[Extent]] = defaultdict(list)
    for mark in marks:
        starting[mark.start].append(mark)
    active: list[Extent] = []
    for start, end in pairwise(sorted({edge for m in marks for edge in (m.start, m.end)})):
        if active := [mark for mark in (*active, *starting[start]) if mark.end > start]:
            steps = tuple(marks[mark][-1] for mark in active if marks[mark])
            ending = {number for mark in active if mark.end == end for number in marks[mark]}
            yield _Run(start, end, steps, tuple(sorted(ending)))


def _classes(run: _Run) -> str:
    if not run.steps:
        return "drop-context"
    return _colour(run.steps[-1]) + (" drop-overlap" if len(run.steps) > 1 else "")


def _colour(number: int) -> str:
    return f"drop-c{(number - 1) % _COLOURS}"
