"""The one format of training examples, whatever their source."""

from .example import TrainingExample, whole_problem
from .excerpts import Excerpt, excerpt_of
from .groundings import Grounding, Pick

__all__ = ["Excerpt", "Grounding", "Pick", "TrainingExample", "excerpt_of", "whole_problem"]
