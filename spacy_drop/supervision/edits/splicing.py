"""Rewrites an example's text, and carries its offsets along."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...examples import TrainingExample
from ...mentions import Extent

Change = tuple[Extent, str | Extent]
"""Some of a problem's text, and what takes its place: new words, or another part of the text."""


@dataclass(frozen=True)
class _Piece:
    old: Extent
    new: Extent


def spliced(example: TrainingExample, changes: Iterable[Change]) -> TrainingExample | None:
    """The example on the changed text, or None if its best grounding does not survive there."""
    text, pieces = _rewritten(example.problem.text, changes)
    move = partial(_moved, pieces=pieces)
    question, best = move(example.problem.question), example.groundings[0].moved(move)
    if not question or not best:
        return None
    passage = text[: question.start - 1]
    new = replace(example.moved(move), question=text[question.start :], passage=passage)
    return new if new.problem.text == text and best.among(new.problem) else None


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


def _moved(extent: Extent, pieces: Sequence[_Piece]) -> Extent | None:
    """The least extent that covers all that this one became."""
    touched = [piece for piece in pieces if piece.old.overlaps(extent)]
    if not touched:
        return None
    return Extent(
        min(piece.new.start + max(extent.start - piece.old.start, 0) for piece in touched),
        max(piece.new.end - max(piece.old.end - extent.end, 0) for piece in touched),
    )
