"""Searching and trimming within a region of the question."""

import re

from ...mentions import Extent

Pair = tuple[Extent, Extent]
EDGE = ' \t\n,;:?"“”'


def find_all(pattern: str, question: str, region: Extent) -> list[Extent]:
    """Matches within a region, whose own ends are what `^` and `$` mean."""
    matches = re.finditer(pattern, region.of(question), re.IGNORECASE)
    return [Extent(region.start + m.start(), region.start + m.end()) for m in matches]


def find_first(pattern: str, question: str, region: Extent) -> Extent | None:
    return next(iter(find_all(pattern, question, region)), None)


def skip(pattern: str, question: str, region: Extent) -> Extent:
    """The region, less any run of `pattern` that opens it."""
    region = trim(question, region)
    while found := find_first(rf"^(?:{pattern})", question, region):
        region = trim(question, Extent(found.end, region.end))
    return region


def body(question: str) -> Extent:
    return Extent(0, len(question.rstrip(" \t\n?.!/>")))


def trim(question: str, region: Extent) -> Extent:
    text = region.of(question)
    start = region.start + len(text) - len(text.lstrip(EDGE))
    return Extent(start, start + len(text.strip(EDGE)))


def nonempty(question: str, region: Extent) -> Extent | None:
    return trim(question, region) if re.search(r"\w", region.of(question)) else None


def checked(question: str, pair: Pair | None) -> Pair | None:
    if pair is None:
        return None
    first, second = (nonempty(question, part) for part in pair)
    return (first, second) if first and second and first.end <= second.start else None
