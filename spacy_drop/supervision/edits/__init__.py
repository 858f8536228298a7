"""Small changes to a lesson whose new answer is known, so that no shortcut fits both versions."""

import random

from ...programs.lessons import Lesson
from .removal import without_operand
from .renumbering import renumbered
from .turning import flipped, swapped

__all__ = ["edited", "flipped", "renumbered", "swapped", "without_operand"]


def edited(lesson: Lesson, rng: random.Random) -> Lesson | None:
    """One of the edits that apply, at random; a choice that is flipped may be swapped as well."""
    for edit in rng.sample(("swap", "flip", "renumber"), 3):
        if edit == "swap" and (new := swapped(lesson)):
            return new
        if edit == "flip" and (new := flipped(lesson)):
            return (swapped(new) if rng.random() < 0.3 else None) or new
        if edit == "renumber" and (new := renumbered(lesson, rng)):
            return new
    return None
