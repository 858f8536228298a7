"""Text with its evidence marked and numbered by step."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise

from ..mentions import Extent
from ..records import Step
from .folding import folds

Marks = Mapping[Extent, Sequence[int]]
"""The numbers, in rising order, of the steps that rest on each stretch of the Doc."""
_COLOURS = 5


def marks_of(steps: Sequence[Step]) -> Marks:
    marks: dict[Extent, list[int]] = defaultdict(list)
    for number, step in enumerate(steps, 1):
        for extent in {Extent(item.start, item.end) for item in step.evidence}:
            marks[extent].append(number)
    return marks


def badge(number: int) -> str:
    return f'<span class="drop-badge {_colour(number)}" title="Step {number}">{number}</span>'


def marked(text: str, region: Extent, marks: Marks) -> str:
    """A region of the text as HTML. Elements cannot overlap, so it is cut at every mark's edge."""
    starting: dict[int, list[Extent]] = defaultdict(list)
    inside = [mark for mark in marks if mark.overlaps(region)]
    for mark in inside:
        starting[max(mark.start, region.start)].append(mark)
    folded = folds(text, region, inside)
    edges = {edge for extent in (region, *inside, *folded) for edge in (extent.start, extent.end)}
    pieces: list[str] = []
    active: list[Extent] = []
    for start, end in pairwise(sorted(e for e in edges if region.start <= e <= region.end)):
        active = [mark for mark in (*active, *starting[start]) if mark.end > start]
        words = escape(text[start:end])
        if active:
            ending = {n for m in active if min(m.end, region.end) == end for n in marks[m]}
            pieces.append(_mark(words, [marks[mark][0] for mark in active], sorted(ending)))
        elif Extent(start, end) in folded:
            summary = f"<summary>{end - start:,} characters with no evidence</summary>"
            pieces.append(f"<details>{summary}{words}</details>")
        else:
            pieces.append(words)
    return "".join(pieces)


def _mark(words: str, steps: Sequence[int], ending: Sequence[int]) -> str:
    classes = _colour(steps[-1]) + (" drop-overlap" if len(steps) > 1 else "")
    return f'<mark class="{classes}">{words}{"".join(map(badge, ending))}</mark>'


def _colour(number: int) -> str:
    return f"drop-c{(number - 1) % _COLOURS}"
