"""Small changes to an example whose new answer is known, so that no shortcut fits both versions."""

import random

from ...examples import TrainingExample
from .removal import without_operand
from .renumbering import renumbered
from .turning import flipped, swapped

__all__ = ["edited", "flipped", "renumbered", "swapped", "without_operand"]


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
