"""Carries what the network picked in a sample of a long table or list over to all its rows."""

from collections import defaultdict
from collections.abc import Sequence

from ..document import Document
from ..mentions import DateMention, Extent, NumberMention
from .problem import Problem, Sample

_NEARLY_ALL = 0.75


def completed(picked: Sequence[Extent], problem: Problem) -> Sequence[Extent]:
    """With the like of the picks in each hidden row that the picked rows stand for."""
    if not problem.samples:
        return picked
    by_line = defaultdict(list)
    for extent in picked:
        by_line[problem.line_of(extent)].append(extent)
    more: list[Extent] = []
    for sample in problem.samples:
        if chosen := [line for line in sample.shown if line in by_line]:
            model = by_line[chosen[0]]
            for line in _like(chosen, sample, problem.document):
                more += counterparts(model, problem.document.segments[line], problem)
    return sorted({*picked, *more}, key=lambda extent: extent.start)


def stand_in(hidden: Extent, problem: Problem) -> Extent:
    """The like of a mention in a row that is shown for its own."""
    line, segments = problem.line_of(hidden), problem.document.segments
    shown = next(sample.shown for sample in problem.samples if line in sample.hidden)
    likes = (like for at in shown for like in counterparts([hidden], segments[at], problem))
    return next(likes, segments[shown[0]])


def counterparts(extents: Sequence[Extent], row: Extent, problem: Problem) -> list[Extent]:
    """What stands in the same column of another row, or at the same place in another item."""
    document = problem.document
    line = document.segment_at(row.start)
    found = (_counterpart(extent, line, document) for extent in extents)
    return [extent for extent in found if extent]


def _counterpart(extent: Extent, line: int, document: Document) -> Extent | None:
    own, cell = document.segment_at(extent.start), document.cell_at(extent.start)
    if cell and cell.header:
        return extent
    home: Extent = cell or document.segments[own]
    others = (c for c in document.segments[line].cells if cell and c.column == cell.column)
    there: Extent | None = next(others, None) if cell else document.segments[line]
    if there is None or not isinstance(extent, NumberMention | DateMention):
        return there and Extent(there.start, there.end)
    peers, rivals = (
        _peers(extent, at, place, document) for at, place in ((own, home), (line, there))
    )
    # Counted from the end, since a label before the figure may hold numbers of its own.
    back = len(peers) - peers.index(extent) if extent in peers else 1
    return rivals[-back] if back <= len(rivals) else None


def _peers(
    mention: NumberMention | DateMention, line: int, place: Extent, document: Document
) -> list[Extent]:
    numbers, dates = document.mentions([line])
    if isinstance(mention, DateMention):
        return [
            d for d in dates if place.holds(d) and (d.seconds is None) == (mention.seconds is None)
        ]
    return [n for n in numbers if place.holds(n) and (n.unit == "%") == (mention.unit == "%")]


def _like(chosen: list[int], sample: Sample, document: Document) -> Sequence[int]:
    """All the hidden rows, or those with the value that sets the chosen rows apart."""
    if len(chosen) >= _NEARLY_ALL * len(sample.shown):
        return sample.hidden

    def values(line: int) -> set[tuple[int, str]]:
        return {(cell.column, cell.of(document.text)) for cell in document.segments[line].cells}

    passed_over = (values(line) for line in sample.shown if line not in chosen)
    telling = set.intersection(*map(values, chosen)).difference(*passed_over)
    telling = {(column, text) for column, text in telling if any(map(str.isalpha, text))}
    return [line for line in sample.hidden if telling and telling <= values(line)]
