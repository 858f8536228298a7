"""The two things of a subtraction question, by the first rule that finds them."""

from .connectives import around_connective
from .intervals import in_range, in_sequence
from .regions import Pair, body, checked


def compared(question: str) -> Pair | None:
    """The two things whose values a subtraction question subtracts, if it names them."""
    whole = body(question)
    for rule in (around_connective, in_range, in_sequence):
        if pair := checked(question, rule(question, whole)):
            return pair
    return None
