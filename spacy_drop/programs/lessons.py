"""What a training example tells the model: every program and grounding that reaches the answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..mentions import Extent
from ..text.case import Case
from .grammar import parse


@dataclass(frozen=True, slots=True)
class MentionPick:
    """Numbers or dates, by index: all of `chosen`, exactly `drawn` of `pool`, any of `free`.

    Every other mention is left out. For a leaf that picks one mention, no `chosen` is the null one.
    """

    chosen: tuple[int, ...] = ()
    pool: tuple[int, ...] = ()
    drawn: int = 0
    free: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SpanPick:
    """One span out of each of `groups`, and exactly `drawn` more that start at words of `pool`.

    An empty pool is every word. Holders have `anchors`: for each group, the mention that it holds.
    """

    groups: tuple[tuple[Extent, ...], ...] = ()
    pool: tuple[Extent, ...] = ()
    drawn: int = 0
    anchors: tuple[Extent, ...] = ()


Pick = MentionPick | SpanPick


@dataclass(frozen=True, slots=True)
class Grounding:
    """A program with a pick for each leaf. `weight` is the log of the rules' belief in it."""

    program: str
    picks: tuple[Pick, ...]
    weight: float = 0.0

    @property
    def drawn_from_anywhere(self) -> bool:
        """Whether it says how many things there are, and not where."""
        return any(pick.drawn and not pick.pool for pick in self.picks)

    def evidence(self, case: Case) -> Iterator[Extent]:
        """Every place that it picks, or may pick."""
        for leaf, pick in zip(parse(self.program).leaves, self.picks, strict=True):
            if isinstance(pick, MentionPick):
                mentions = case.dates if leaf.startswith("date") else case.numbers
                yield from (mentions[index] for index in pick.chosen + pick.pool)
            else:
                yield from (extent for group in (*pick.groups, pick.pool) for extent in group)


@dataclass(frozen=True)
class Lesson:
    """Offsets and indices are those of `read_case(question, passage)`."""

    question: str
    passage: str
    groundings: tuple[Grounding, ...]
    slots: tuple[Extent | None, ...] = ()
    """The question words that describe each leaf, where they are known."""
    pointers: tuple[Extent, ...] = ()
    """The two things compared, if the question names them."""
    reading: tuple[Extent, ...] = ()
    """Where the answer stands as one span, whichever program finds it."""
    condition: Extent | None = None
    """The question words that `filter` applies to every leaf."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "passage": self.passage,
            "groundings": [
                [g.program, [_pick_to_data(pick) for pick in g.picks], round(g.weight, 2)]
                for g in self.groundings
            ],
            "slots": [slot and _pairs([slot])[0] for slot in self.slots],
            "pointers": _pairs(self.pointers),
            "reading": _pairs(self.reading),
            "condition": self.condition and _pairs([self.condition])[0],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Lesson":
        return cls(
            question=data["question"],
            passage=data["passage"],
            groundings=tuple(
                Grounding(program, tuple(map(_pick_from_data, picks)), weight)
                for program, picks, weight in data["groundings"]
            ),
            slots=tuple(Extent(*slot) if slot else None for slot in data["slots"]),
            pointers=_extents(data["pointers"]),
            reading=_extents(data["reading"]),
            condition=Extent(*data["condition"]) if data["condition"] else None,
        )


def _pairs(extents: Sequence[Extent]) -> list[list[int]]:
    return [[extent.start, extent.end] for extent in extents]


def _extents(pairs: Sequence[Sequence[int]]) -> tuple[Extent, ...]:
    return tuple(Extent(*pair) for pair in pairs)


def _pick_to_data(pick: Pick) -> list[Any]:
    if isinstance(pick, MentionPick):
        return ["mentions", pick.chosen, pick.pool, pick.drawn, pick.free]
    groups = [_pairs(group) for group in pick.groups]
    return ["spans", groups, _pairs(pick.pool), pick.drawn, _pairs(pick.anchors)]


def _pick_from_data(data: Sequence[Any]) -> Pick:
    kind, first, pool, drawn, last = data
    if kind == "mentions":
        return MentionPick(tuple(first), tuple(pool), drawn, tuple(last))
    return SpanPick(tuple(map(_extents, first)), _extents(pool), drawn, _extents(last))
