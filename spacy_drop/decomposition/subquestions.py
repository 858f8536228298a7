"""Writes the two subquestions of a subtraction or of the time between events, with no parser.

As in Algorithm 1, each is the question with one entity in place of both. Here the middle is cut
at the connective, not along a parse, so a verb that stands before the connective is never lost.
"""

import re

from ..mentions import Extent
from .wording import AUXILIARY, PAST_VERB, PLAIN_ADJECTIVE, PREPOSITION, RANK, search, tidy

# "18 or older" and "more than 40" are bounds inside the shared words, not the comparison.
_COMPARATIVE = re.compile(
    r"(?<!\bor )(?<!\band )\b(?:more|fewer|less|longer|shorter|higher|lower|larger|smaller|bigger"
    r"|greater|older|younger|farther|further|taller|faster|slower|heavier|lighter|wider|deeper"
    r"|earlier|later|closer)\b(?! than \d)",
    re.IGNORECASE,
)
_CONNECTIVES = (
    r"\b(?:th[ae]n|(?:when |as )?compared?|in comparison|as opposed|relative to|versus|vs)\b",
    r"\b(?:over|and|or|to|until|till|through|from)\b",
)
_TIME_UNIT = r"\bhow (?:many (?:\w+ )?(?:year|month|week|day|hour|decade|centurie)s?|long)\b"
_TIME_LINK = r"\b(?:after|before|between|from|since|until|prior|following|apart|separated?)\b"
_CLAUSE = rf"\b(?:{AUXILIARY}|{PAST_VERB})\b"


def rewrite(question: str, first: Extent, second: Extent) -> tuple[str, str]:
    """The subquestions that ask for the value of `first` and of `second`."""
    opening, middle = question[: first.start], question[first.end : second.start]
    closing = question[second.end :].rstrip(" ?.!")
    one, other = _complete(first.of(question), second.of(question))
    if _asks_for_interval(opening, middle):
        return ask_both_dates(question, first, second)

    shared, dropped = _split_at_connective(middle)
    if search(rf"^\W*{AUXILIARY}\W*$", closing) or closing.strip() == shared.strip():
        closing = ""  # It repeats the verb: "than the visitors did".
    if search(r"\bthan\s*$", opening) and search(rf"^\W*{AUXILIARY}\W*$", middle):
        # "How many more points than A did B score?"
        opening, shared = re.sub(r"(?i)than\s*$", "", opening) + middle, ""
    opening = _without_comparison(opening)
    shared = _COMPARATIVE.sub("", shared) if opening == question[: first.start] else shared
    return (
        tidy(f"{opening}{one}{shared} {closing}"),
        tidy(f"{_lead_in(opening, dropped)}{other}{shared} {closing}"),
    )


def ask_both_dates(question: str, first: Extent, second: Extent) -> tuple[str, str]:
    """The subquestions of a question about the time between two events."""
    opening, middle = question[: first.start], question[first.end : second.start]
    closing = question[second.end :].rstrip(" ?.!")
    one, other = _complete(first.of(question), second.of(question))
    return when(opening, one, ""), when(middle, other, closing)


def _asks_for_interval(opening: str, middle: str) -> bool:
    frame = f"{opening} {middle}"
    if not search(_TIME_UNIT, frame):
        return False
    if comparative := _COMPARATIVE.search(frame):
        return comparative.group().lower() in ("earlier", "later")
    return bool(search(_TIME_LINK, frame))


def when(before: str, event: str, closing: str) -> str:
    """Ask for an event's date, with the verb that the question puts before it, if any."""
    event = re.sub(r"(?i)^(?:the (?:time|year|day) (?:when |that )?(?!of)|when )", "", event)
    if verb := search(rf"\b({AUXILIARY}(?: (?:he|she|we|they))?)\s*$", before):
        return tidy(f"When {verb.group(1).lower()} {event}{closing}")
    if passive := re.fullmatch(r"(.+?) (was|were|is|are) (.+)", event):
        return tidy(f"When {passive[2]} {passive[1]} {passive[3]}{closing}")
    # A clause cannot take "did" without a list of verb forms.
    is_clause = search(_CLAUSE, event) and not search(r"^\w+ing\b|\bbeing\b", event)
    frame = "When was it that" if is_clause else "When was"
    return tidy(f"{frame} {event}{closing}")


def _split_at_connective(middle: str) -> tuple[str, str]:
    for pattern in _CONNECTIVES:
        if found := list(re.finditer(pattern, middle, re.IGNORECASE)):
            return middle[: found[-1].start()].rstrip(" ,"), middle[found[-1].end() :]
    return middle.rstrip(" ,"), ""


def _without_comparison(opening: str) -> str:
    """The words before the first entity, made to ask for one value."""
    if search(r"\bdifferen", opening):
        return _without_difference(opening)
    if degree := search(r"\bhow much (\w+er)\b", opening):
        plain = PLAIN_ADJECTIVE.get(degree[1].lower(), "much")
        return f"{opening[: degree.start()]}how {plain}{opening[degree.end() :]}"
    opening = re.sub(r"(?i)^by (?=how)", "", _COMPARATIVE.sub("", opening, count=1))
    # "How many did sales rise from 2001 to 2005?" asks for the sales in each year.
    return re.sub(
        r"(?i)\bdid (.+) (?:increase|decrease|rise|fall|drop|grow|decline|change)(?: by)?"
        r" (?:from|between) $",
        r"was \1 in ",
        opening,
    )


def _without_difference(opening: str) -> str:
    rest = re.split(r"(?i)\bdifferen\w*", opening, maxsplit=1)[1]
    article = found.group() if (found := search(r"\b(?:the|an?) $", rest)) else ""
    if measure := search(rf"^ (?:in|of) (.+?) (?:{AUXILIARY} (?:there )?)?between\b", rest):
        return f"What was the {measure[1].removeprefix('the ')} of {article}"
    between = search(r"\b(?:between|from)\b", rest)
    rest = rest[between.end() :] if between else rest
    rest = re.sub(rf"(?i)^\s*(?:(?:{AUXILIARY}|there|in|of)\b\s*)*", "", rest)
    unit = search(r"\bhow many (?!is\b|was\b|the\b)(\w+)", opening.removesuffix(rest))
    asks_unit = unit and not unit[1].lower().startswith("differen")
    return f"How many {unit[1]} was {rest}" if unit and asks_unit else f"What was {rest}"


def _lead_in(opening: str, dropped: str) -> str:
    """The opening, with the second entity's own preposition: "at home than on the road"."""
    own = search(rf"\b({PREPOSITION})( the)? $", dropped.removeprefix(" to").removeprefix(" with"))
    shared = search(rf"\b{PREPOSITION}( the)? $", opening)
    return opening[: shared.start()] + own.group() if own and shared else opening


def _complete(one: str, other: str) -> tuple[str, str]:
    """Restore the words that one entity leaves to the other: "Ann's longest kick", "her first"."""
    owner = search(r"^.+?(?:['’]s|s['’])(?= )", one)
    if owner:
        other = re.sub(r"(?i)^(?:his|her|its|their)\b", lambda _: owner.group(), other)
        if search(r"(?:['’]s|s['’])$", other):
            return one, other + one[owner.end() :]
    return _with_head(one, other), _with_head(other, one)


def _with_head(entity: str, model: str) -> str:
    bare = search(rf"\b{RANK}( one)?$", entity)
    head = search(rf"\b{RANK}( (?!one$).+)", model)
    if not (bare and head) or search(rf"^ {RANK}$", head[1]):
        return entity
    return entity.removesuffix(" one") + head[1]
