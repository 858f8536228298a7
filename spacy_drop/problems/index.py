"""A lexical index of a document's segments."""

from functools import cached_property

import bm25s
import numpy as np
from numpy.typing import NDArray

from ..document import Document
from .matching import terms

Scores = NDArray[np.float32]
_REGION = 700
"""The length of the overlapping regions whose match lifts all the segments in them."""
_REGION_WEIGHT = 2.0
_ASKING = frozenset(terms("many much fewer less difference number"))


def wanted_terms(question: str) -> list[str]:
    return [term for term in dict.fromkeys(terms(question)) if term not in _ASKING]


class Index:
    """It is built at the first question that needs it."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def scores(self, question: str) -> Scores:
        """For each segment, how well it and the text around it match the question, up to 2."""
        own, around = (_scored(index, wanted_terms(question)) for index in self._indices)
        regions = np.maximum(around[self._regions], around[self._regions + 1])
        scores = own + _REGION_WEIGHT * regions
        return np.asarray(2 * scores / max(float(scores.max()), 1e-6), dtype=np.float32)

    @cached_property
    def terms(self) -> list[list[str]]:
        """Of each segment."""
        return [terms(segment.of(self.document.text)) for segment in self.document.segments]

    @cached_property
    def _regions(self) -> NDArray[np.int64]:
        """Each segment is in this region and the next."""
        return np.array([segment.start // _REGION for segment in self.document.segments])

    @cached_property
    def _indices(self) -> tuple[bm25s.BM25, bm25s.BM25]:
        segments, own = self.document.segments, self.terms
        regions: list[list[str]] = [[] for _ in range(int(self._regions[-1]) + 2)]
        for region, words in zip(self._regions.tolist(), own, strict=True):
            regions[region] += words
            regions[region + 1] += words
        # Else a header's words would be rare, and lift a long table's first rows over the others.
        headed = {
            (region, above)
            for region, segment in zip(self._regions.tolist(), segments, strict=True)
            for above in segment.context
            if segments[above].kind == "header" and region > self._regions[above] + 1
        }
        for region, above in sorted(headed):
            regions[region] += own[above]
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
    return scores
