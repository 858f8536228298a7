"""The two ends of a range, or of the time from one event to another."""

import re

from ...mentions import Extent
from .regions import Pair, find_all, find_first, skip, trim
from .wording import AUXILIARY, DO, PAST, PREPOSITION, VERB, YEAR

_TIME_OPENING = r"\bhow (?:many (?:\w+ )?(?:year|month|week|day|hour|decade|centurie)s?|long)\b"


def in_range(question: str, whole: Extent) -> Pair | None:
    """The forms "between A and B", "from A to B" and "difference in A and B"."""
    forms = [
        (r"\bbetween\b", r"\band\b|&"),
        (r"\b(?:from|between)\b", r"\b(?:to|until|till|through)\b"),
        (rf"\bdifferen\w+ (?:in|of|{AUXILIARY})(?: there)?\b", r"\band\b|\bfrom\b"),
        (rf"\b(?:longer|shorter|apart) {AUXILIARY}|\bseparated?\b", r"\band\b|\bfrom\b"),
    ]
    if find_first(rf"{_TIME_OPENING} (?:after|before)\b", question, whole):
        return None
    for opener, joiner in forms:
        start = find_first(opener, question, whole)
        joins = find_all(joiner, question, Extent(start.end, whole.end)) if start else []
        if not (start and joins):
            continue
        pairs = [
            (
                trim(question, Extent(start.end, j.start)),
                trim(question, Extent(j.end, whole.end)),
            )
            for j in joins
        ]
        first, second = max(pairs, key=lambda pair: _evenness(question, pair))
        if re.fullmatch(YEAR, first.of(question)) and (
            year := find_first(rf"^{YEAR}(?=,| {AUXILIARY}| {PREPOSITION})", question, second)
        ):
            second = year
        elif ask := find_first(r",? how (?:many|much)\b| did\b", question, second):
            second = Extent(second.start, ask.start)
        return first, second
    return None


def _evenness(question: str, pair: Pair) -> float:
    """Of several joiners, prefer one that parts alike phrases of like length."""
    first, second = (part.of(question).split() or [""] for part in pair)
    opens_phrase = second[0] in (first[0], "the", "when", "his", "her", "their")
    return opens_phrase + min(len(first), len(second)) / max(len(first), len(second))


def in_sequence(question: str, whole: Extent) -> Pair | None:
    """The forms "how many years after A did B" and "how many years did B after A"."""
    opening = find_first(_TIME_OPENING, question, whole)
    link = find_first(r"\b(?:after|before|since|prior to|following)\b", question, whole)
    if not (opening and link):
        return None
    if link.start < opening.start:
        first = Extent(link.end, opening.start)
        later = Extent(opening.end, whole.end)
        return first, skip(
            rf"later\b|passed\b|{AUXILIARY}|it (?:take )?|until\b|before\b|for\b", question, later
        )
    before = skip(
        rf"{AUXILIARY}|it\b|take\b|passed\b|elapsed\b|for\b",
        question,
        Extent(opening.end, link.start),
    )
    rest = trim(question, Extent(link.end, whole.end))
    if before.start < before.end:
        return before, rest
    # The first event may hold a "was" of its own, but seldom a "did".
    verbs = (
        find_all(DO, question, rest)
        or find_all(r"\b(?:was it )?(?:until|before)\b|\bwas it (?:that|when)\b", question, rest)
        or find_all(
            rf"{AUXILIARY}(?= (?:the|an?|it|he|she|they|his|(?-i:[A-Z]\w*))\b)", question, rest
        )
        or find_all(rf"{AUXILIARY}(?! (?:\w+ly |first )?(?:{PAST}|{VERB}))", question, rest)
        or find_all(rf"{AUXILIARY}|\b(?:that|when)\b", question, rest)[-1:]
    )
    if not verbs:
        return None
    second = skip(r"it take\b|for\b", question, Extent(verbs[0].end, rest.end))
    return Extent(rest.start, verbs[0].start), second
