"""Near misses on prose, whose question names a person, place or thing that the passage lacks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from ...examples import TrainingExample
from ...mentions import Extent
from ...problems.problem import Problem
from ..tabular.naming import MONTHS
from .swapping import operands, swapped

Names = Mapping[str, Sequence[str]]
"""The names in many questions, by the word before them."""
_NAME = re.compile(r"\b([a-z]+) ([A-Z][a-z]{2,})\b(?![ -][A-Z0-9])")


def names_of(questions: Iterable[str]) -> Names:
    found = defaultdict(set)
    for question in questions:
        for before, name in _names(question):
            found[before].add(name)
    return {before: sorted(names) for before, names in found.items()}


def name_swapped(example: TrainingExample, names: Names, rng: Random) -> TrainingExample | None:
    """Only where each name of the question has one operand, which stands in its sentence."""
    problem, own = example.problem, list(_names(example.problem.asked))
    picked = [at for at in operands(example) if not problem.document.cell_at(at.start)]
    if not own or len(own) != len(picked) or "count" in example.groundings[0].program:
        return None
    places = [_place(name, problem) for _, name in own]
    if not all(places):
        return None
    # The names and the operands come in the same order, whichever of a pair stands first.
    order = sorted(zip(filter(None, places), own, strict=True), key=lambda pair: pair[0].start)
    pairs = list(zip(order, sorted(picked, key=lambda at: at.start), strict=True))
    if any(problem.sentence_of(place) != problem.sentence_of(at) for (place, _), at in pairs):
        return None
    (_, (before, old)), lost = rng.choice(pairs)
    new = rng.choice(names.get(before) or [old])
    return None if new[:4].lower() in problem.text.lower() else swapped(example, old, new, [lost])


def _names(question: str) -> Iterator[tuple[str, str]]:
    for before, name in _NAME.findall(question):
        if name[:3] not in MONTHS and not name.endswith("day"):
            yield before, name


def _place(name: str, problem: Problem) -> Extent | None:
    """Where the passage has it, if it does so just once."""
    uses = list(re.finditer(rf"\b{name}\b", problem.passage.of(problem.text)))
    return Extent(*uses[0].span()) if len(uses) == 1 else None
