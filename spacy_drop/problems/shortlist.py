"""Chooses the segments of a long document that the encoder reads for a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import bm25s
import numpy as np
from numpy.typing import NDArray

from ..document import Document
from .matching import terms

Scores = NDArray[np.float32]
WHOLE = 4500
"""In characters. A document up to this long is read whole."""
BUDGET = 2600
"""How much of a longer one is read, unless a table or a list needs more."""
_REGION = 700
"""The length of the overlapping regions whose match lifts all the segments in them."""
_REGION_WEIGHT = 1.0
_SMALL_BLOCK = 900
"""A table, list or paragraph up to this long is shown whole or not at all."""
_ASKING = frozenset(terms("many much fewer less difference number"))


class Shortlister:
    """A document with its lexical index, which is built at the first question that needs it."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def __call__(self, question: str) -> list[int]:
        if len(self.document.text) <= WHOLE:
            return list(range(len(self.document.segments)))
        return self.filled(self.scores(question), BUDGET)

    def scores(self, question: str) -> Scores:
        """For each segment, how well it and the text around it match the question."""
        wanted = [term for term in dict.fromkeys(terms(question)) if term not in _ASKING]
        own, around = (_scored(index, wanted) for index in self._indices)
        regions = np.maximum(around[self._regions], around[self._regions + 1])
        return np.asarray(own + _REGION_WEIGHT * regions, dtype=np.float32)

    def filled(
        self,
        scores: Scores,
        budget: int,
        needed: Iterable[int] = (),
        small_block: int = _SMALL_BLOCK,
        spare: int = 0,
    ) -> list[int]:
        """The segments `needed`, and then the best until the budget is spent, with their context.

        At least `spare` characters go to segments that are not needed.
        """
        segments, shown, spent = self.document.segments, set[int](), 0

        def show(indices: Iterable[int]) -> None:
            nonlocal spent
            for index in {i for one in indices for i in (one, *segments[one].context)} - shown:
                shown.add(index)
                spent += segments[index].end - segments[index].start

        show(needed)
        budget = max(budget, spent + spare)
        for index in np.argsort(-scores, kind="stable").tolist():
            if spent >= budget:
                break
            show(self._with_neighbours(index, small_block))
        return sorted(shown)

    def _with_neighbours(self, index: int, small_block: int) -> Iterator[int]:
        segments = self.document.segments
        block = self._blocks[segments[index].block]
        if segments[block[-1]].end - segments[block[0]].start <= small_block:
            yield from block
        else:
            yield index

    @cached_property
    def _blocks(self) -> dict[int, list[int]]:
        blocks = defaultdict(list)
        for index, segment in enumerate(self.document.segments):
            blocks[segment.block].append(index)
        return blocks

    @cached_property
    def _regions(self) -> NDArray[np.int64]:
        """Each segment is in this region and the next."""
        return np.array([segment.start // _REGION for segment in self.document.segments])

    @cached_property
    def _indices(self) -> tuple[bm25s.BM25, bm25s.BM25]:
        segments, text = self.document.segments, self.document.text
        own = [terms(segment.of(text)) for segment in segments]
        regions: list[list[str]] = [[] for _ in range(int(self._regions[-1]) + 2)]
        for region, words in zip(self._regions.tolist(), own, strict=True):
            regions[region] += words
            regions[region + 1] += words
        placed = [
            [*words, *{term for above in segment.context for term in own[above]}]
            for segment, words in zip(segments, own, strict=True)
        ]
        return _indexed(placed), _indexed(regions)


def _indexed(texts: list[list[str]]) -> bm25s.BM25:
    index = bm25s.BM25(k1=0.9, b=0.3)
    index.index([words or [""] for words in texts], show_progress=False)
    return index


def _scored(index: bm25s.BM25, wanted: list[str]) -> Scores:
    scores: Scores = index.get_scores_from_ids(index.get_tokens_ids(wanted))
    return scores / max(float(scores.max()), 1e-6)
