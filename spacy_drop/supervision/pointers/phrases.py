"""Cuts a region into phrases, and judges how alike two of them look."""

import re
from collections.abc import Iterator

from ...mentions import Extent
from .regions import find_all, find_first, nonempty
from .wording import AUXILIARY, COMMA, MONTH, NOT_RANGE, PAST, PREPOSITION, RANK, VERB, YEAR


def phrases_in(question: str, region: Extent) -> Iterator[Extent]:
    """The stretches between verbs and prepositions, which are mostly noun phrases."""
    breaks = (
        rf"{NOT_RANGE}{PREPOSITION}|{AUXILIARY}|(?-i:{VERB})|{PAST}|\bthere\b"
        rf"|{COMMA}|\b\w+ly (?={VERB}|{PAST})"
        r"|(?:(?<=people )|(?<=percent )|(?<=percentage )|(?<=points )|(?<=yards )|^)of\b"
    )
    start = region.start
    for gap in [*find_all(breaks, question, region), Extent(region.end, region.end)]:
        if _is_nominal(question, gap, region):
            continue
        if phrase := nonempty(question, Extent(start, gap.start)):
            yield phrase
        start = gap.end


def _is_nominal(question: str, word: Extent, region: Extent) -> bool:
    """Whether a word that looks like a verb is not one: "armed men", "the longest run"."""
    if word.start == region.start and re.fullmatch(PAST, word.of(question)):
        return bool(find_first(rf"^ (?!{PREPOSITION})\w", question, Extent(word.end, region.end)))
    return word.of(question) in ("run", "kick", "catch", "score") and bool(
        find_first(rf"(?:{RANK}|'s|TD|touchdown) $", question, Extent(0, word.start))
    )


def likeness(question: str, one: Extent, other: Extent) -> float:
    """How alike two phrases look. The weights were set by eye on DROP's train questions."""
    a, b = one.of(question), other.of(question)
    shapes = (
        (YEAR, 2.0),
        (rf"(?i:{MONTH})", 2.0),
        (r"\d", 1.0),
        (r"\b[A-Z][a-z]", 1.0),
        (RANK, 1.0),
        (r"^the\b", 0.4),
        (r"s$", 0.4),
    )
    unlike = sum(cost for s, cost in shapes if bool(re.search(s, a)) != bool(re.search(s, b)))
    shared = set(a.lower().split()) & set(b.lower().split()) - {"the", "of", "a"}
    return min(len(shared), 2) - unlike


def opened_like(question: str, first: Extent, second: Extent) -> Extent:
    """Drop the opening words of `first` that have no match in `second`."""
    for shape in (YEAR, r"\d", r"(?-i:[A-Z])", r"\b(?:the|an?)\b"):
        if find_first(rf"^{shape}", question, second):
            found = find_first(rf"(?<![\w$.,-]){shape}", question, first)
            if found and not find_first(r"^(?:the|an?|under|over)\b", question, first):
                return Extent(found.start, first.end)
            break
    return first
