"""Rules that make training labels from census-style lists of groups and their sizes."""

from .grounding import groundings, relabelled
from .examples import new_examples

__all__ = ["groundings", "new_examples", "relabelled"]
