"""Divides a long document where its subject changes, as told by the words that recur."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from math import inf, log

from ..document import Document

LONGEST = 3400
"""In characters. Only a single block makes a longer section."""
_USUAL_WORDS = 300
"""A section's own words count as much as the whole document's once it has this many."""
_CUT = 8.0
"""What a cut must gain, in log likelihood."""


class Sections:
    """A section is a run of whole blocks. Only those near a segment that is asked for are found."""

    def __init__(self, document: Document, terms: Sequence[Sequence[str]]) -> None:
        self._segments, self._terms = document.segments, terms
        self._counts = Counter(chain.from_iterable(terms))
        self._total = self._counts.total()
        runs = groupby(range(len(terms)), lambda at: document.segments[at].block)
        self._blocks = [range(run[0], run[-1] + 1) for run in (list(run) for _, run in runs)]
        self._starts = [self._segments[block[0]].start for block in self._blocks]
        self._ends = [self._segments[block[-1]].end for block in self._blocks]
        self._found: dict[int, range] = {}

    def block(self, segment: int) -> range:
        """The segments of its paragraph, list or table."""
        return self._blocks[self._place(segment)]

    def section(self, segment: int) -> range:
        if (place := self._place(segment)) not in self._found:
            first = min(bisect_left(self._starts, self._ends[place] - LONGEST), place)
            stop = max(bisect_right(self._ends, self._starts[place] + LONGEST), place + 1)
            begins = self._beginnings(first, stop)
            while begins[stop] > place:
                stop = begins[stop]
            self._found[place] = range(self._blocks[begins[stop]][0], self._blocks[stop - 1].stop)
        return self._found[place]

    def length(self, segments: range) -> int:
        return self._segments[segments[-1]].end - self._segments[segments[0]].start

    def _place(self, segment: int) -> int:
        return bisect_right(self._blocks, segment, key=lambda block: block.start) - 1

    def _beginnings(self, first: int, stop: int) -> dict[int, int]:
        """For each end, the first block of the last section in the likeliest division up to it.

        A section is likely by how much better its words so far foretell the next than the whole
        document's do (Eisenstein and Barzilay 2008).
        """
        likelihood, begins = {first: 0.0}, {first + 1: first}
        for begin in range(first, stop if stop > first + 1 else first):
            after_heading = self._segments[self._blocks[begin].start - 1].kind == "heading"
            gain = likelihood[begin] - _CUT * (5 if begin and after_heading else 1)
            seen, read = Counter[str](), 0
            for last in range(begin, stop):
                if last > begin and self._ends[last] - self._starts[begin] > LONGEST:
                    break
                for term in (
                    t for at in self._blocks[last] for t in dict.fromkeys(self._terms[at])
                ):
                    recurs = seen[term] * self._total / self._counts[term]
                    gain += log((recurs + _USUAL_WORDS) / (read + _USUAL_WORDS))
                    seen[term], read = seen[term] + 1, read + 1
                if gain > likelihood.get(last + 1, -inf):
                    likelihood[last + 1], begins[last + 1] = gain, begin
        return begins
