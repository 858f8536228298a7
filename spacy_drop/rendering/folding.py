"""Chooses the stretches of a long text to fold away."""

from collections.abc import Iterable, Iterator

from ..mentions import Extent

LONG = 3000
"""Characters. Up to about a screenful is shown whole."""
SHORTEST_FOLD = 400
_CONTEXT = 240
_LONGEST_WORD = 40


def fold(stretch: Extent, html: str) -> str:
    summary = f"{stretch.end - stretch.start:,} characters with no evidence"
    return f"<details><summary>{summary}</summary>{html}</details>"


def folds(text: str, region: Extent, evidence: Iterable[Extent]) -> Iterator[Extent]:
    """The stretches far from any evidence, in order. With no evidence, all but the opening."""
    if region.end - region.start <= LONG:
        return
    kept = sorted((item.start - _CONTEXT, item.end + _CONTEXT) for item in evidence)
    kept = kept or [(region.start, region.start + 2 * _CONTEXT)]
    at = region.start
    for start, end in (*kept, (region.end, region.end)):
        if start - at >= SHORTEST_FOLD:
            yield Extent(_word_start(text, at, region), _word_start(text, start, region))
        at = max(at, end)


def _word_start(text: str, at: int, region: Extent) -> int:
    if at in (region.start, region.end):
        return at
    return text.find(" ", at, min(at + _LONGEST_WORD, region.end)) + 1 or at
