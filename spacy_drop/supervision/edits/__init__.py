"""Small changes to an example whose new answer is known, so that no shortcut fits both versions."""

import random
from collections.abc import Callable, Iterable

from ...examples import TrainingExample
from .removal import without_operand
from .renumbering import renumbered
from .subquestions import subquestions
from .turning import flipped, swapped

__all__ = ["EDITS", "edited", "flipped", "renumbered", "swapped", "without_operand"]


def edited(example: TrainingExample, rng: random.Random) -> TrainingExample | None:
    """One of the edits that apply, at random; a choice that is flipped may be swapped as well."""
    for edit in rng.sample(("swap", "flip", "renumber"), 3):
        if edit == "swap" and (new := swapped(example)):
            return new
        if edit == "flip" and (new := flipped(example)):
            return (swapped(new) if rng.random() < 0.3 else None) or new
        if edit == "renumber" and (new := renumbered(example, rng)):
            return new
    return None


def orders(example: TrainingExample) -> list[TrainingExample | None]:
    """Which of two events came first, asked every other way round."""
    if not example.groundings[0].tree.operation.endswith(("earlier", "later")):
        return []
    opposite = flipped(example)
    return [opposite, swapped(example), opposite and swapped(opposite)]


def _one_edit(example: TrainingExample) -> list[TrainingExample | None]:
    return [edited(example, random.Random(example.question))]


def _lacking(example: TrainingExample) -> list[TrainingExample | None]:
    return [without_operand(example)]


EDITS: dict[str, Callable[[TrainingExample], Iterable[TrainingExample | None]]] = {
    "edited": _one_edit,
    "ordered": orders,
    "lacking": _lacking,
    "subquestion": subquestions,
}
"""The sources that are made from DROP's examples. None is an edit that does not apply."""
