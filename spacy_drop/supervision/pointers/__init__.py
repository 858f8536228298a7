"""Rules that make training labels for the four pointers: the two things a question sets apart."""

from .choices import options
from .subtractions import compared

__all__ = ["compared", "options"]
