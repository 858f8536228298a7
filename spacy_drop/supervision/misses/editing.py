"""Edits an example's passage or question, and keeps track of where its picks go."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from ...datasets import Page
from ...document import Cell
from ...examples import Grounding, Pick, TrainingExample
from ...mentions import Extent
from ...problems.problem import shifted
from ...programs.trees import LEAVES
from ..tabular.pages import WrittenPage

Grid = list[list[Cell | None]]
_RULES = r"(?:[-=+|:─│┌┬┐└┴┘ ]{3,}|</?table>)"


@dataclass(frozen=True)
class Edit:
    """`old` is in the passage as given, a line break and the question."""

    old: Extent
    new: str
    inside: Callable[[Extent], Extent | None] = lambda _: None
    """Where in `new` something within `old` goes."""


def given(example: TrainingExample, extent: Extent) -> Extent:
    """The place in the text as given of something in the problem's."""
    return TrainingExample.as_given(replace(example, groundings=(), reading=(extent,))).reading[0]


def edited(
    example: TrainingExample, edits: Iterable[Edit], *, lost: Sequence[Extent] | None = None
) -> TrainingExample:
    """With `lost`, it declines: the leaves that picked those, or deleted words, find nothing."""
    ordered, text = (
        sorted(edits, key=lambda e: e.old.start),
        f"{example.passage}\n{example.question}",
    )
    gone = [given(example, extent) for extent in lost or ()]

    def growth(offset: int) -> int:
        before = (edit for edit in ordered if edit.old.end <= offset)
        return sum(len(edit.new) - (edit.old.end - edit.old.start) for edit in before)

    def move(extent: Extent) -> Extent | None:
        for edit in ordered:
            if edit.old.overlaps(extent) and not (edit.new and extent.holds(edit.old)):
                place = edit.inside(extent)
                return place and shifted(place, edit.old.start + growth(edit.old.start))
        return Extent(extent.start + growth(extent.start), extent.end + growth(extent.end))

    for edit in ordered[::-1]:
        text = f"{text[: edit.old.start]}{edit.new}{text[edit.old.end :]}"
    own, cut = example.as_given(), len(example.passage) + growth(len(example.passage))
    if lost is not None:
        declined = _declined(own.groundings[0], lambda at: at in gone or not move(at))
        own = replace(own, groundings=(declined,), reading=(), condition=None)
        own = replace(own, slots=()) if declined.program == "unanswerable" else own
    own = replace(own.moved(move), passage=text[:cut], question=text[cut + 1 :]).located()
    return replace(own, groundings=tuple(map(_in_order, own.groundings)))


def _declined(grounding: Grounding, is_lost: Callable[[Extent], bool]) -> Grounding:
    picks = []
    for leaf, pick in zip(grounding.tree.leaves, grounding.picks, strict=True):
        missing = any(map(is_lost, pick.chosen + pick.anchors))
        if missing and (LEAVES[leaf].is_list or leaf == "holder"):
            return Grounding("unanswerable", ())
        picks.append(Pick() if missing else pick)
    return Grounding(grounding.program, tuple(picks))


def _in_order(grounding: Grounding) -> Grounding:
    def ordered(pick: Pick) -> Pick:
        order = sorted(
            range(len(pick.groups)), key=lambda n: (pick.anchors or pick.chosen)[n].start
        )
        anchors = tuple(pick.anchors[n] for n in order if pick.anchors)
        return replace(pick, groups=tuple(pick.groups[n] for n in order), anchors=anchors)

    return replace(grounding, picks=tuple(map(ordered, grounding.picks)))


def replacing(example: TrainingExample, words: str, new: str, *, passage: bool) -> list[Edit]:
    """Each use of the words in the question, and perhaps in the passage, in its own letter case."""
    text, start = f"{example.passage}\n{example.question}", 0 if passage else len(example.passage)
    uses = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.I).finditer(text, start)
    return [Edit(Extent(*use.span()), new.lower() if use[0].islower() else new) for use in uses]


def deleting(example: TrainingExample, segment: Extent) -> Edit:
    """A sentence with the space after it, or a whole line with its marker."""
    at, passage = given(example, segment), example.passage
    before = re.search(r"(?m)^[\W\d]{0,6}\Z", passage[: at.start].rpartition("\n")[2])
    after = re.compile(r"\*{0,2}(?:(\n|\Z)| *)").match(passage, at.end)
    assert after
    if before and after[1] is not None:
        blank = passage[: at.start - len(before[0])].endswith("\n\n")
        blank = blank and passage.startswith("\n", after.end())
        return Edit(Extent(at.start - len(before[0]), after.end() + blank), "")
    ends_line = after[1] is not None
    return Edit(Extent(at.start - ends_line, at.end if ends_line else after.end()), "")


def grid_of(example: TrainingExample, table: int) -> Grid:
    rows = [
        s.cells for s in example.problem.document.segments if s.cells and s.cells[0].table == table
    ]
    width = 1 + max(cell.column for row in rows for cell in row)
    return [[{cell.column: cell for cell in row}.get(c) for c in range(width)] for row in rows]


def rewriting(example: TrainingExample, old: Grid, new: Grid, rng: Random) -> Edit:
    """A table with other rows or columns, in a random style."""
    document, passage = example.problem.document, example.passage
    places = {cell: document.original(cell) for row in old for cell in row if cell}
    first, *_, last = places.values()
    opening = re.search(rf"(?m)^(?:{_RULES}\n)*.*\Z", passage[: first.start])
    closing = re.compile(rf"(?m).*(?:\n{_RULES}$)*").match(passage, last.end)
    assert opening and closing
    rows = tuple(tuple(cell.of(document.text) if cell else "" for cell in row) for row in new)
    page = WrittenPage.of(Page((), rows), rng)
    moves = [
        (places[cell], at)
        for row, written in zip(new, page.cells, strict=True)
        for cell, at in zip(row, written, strict=True)
        if cell
    ]

    def inside(extent: Extent) -> Extent | None:
        kept = (shifted(extent, to.start - at.start) for at, to in moves if at.holds(extent))
        return next(kept, None)

    return Edit(Extent(opening.start(), closing.end()), page.passage, inside)
