"""A program, with the characters that each of its leaves picks."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..mentions import Extent
from ..problems.problem import Problem
from ..programs.answers import as_answers
from ..programs.interpreter import Outcome, run
from ..programs.leaves import mentions_for, value_of
from ..programs.operations import Type
from ..programs.trees import LEAVES, Program, parse
from ..programs.values import Value

Move = Callable[[Extent], Extent | None]
"""Gives an extent's new place, or None if it has none."""


@dataclass(frozen=True, slots=True)
class Pick:
    """One member out of each of `groups`, exactly `drawn` more out of `pool`, and any of `free`.

    A group is the places that give the same thing. For a leaf that picks one thing, no group is
    "nothing". For spans, an empty pool is every word. Holders have `anchors`: for each group, the
    mention that it holds.
    """

    groups: tuple[tuple[Extent, ...], ...] = ()
    pool: tuple[Extent, ...] = ()
    drawn: int = 0
    free: tuple[Extent, ...] = ()
    anchors: tuple[Extent, ...] = ()

    @classmethod
    def of(cls, *members: Extent) -> "Pick":
        return cls(tuple((member,) for member in members))

    @property
    def chosen(self) -> tuple[Extent, ...]:
        """The first place of each group."""
        return tuple(group[0] for group in self.groups)

    def moved(self, move: Move) -> "Pick | None":
        """None if it needs something that has no new place."""
        groups = tuple(all_moved(group, move) for group in self.groups)
        pool, anchors = all_moved(self.pool, move), all_moved(self.anchors, move)
        short = self.pool and len(pool) < max(self.drawn, 1) and self.drawn
        if not all(groups) or short or len(anchors) < len(self.anchors):
            return None
        return Pick(groups, pool, self.drawn, all_moved(self.free, move), anchors)


@dataclass(frozen=True, slots=True)
class Grounding:
    """A program, by its short name, with a pick for each leaf.

    `weight` is the log of the belief in it, where rules found several ways to an answer.
    """

    program: str
    picks: tuple[Pick, ...]
    weight: float = 0.0

    @property
    def tree(self) -> Program:
        return parse(self.program)

    @property
    def drawn_from_anywhere(self) -> bool:
        """Whether it says how many things there are, and not where."""
        return any(pick.drawn and not pick.pool for pick in self.picks)

    @property
    def declines(self) -> bool:
        pairs = zip(self.tree.leaves, self.picks, strict=True)
        nothing = any(not LEAVES[leaf].is_list and not pick.groups for leaf, pick in pairs)
        return nothing or self.program == "unanswerable"

    def evidence(self) -> Iterator[Extent]:
        """Every place that it picks, or may pick."""
        for pick in self.picks:
            yield from (extent for group in (*pick.groups, pick.pool) for extent in group)

    def moved(self, move: Move) -> "Grounding | None":
        picks = [new for pick in self.picks if (new := pick.moved(move))]
        return replace(self, picks=tuple(picks)) if len(picks) == len(self.picks) else None

    def among(self, problem: Problem) -> "Grounding | None":
        """With the mentions themselves for its numbers and dates, or None if one is not shown."""
        pairs = zip(self.tree.leaves, self.picks, strict=True)
        picks = [new for leaf, pick in pairs if (new := pick.moved(_finder(leaf, problem)))]
        return replace(self, picks=tuple(picks)) if len(picks) == len(self.picks) else None

    def replay(self, problem: Problem, pointers: Sequence[Extent] = ()) -> Outcome:
        """Run the program on its own picks. An open pick takes the first of what it allows."""
        found = self.among(problem)

        def pick(leaf: str, place: int, anchor: Extent | None) -> list[tuple[float, Value | None]]:
            own = found.picks[place] if found else Pick()
            if anchor:
                held = zip(own.chosen, own.anchors, strict=False)
                picked = [holder for holder, at in held if at.overlaps(anchor)]
            else:
                picked = [*own.chosen, *(own.pool or problem.words)[: own.drawn]]
            return [(1.0, value_of(leaf, sorted(picked, key=lambda at: at.start), problem))]

        options = (pointers[0], pointers[1]) if pointers else None
        outcomes = as_answers(run(self.tree, pick), problem, options)
        return outcomes[0] if outcomes else Outcome(0.0, (), "two leaves name the same mention")


def _finder(leaf: str, problem: Problem) -> Move:
    if LEAVES[leaf].member is Type.TEXT:
        return lambda extent: extent if problem.shows(extent) else None
    mentions = mentions_for(leaf, problem)
    ends = [mention.end for mention in mentions]

    def find(extent: Extent) -> Extent | None:
        at = bisect_right(ends, extent.start)
        return mentions[at] if at < len(mentions) and mentions[at].overlaps(extent) else None

    return find


def all_moved(extents: Sequence[Extent], move: Move) -> tuple[Extent, ...]:
    return tuple(dict.fromkeys(new for extent in extents if (new := move(extent))))
