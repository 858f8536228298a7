"""Rewrites an example's text, and carries its offsets and mention indices along."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..mentions import Extent
from ..programs.trees import parse
from ..examples import Grounding, TrainingExample, MentionPick, Pick, SpanPick
from ..problems.problem import Problem, read_problem

Change = tuple[Extent, str | Extent]
"""Some of a problem's text, and what takes its place: new words, or another part of the text."""


class _Lost(Exception):
    """Something that the example points at is not in the new text."""


@dataclass(frozen=True)
class _Piece:
    old: Extent
    new: Extent


def spliced(example: TrainingExample, changes: Iterable[Change]) -> TrainingExample | None:
    """The example on the changed text, or None if the scanner then loses one of its picks."""
    old = read_problem(example.question, example.passage)
    text, pieces = _rewritten(old.text, changes)
    try:
        start = _moved(old.question, pieces).start
        question, passage = text[start:], text[: start - 1]
        new = read_problem(question, passage)
        if new.text != text:
            return None
        return TrainingExample(
            question,
            passage,
            tuple(_grounding(grounding, old, new, pieces) for grounding in example.groundings),
            tuple(slot and _moved(slot, pieces) for slot in example.slots),
            _all_moved(example.pointers, pieces),
            _all_moved(example.reading, pieces),
        )
    except _Lost:
        return None


def _rewritten(text: str, changes: Iterable[Change]) -> tuple[str, list[_Piece]]:
    parts: list[tuple[Extent, str]] = []
    at = 0
    for place, new in sorted(changes, key=lambda change: change[0].start):
        parts.append((Extent(at, place.start), text[at : place.start]))
        parts.append((place, new) if isinstance(new, str) else (new, new.of(text)))
        at = place.end
    parts.append((Extent(at, len(text)), text[at:]))
    pieces, length = [], 0
    for source, words in parts:
        if words:
            pieces.append(_Piece(source, Extent(length, length + len(words))))
        length += len(words)
    return "".join(words for _, words in parts), pieces


def _moved(extent: Extent, pieces: Sequence[_Piece]) -> Extent:
    """The least extent that covers all that this one became."""
    touched = [piece for piece in pieces if piece.old.overlaps(extent)]
    if not touched:
        raise _Lost
    return Extent(
        min(piece.new.start + max(extent.start - piece.old.start, 0) for piece in touched),
        max(piece.new.end - max(piece.old.end - extent.end, 0) for piece in touched),
    )


def _all_moved(extents: Sequence[Extent], pieces: Sequence[_Piece]) -> tuple[Extent, ...]:
    return tuple(_moved(extent, pieces) for extent in extents)


def _grounding(
    grounding: Grounding, old: Problem, new: Problem, pieces: Sequence[_Piece]
) -> Grounding:
    picks: list[Pick] = []
    for leaf, pick in zip(parse(grounding.program).leaves, grounding.picks, strict=True):
        if isinstance(pick, MentionPick):
            before, after = (c.dates if leaf.startswith("date") else c.numbers for c in (old, new))
            chosen, pool, free = (
                _found(_all_moved([before[index] for index in indices], pieces), after)
                for indices in (pick.chosen, pick.pool, pick.free)
            )
            picks.append(MentionPick(chosen, pool, pick.drawn, free))
        else:
            groups = tuple(_all_moved(group, pieces) for group in pick.groups)
            words, anchors = _all_moved(pick.pool, pieces), _all_moved(pick.anchors, pieces)
            picks.append(SpanPick(groups, words, pick.drawn, anchors))
    return replace(grounding, picks=tuple(picks))


def _found(extents: Sequence[Extent], mentions: Sequence[Extent]) -> tuple[int, ...]:
    indices = {Extent(mention.start, mention.end): i for i, mention in enumerate(mentions)}
    if not all(extent in indices for extent in extents):
        raise _Lost
    return tuple(sorted(indices[extent] for extent in extents))
