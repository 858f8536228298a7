"""Sets an example's passage among other text, as a long report would have it."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..examples import Grounding, TrainingExample
from ..mentions import Extent
from ..problems.problem import shifted
from .unrelated import content_stems

_LENGTHS = (2000, 6000)
"""In characters. Training shows only the segments most like the question, so this is enough."""
_LONGEST_FILLER = 2000
_TRIES = 40
_ASKING = content_stems("many much total number")
_BREAK = "\n\n"


def buried(
    examples: Iterable[TrainingExample], pools: Sequence[Sequence[str]], rng: random.Random
) -> Iterator[TrainingExample]:
    """Among stretches of the passages in `pools`, each of which is drawn on equally often.

    The questions on one passage share its surroundings, so that it is read once for them all.
    """
    pools = [pool for pool in pools if pool]
    for passage, group in groupby(examples if pools else (), lambda example: example.passage):
        asked = [e for e in group if not any(g.drawn_from_anywhere for g in e.groundings)]
        fillers = _fillers(passage, asked, pools, rng) if asked else []
        place = rng.randint(0, len(fillers))
        before = "".join(filler + _BREAK for filler in fillers[:place])
        after = "".join(_BREAK + filler for filler in fillers[place:])
        for example in asked if fillers else ():
            if new := surrounded(example, before, after):
                yield new


def surrounded(example: TrainingExample, before: str, after: str) -> TrainingExample | None:
    """None if the new text changes the result, as a scale or a year that it implies may."""

    def move(extent: Extent) -> Extent:
        in_question = extent.start > len(example.passage)
        return shifted(extent, len(before) + len(after) * in_question)

    moved = example.as_given().moved(move)
    new = replace(moved, passage=before + example.passage + after).located()
    if len(new.groundings) < len(example.groundings):
        return None
    same = _result(new.groundings[0], new) == _result(example.groundings[0], example)
    return new if same else None


def _result(grounding: Grounding, example: TrainingExample) -> object:
    outcome = grounding.replay(example.problem, example.pointers)
    return outcome.value.parts if outcome.value else (outcome.declined, outcome.missing)


def _fillers(
    passage: str,
    asked: Sequence[TrainingExample],
    pools: Sequence[Sequence[str]],
    rng: random.Random,
) -> list[str]:
    room, fillers = rng.randint(*_LENGTHS) - len(passage), list[str]()
    wanted = [_Wanted.of(example) for example in asked]
    for _ in range(_TRIES):
        if room <= 0:
            break
        filler = _some_blocks(rng.choice(rng.choice(pools)), rng)
        if not filler or len(filler) > _LONGEST_FILLER or filler in passage or filler in fillers:
            continue
        stems = content_stems(filler)
        if not any(one.may_be_in(stems) for one in wanted):
            fillers.append(filler)
            room -= len(filler)
    return fillers


@dataclass(frozen=True)
class _Wanted:
    """A question's content words, and those of them that its own passage has nothing for."""

    asked: set[str]
    missing: set[str]

    @classmethod
    def of(cls, example: TrainingExample) -> "_Wanted":
        asked = content_stems(example.question) - _ASKING
        if not example.groundings[0].declines:
            return cls(asked, set())
        marked = content_stems(" ".join(at.of(example.problem.text) for at in example.unmatched))
        return cls(asked, marked or asked - content_stems(example.passage) or asked)

    def may_be_in(self, stems: set[str]) -> bool:
        """Whether text with these words could give an answer, or a second one."""
        return bool(self.missing & stems) or 2 * len(self.asked & stems) > len(self.asked)


def _some_blocks(passage: str, rng: random.Random) -> str:
    blocks = passage.split(_BREAK)
    first = rng.randrange(len(blocks))
    return _BREAK.join(blocks[first : first + rng.randint(2, 4)]).strip("\n")
