"""A question and a passage, with every known way to the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from ..document import read_document
from ..mentions import Extent
from ..problems.problem import Problem, shifted
from .groundings import Grounding, Move, Pick, all_moved

_read_document = lru_cache(maxsize=64)(read_document)


@lru_cache(maxsize=64)
def whole_problem(question: str, passage: str) -> Problem:
    """Cached, since the rules that label an example each ask for the same one."""
    return Problem.of(question, _read_document(passage))


@dataclass(frozen=True)
class TrainingExample:
    """Offsets are those of `problem.text`.

    In a file they are offsets in the passage as given, a line break and the question, so that no
    change to how text is read can shift them.
    """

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
    unmatched: tuple[Extent, ...] = ()
    """In a question to decline, the words that the passage has nothing for."""

    @cached_property
    def problem(self) -> Problem:
        return whole_problem(self.question, self.passage)

    def moved(self, move: Move) -> "TrainingExample":
        """Groundings that lose a pick are left out."""
        return replace(
            self,
            groundings=tuple(new for old in self.groundings if (new := old.moved(move))),
            slots=tuple(slot and move(slot) for slot in self.slots),
            pointers=pair if len(pair := all_moved(self.pointers, move)) == 2 else (),
            reading=all_moved(self.reading, move),
            condition=self.condition and move(self.condition),
            unmatched=all_moved(self.unmatched, move),
        )

    def located(self) -> "TrainingExample":
        """From one whose offsets are as in a file."""
        problem, question = self.problem, len(self.passage) + 1

        def move(extent: Extent) -> Extent | None:
            if extent.start < question:
                return problem.document.located(extent)
            found = problem.cleaned_question.located(shifted(extent, -question))
            return found and problem.from_question(found)

        return self.moved(move)

    def as_given(self) -> "TrainingExample":
        """The inverse of `located`."""
        problem = self.problem

        def move(extent: Extent) -> Extent:
            if extent.start < problem.question.start:
                return problem.document.original(extent)
            found = problem.cleaned_question.original(problem.to_question(extent))
            return shifted(found, len(self.passage) + 1)

        return self.moved(move)

    def to_dict(self) -> dict[str, Any]:
        own = self.as_given()
        return {
            "question": own.question,
            "passage": own.passage,
            "groundings": [
                [g.program, [_pick_to_data(pick) for pick in g.picks], round(g.weight, 2)]
                for g in own.groundings
            ],
            "slots": [slot and _pairs([slot])[0] for slot in own.slots],
            "pointers": _pairs(own.pointers),
            "reading": _pairs(own.reading),
            "condition": own.condition and _pairs([own.condition])[0],
            "unmatched": _pairs(own.unmatched),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "TrainingExample":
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
            unmatched=_extents(data["unmatched"]),
        ).located()


def _pairs(extents: Sequence[Extent]) -> list[list[int]]:
    return [[extent.start, extent.end] for extent in extents]


def _extents(pairs: Sequence[Sequence[int]]) -> tuple[Extent, ...]:
    return tuple(Extent(*pair) for pair in pairs)


def _pick_to_data(pick: Pick) -> list[Any]:
    groups = [_pairs(group) for group in pick.groups]
    return [groups, _pairs(pick.pool), pick.drawn, _pairs(pick.free), _pairs(pick.anchors)]


def _pick_from_data(data: Sequence[Any]) -> Pick:
    groups, pool, drawn, free, anchors = data
    return Pick(
        tuple(map(_extents, groups)), _extents(pool), drawn, *map(_extents, (free, anchors))
    )
