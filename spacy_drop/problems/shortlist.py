"""Chooses the segments of a long document that the encoder reads for a question."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ..document import Document
from .index import Index, Scores, wanted_terms
from .problem import Problem, Sample

WHOLE = 4500
"""In characters. A document up to this long is read whole."""
_BUDGET = 2600
"""About how much of a longer one is read."""
_BEST_BLOCK, _OTHER_BLOCK = 2500, 900
"""A table, list or paragraph up to this long is shown whole: the best match's, or another."""
_SAMPLED = 8
"""How many of a longer table's like rows are shown for them all."""
_LISTED = ("row", "item", "field")


class Shortlister:
    """Makes the problem for each question about one document."""

    def __init__(self, document: Document) -> None:
        self.document, self.index = document, Index(document)

    def __call__(self, question: str) -> Problem:
        if len(self.document.text) <= WHOLE:
            return Problem.of(question, self.document)
        segments, scores = self.document.segments, self.index.scores(question)
        wanted, best = frozenset(wanted_terms(question)), segments[int(scores.argmax())].block
        groups = cache(lambda block: self._groups(block, wanted))

        def with_neighbours(index: int) -> Iterable[int]:
            block = segments[index].block
            if self._length(block) <= (_BEST_BLOCK if block == best else _OTHER_BLOCK):
                return self._blocks[block]
            if not groups(block):
                return (at for at in (index - 1, index, index + 1) if at in self._blocks[block])
            keys = (self._signature(index, wanted), frozenset[str]())
            return (at for key in keys for at in _spread(groups(block).get(key, ())))

        shown = self._filled((), scores, _BUDGET, with_neighbours)
        samples = tuple(
            Sample(tuple(at for at in group if at in shown), hidden)
            for block in sorted({segments[at].block for at in shown})
            for group in groups(block).values()
            if (hidden := tuple(at for at in group if at not in shown)) and len(hidden) < len(group)
        )
        return replace(Problem.of(question, self.document, shown), samples=samples)

    def around(self, needed: Iterable[int], scores: Scores, budget: int) -> set[int]:
        """For training: these segments, and the best others. A small block is kept whole."""

        def with_neighbours(index: int) -> Iterable[int]:
            block = self.document.segments[index].block
            return self._blocks[block] if self._length(block) <= budget // 2 else (index,)

        return self._filled(needed, scores, budget, with_neighbours)

    def _filled(
        self,
        needed: Iterable[int],
        scores: Scores,
        budget: int,
        with_neighbours: Callable[[int], Iterable[int]],
    ) -> set[int]:
        """Each comes with its context. A third of the budget goes to those that are not needed."""
        segments, shown = self.document.segments, set[int]()

        def show(indices: Iterable[int]) -> int:
            new = {at for one in indices for at in (one, *segments[one].context)} - shown
            shown.update(new)
            return sum(segments[at].end - segments[at].start for at in new)

        left = max(budget - show(needed), budget // 3)
        for index in np.argsort(-scores, kind="stable").tolist():
            if left <= 0:
                break
            left -= show(with_neighbours(index))
        return shown

    def _groups(self, block: int, wanted: frozenset[str]) -> dict[frozenset[str], list[int]]:
        """A table's rows or a list's items, by the words of the question that they have."""
        groups = defaultdict(list)
        for index in self._blocks[block]:
            if self.document.segments[index].kind in _LISTED:
                groups[self._signature(index, wanted)].append(index)
        return groups

    def _signature(self, index: int, wanted: frozenset[str]) -> frozenset[str]:
        cells = self.document.segments[index].cells
        total = ("",) if cells and all(cell.total for cell in cells[1:]) else ()
        return wanted.intersection(self.index.terms[index]).union(total)

    def _length(self, block: int) -> int:
        segments, indices = self.document.segments, self._blocks[block]
        return segments[indices[-1]].end - segments[indices[0]].start

    @cached_property
    def _blocks(self) -> dict[int, range]:
        blocks: dict[int, range] = {}
        for index, segment in enumerate(self.document.segments):
            first = blocks[segment.block].start if segment.block in blocks else index
            blocks[segment.block] = range(first, index + 1)
        return blocks


def _spread(group: Sequence[int]) -> Sequence[int]:
    if len(group) <= _SAMPLED:
        return group
    return [group[n * (len(group) - 1) // (_SAMPLED - 1)] for n in range(_SAMPLED)]
