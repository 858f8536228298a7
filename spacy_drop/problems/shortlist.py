"""Chooses the segments of a long document that the encoder reads for a question."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ..document import Document
from ..mentions import Extent
from .index import Index, Scores, wanted_terms
from .problem import Problem, Sample
from .sections import LONGEST, Sections

WHOLE = 4500
"""In characters. A document up to this long is read whole."""
_BUDGET = 3000
"""About how much of a longer one is read at most. The best match's section comes first."""
_LENGTHS, _RIVAL, _PART = (WHOLE, 30_000), (0.35, 0.9), (0.35, 0.75)
"""The share of the best score that another place needs, in documents of those lengths. In a long
one many match by chance, and lead the network astray. Less will do for a question with parts."""
_COMPLEMENT = 0.75
"""For such a question, how much of that share is enough where a place adds one of its words."""
_HAS_PARTS = re.compile(
    r"\b(?:and|or|than|vs|versus|between|compared|plus|minus|ratio|(?:share|percent\w*) of|per"
    r"|total|sum|(?:al)?together|combined|all|average|times|from .+ to)\b|[+/]",
    re.IGNORECASE,
)
_OTHER = 1400
"""The least room for other places. A section or else a block up to this long is shown whole."""
_SAMPLED = 8
"""How many of a longer table's like rows are shown for them all."""
_KEPT_SHARE, _MOST_KEPT = 0.55, 900
"""How much of a problem is left when it is narrowed, unless its evidence needs more."""
_LISTED = ("row", "item", "field")


class Shortlister:
    """Makes the problem for each question about one document."""

    def __init__(self, document: Document) -> None:
        self.document, self.index = document, Index(document)

    def __call__(self, question: str) -> Problem:
        if len(self.document.text) <= WHOLE:
            return Problem.of(question, self.document)
        sections, wanted = self._sections, frozenset(wanted_terms(question))
        groups = cache(lambda block: self._groups(block, wanted))

        def place_of(index: int, room: int) -> Iterable[int]:
            block = sections.block(index)
            if sections.length(block) <= room:
                whole = sections.section(index)
                return whole if sections.length(whole) <= room else block
            if not groups(block):
                return (at for at in (index - 1, index, index + 1) if at in block)
            keys = (self._signature(index, wanted), frozenset[str]())
            return (at for key in keys for at in _spread(groups(block).get(key, ())))

        scores, shown = self.index.scores(question), set[int]()
        left = _BUDGET - self._show(place_of(int(scores.argmax()), LONGEST), shown, wanted)
        left = max(left, _OTHER)
        for index in self._others(question, scores, shown):
            if (left := left - self._show(place_of(index, _OTHER), shown, wanted)) <= 0:
                break
        samples = tuple(
            Sample(tuple(at for at in group if at in shown), hidden)
            for block in dict.fromkeys(map(sections.block, sorted(shown)))
            for group in groups(block).values()
            if (hidden := tuple(at for at in group if at not in shown)) and len(hidden) < len(group)
        )
        return replace(Problem.of(question, self.document, shown), samples=samples)

    def narrowed(self, problem: Problem, evidence: Iterable[Extent], has_sets: bool) -> Problem:
        """Only the evidence and the best other segments. With sets, no table or list is cut."""
        segments, shown = self.document.segments, set(problem.shown)
        needed = {line for extent in evidence if (line := problem.line_of(extent)) is not None}
        length = sum(segments[at].end - segments[at].start for at in shown)
        scores = np.full(len(segments), -1.0)
        scores[list(shown)] = self.index.scores(problem.asked)[list(shown)]
        kept = self.around(needed, scores, min(int(_KEPT_SHARE * length), _MOST_KEPT))
        if has_sets:
            blocks = {segments[at].block for at in kept if segments[at].kind in ("row", "item")}
            kept.update(at for at in shown if segments[at].block in blocks)
        narrow = Problem.of(problem.asked, self.document, kept & shown or shown)
        return replace(narrow, cleaned_question=problem.cleaned_question)

    def around(self, needed: Iterable[int], scores: Scores, budget: int) -> set[int]:
        """These segments, and the best others, which get a third of the budget at least. A small
        block is kept whole."""
        shown = set[int]()
        left = max(budget - self._show(needed, shown), budget // 3)
        for index in _best_first(scores):
            if left <= 0:
                break
            block = self._sections.block(index)
            is_small = self._sections.length(block) <= budget // 2
            left -= self._show(block if is_small else (index,), shown)
        return shown

    @cached_property
    def _sections(self) -> Sections:
        return Sections(self.document, self.index.terms)

    def _show(self, indices: Iterable[int], shown: set[int], wanted: Set[str] = frozenset()) -> int:
        """Add them to `shown`, each with its context, and give the characters gained."""
        segments = self.document.segments
        new = {at for one in indices for at in (one, *self._context(one, wanted))} - shown
        shown.update(new)
        return sum(segments[at].end - segments[at].start for at in new)

    def _context(self, index: int, wanted: Set[str]) -> Iterator[int]:
        """A heading from far back may be another part's, so it needs a word of the question."""
        segments = self.document.segments
        for at in segments[index].context:
            is_far = segments[self._sections.block(index).start].start - segments[at].end > WHOLE
            if not is_far or not wanted.isdisjoint(self.index.terms[at]):
                yield at

    def _others(self, question: str, scores: Scores, shown: Set[int]) -> Iterator[int]:
        """The segments that are worth adding to `shown`, which grows meanwhile. Best first."""
        terms, wanted = self.index.terms, frozenset(wanted_terms(question))
        has_parts = _HAS_PARTS.search(question)
        share = np.interp(len(self.document.text), _LENGTHS, _PART if has_parts else _RIVAL)
        enough = share * scores.max()
        for index in _best_first(scores):
            if scores[index] <= enough * (_COMPLEMENT if has_parts else 1):
                break
            places = (index, *self.document.segments[index].context)
            held = wanted.intersection(term for at in places for term in terms[at])
            if index not in shown and (
                scores[index] > enough
                or (len(held) > 1 and held.difference(*(terms[at] for at in shown)))
            ):
                yield index

    def _groups(self, block: range, wanted: frozenset[str]) -> dict[frozenset[str], list[int]]:
        """A table's rows or a list's items, by the words of the question that they have."""
        groups = defaultdict(list)
        for index in block:
            if self.document.segments[index].kind in _LISTED:
                groups[self._signature(index, wanted)].append(index)
        return groups

    def _signature(self, index: int, wanted: frozenset[str]) -> frozenset[str]:
        cells = self.document.segments[index].cells
        total = ("",) if cells and all(cell.total for cell in cells[1:]) else ()
        return wanted.intersection(self.index.terms[index]).union(total)


def _best_first(scores: Scores) -> list[int]:
    order: list[int] = np.argsort(-scores, kind="stable").tolist()
    return order


def _spread(group: Sequence[int]) -> Sequence[int]:
    if len(group) <= _SAMPLED:
        return group
    return [group[n * (len(group) - 1) // (_SAMPLED - 1)] for n in range(_SAMPLED)]
