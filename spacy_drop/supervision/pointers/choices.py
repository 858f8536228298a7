"""The two options on either side of "or"."""

import re

from ...mentions import Extent
from .phrases import opened_like, phrases_in
from .regions import EDGE, Pair, body, checked, find_all, find_first, nonempty, skip, trim
from .wording import (
    AUXILIARY,
    COMPARATIVE,
    DO,
    MONTH,
    NOT_RANGE,
    PAST,
    PREPOSITION,
    RANK,
    VERB,
    YEAR,
)

# An "or" that belongs to a name or a bound, and so offers no choice.
_FIXED_OR = (
    r"(?:\d[\w%-]*|\b(?:one|two|three|four|five|ten|age))(?: [a-z]+)? "
    r"or (?:more|less|fewer|older|younger|over|under|above|below|longer|shorter|higher|greater)"
    r"\b(?! than| \d| the age)|\bhispanics? or latin[oa]s?\b|\bblacks? or african[ -]american"
)
_CHOICE_CUE = rf"{COMPARATIVE}|{RANK}|\b(?:most|least|better|worse)\b"
# An option longer than this is mostly an event, whose year is its own.
_NAME_WORDS = 2


def options(question: str) -> Pair | None:
    """The two options of a choice question, each as a person would give it in answer."""
    whole = body(question)
    if re.search(r"\bhow (?:many|much)\b", question, re.IGNORECASE):
        return None
    ors = find_all(r"(?<!/)\bor\b", question, whole)
    fixed = find_all(_FIXED_OR, question, whole)
    free = [word for word in ors if not any(name.holds(word) for name in fixed)]
    if not free:
        return None
    marks = find_all(r":(?!\d)|;|,(?!\d{3}\b)(?! or\b)|\?| [-–—]+ ", question, whole)
    marks = [mark for mark in marks if not _is_within_date(question, mark)]
    opening = [mark for mark in marks if mark.end <= free[0].start]
    colons = [mark for mark in opening if mark.of(question) in (":", "?")]
    if len(free) > 1:
        # "A or B or C" is a list unless one "or" stands out.
        free = [word for word in free if _stands_out(question, word)]
        if len(free) != 1:
            return None
    left, second = Extent(0, free[0].start), Extent(free[0].end, whole.end)
    # A mark sets the options off only once the question has been asked.
    asked = find_first(rf"\b(?:which|what|who\w*|where|when|how)\b|{AUXILIARY}", question, left)
    opening = [mark for mark in opening if asked and mark.start > asked.start] or colons
    if not opening:
        return checked(question, _inline_options(question, left, second))
    cue = find_first(_CHOICE_CUE, question, left)
    after_cue = [mark for mark in opening if cue and mark.start >= cue.end]
    mark = (colons or after_cue or opening[-1:])[0]
    first = trim(question, Extent(mark.end, left.end))
    items = [m for m in marks if first.holds(m) and m.of(question) == ","]
    if items:
        if _is_list(question, first, items, second):
            return None
        if not colons and find_first(rf"^(?:{PREPOSITION})", question, first):
            first = Extent(items[-1].end, first.end)
    return checked(question, _as_answers(question, first, second))


def _as_answers(question: str, first: Extent, second: Extent) -> Pair:
    """People leave out a preposition that opens both options, and a year that applies to both."""
    when = find_first(rf" (?:in|as of) {YEAR}$", question, second)
    if (
        when
        and len(first.of(question).split()) <= _NAME_WORDS
        and not find_first(r"\d", question, first)
    ):
        second = Extent(second.start, when.start)
    lead = r"(?:in|on|at|for|from|during|against|to|with|by) "
    if find_first(f"^{lead}", question, first):
        return skip(lead, question, first), skip(lead, question, second)
    return first, second


def _is_within_date(question: str, comma: Extent) -> bool:
    day = find_first(rf"{MONTH}(?: \d\d?(?:\w\w)?)?$", question, Extent(0, comma.start))
    return bool(day and re.match(r" ?\d{4}\b", question[comma.end :]))


def _stands_out(question: str, word: Extent) -> bool:
    return question[: word.start].endswith(", ") or question[word.end :].startswith(" the ")


def _is_list(question: str, first: Extent, commas: list[Extent], second: Extent) -> bool:
    """Whether commas part further options, as against "Paris, Texas" or a clause's own."""
    if "," in second.of(question).strip(EDGE):
        return False
    if find_first(r"\band\b", question, Extent(commas[-1].end, first.end)):
        return False  # The list is one option: "oil, gas and coal, or wind".
    longest_item = 2 * len(second.of(question).split()) + 1
    item = Extent(first.start, commas[0].start)
    return len(item.of(question).split()) <= longest_item and not find_first(
        rf"^{PREPOSITION}", question, first
    )


def _inline_options(question: str, left: Extent, second: Extent) -> Pair | None:
    """Options that no comma or colon sets off: "Were there more A or B in 2010?"."""
    pole = rf"{COMPARATIVE}|\b(?:before|after|above|below|better|worse|(?:in|de)creased?)\b"
    poles = (
        find_first(rf"(?:{pole})(?=,? $)", question, left),
        find_first(rf"^ (?:{pole})", question, second),
    )
    if poles[0] and poles[1]:
        return poles[0], poles[1]
    cue = find_first(_CHOICE_CUE, question, left)
    opener = find_first(rf"(?:^|, ){AUXILIARY}", question, left)
    if not (cue or opener):
        return None
    start = max(part.end for part in (cue, opener) if part)
    if not nonempty(question, Extent(start, left.end)):
        start = opener.end if opener else 0
    region = trim(question, Extent(start, left.end))
    second = skip(rf"{AUXILIARY}|there\b|more\b|{PREPOSITION}", question, second)
    phrases = list(phrases_in(question, region))
    if not phrases:
        return None
    first = Extent(phrases[-1].start, region.end)
    if find_first(rf"^{PREPOSITION}", question, Extent(phrases[-1].end, region.end)):
        first = phrases[-1]
    first = opened_like(question, first, second)
    # Words after the second option that the first lacks belong to the whole question.
    stops = rf"{NOT_RANGE}{PREPOSITION}(?! \d\d?\b)|{AUXILIARY}|{VERB}|{PAST}|{COMPARATIVE}|, "
    for stop in find_all(stops, question, second):
        if stop.start > second.start and stop.of(question) not in first.of(question):
            second = trim(question, Extent(second.start, stop.start))
            break
    return _as_long(question, first, second), second


def _as_long(question: str, first: Extent, second: Extent) -> Extent:
    """Nothing marks where "in Ohio Catholic or Baptist" opens, so match the lengths."""
    words = find_all(r"\S+", question, first)
    is_run_on = find_first(r"\b(?:in|of) $", question, Extent(0, first.start)) and not find_first(
        rf"{AUXILIARY} there\b|{DO}|{PAST}|{VERB}", question, Extent(0, first.start)
    )
    length = len(second.of(question).split())
    if is_run_on and 0 < length < len(words) and not find_first("^the ", question, first):
        return Extent(words[-length].start, first.end)
    return first
