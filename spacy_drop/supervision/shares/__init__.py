"""Rules that make training labels from census-style lists of groups and their sizes."""

from .asking import new_lessons
from .grounding import groundings, relabelled

__all__ = ["groundings", "new_lessons", "relabelled"]
