"""Finds the full name of a person whom the passage goes on to call by surname."""

import re

from ..mentions import Extent
from ..text.words import STOP_WORDS
from .problem import Problem

_ASKS_PERSON = re.compile(
    r"\b(?:who|whom|whose|person|player|quarterback|kicker|receiver)\b", re.IGNORECASE
)
_SURNAME = re.compile(r"[A-Z][\w'-]+")
_GIVEN = re.compile(r"(?<![\w'-])(?<![Tt]he )((?:[A-Z][a-z]+){1,2}) \Z")
_LONGEST_GIVEN = 30
_OF_PLACES = {"north", "south", "east", "west", "northern", "southern", "new", "upper", "lower"}


def full_name(surname: Extent, problem: Problem) -> Extent | None:
    """Where an earlier sentence introduces the person, unless two people share the surname."""
    word = surname.of(problem.text)
    if not _ASKS_PERSON.search(problem.asked) or not _SURNAME.fullmatch(word):
        return None
    found = [
        (place, _GIVEN.search(problem.text, max(place.start - _LONGEST_GIVEN, 0), place.start))
        for match in re.finditer(rf"\b{re.escape(word)}\b", problem.passage.of(problem.text))
        for place in [Extent(*match.span())]
    ]
    given = {name[1] for _, name in found if name and name[1].lower() not in STOP_WORDS}
    if len(given) != 1:
        return None
    first, name = found[0]
    if not name or name[1] not in given or name[1].lower() in _OF_PLACES:
        return None
    # A capital that opens a sentence shows no name: "Yesterday Lee ran".
    opens = problem.sentences[problem.sentence_of(first)].start == name.start()
    earlier = problem.sentence_of(first) < problem.sentence_of(surname)
    return Extent(name.start(), first.end) if earlier and not opens else None
