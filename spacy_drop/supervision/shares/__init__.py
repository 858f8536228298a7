"""Rules that make training labels from census-style lists of groups and their sizes."""

from .grounding import groundings, relabelled
from .lessons import new_lessons

__all__ = ["groundings", "new_lessons", "relabelled"]
