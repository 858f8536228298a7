"""Chooses the stretches of a long text to fold away."""

from collections.abc import Iterable

from ..mentions import Extent

_LONG = 3000
"""Characters. Up to about a screenful is shown whole."""
_CONTEXT = 240
_SHORTEST_FOLD = 400
_LONGEST_WORD = 40


def folds(text: str, region: Extent, evidence: Iterable[Extent]) -> set[Extent]:
    """The stretches far from any evidence. With no evidence, all but the opening."""
    if region.end - region.start <= _LONG:
        return set()
    kept = sorted((item.start - _CONTEXT, item.end + _CONTEXT) for item in evidence)
    kept = kept or [(region.start, region.start + 2 * _CONTEXT)]
    found: set[Extent] = set()
    at = region.start
    for start, end in (*kept, (region.end, region.end)):
        if start - at >= _SHORTEST_FOLD:
            found.add(Extent(_word_start(text, at, region), _word_start(text, start, region)))
        at = max(at, end)
    return found


def _word_start(text: str, at: int, region: Extent) -> int:
    if at in (region.start, region.end):
        return at
    return text.find(" ", at, min(at + _LONGEST_WORD, region.end)) + 1 or at
