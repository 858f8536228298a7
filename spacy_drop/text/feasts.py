"""Feasts that fall on the same day every year: "Christmas Eve 1914"."""

import re
from collections.abc import Iterator, Sequence

from spacy_drop.text.dates import FoundDate, named_day

_FEASTS = {
    "new years day": (1, 1),
    "valentines day": (2, 14),
    "st patricks day": (3, 17),
    "all saints day": (11, 1),
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "boxing day": (12, 26),
    "new years eve": (12, 31),
}
_FEAST = re.compile(
    r"\b(?:(?:christmas|new year'?s) (?:day|eve)|"
    r"(?:boxing|valentine'?s|st\.? patrick'?s|all saints'?) day)\b",
    re.IGNORECASE | re.ASCII,
)
_MARKS = str.maketrans("", "", "'.")
_GLOSS_REACH = 12


def find_feasts(text: str, written: Sequence[FoundDate]) -> Iterator[FoundDate]:
    """Feasts in order, but for those beside their `written` date: "Boxing Day, 26 December"."""
    edges = {
        (edge, each.date.month, each.date.day)
        for each in written
        for edge in (each.date.start, each.date.end)
    }
    for match in _FEAST.finditer(text):
        month, day = _FEASTS[match[0].lower().translate(_MARKS)]
        start, end = match.span()
        near = range(start - _GLOSS_REACH, end + _GLOSS_REACH)
        if not any((at, month, day) in edges for at in near):
            yield named_day(text, start, end, month, day)
