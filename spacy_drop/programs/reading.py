"""Operations whose result is read from the text, and not computed."""

from functools import partial

from .operations import operation
from .values import Phrase, Truth, Undefined, Value

NOT_HELD = "The passage does not hold what the question needs."


@operation("relocate", "Number|Numbers|Date|Dates Text -> Text", "{1}, for {0}")
def relocate(ranked: Value, holder: Value) -> Value:
    """Who or what has a number or date, or each of several. It is picked given that mention."""
    return holder


def stated(holds: bool, words: Phrase) -> Truth:
    """Yes or no, where the text says so in words."""
    return Truth(holds, words.sources)


operation("confirms", "Text -> Truth")(partial(stated, True))
operation("denies", "Text -> Truth")(partial(stated, False))


@operation("unanswerable", "-> Text")
def unanswerable() -> Value:
    raise Undefined(NOT_HELD)
