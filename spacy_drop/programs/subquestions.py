"""Writes a subtraction question's two single-span subquestions, with no parser.

As in Algorithm 1, each is the question with one entity in place of both. Here the middle is cut
at the connective, not along a parse, so a verb that stands before the connective is never lost.
"""

import re

from spacy_drop.mentions import Extent

_AUXILIARY = r"(?:did|does|do|is|are|was|were|has|have|had|will|would)"
_PREPOSITION = r"(?:in|on|at|by|for|from|with|during|against|as|to|of|among)"
_RANK = r"(?:(?:second|third)[ -])?(?:\w{3,}est|first|second|third|fourth|last|final|\d[a-z]{2})"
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
_PLAIN_ADJECTIVE = {
    "longer": "long", "shorter": "long", "older": "old", "younger": "old", "taller": "tall",
    "higher": "high", "lower": "high", "larger": "large", "smaller": "large", "bigger": "big",
    "farther": "far", "further": "far", "faster": "fast", "slower": "fast", "heavier": "heavy",
    "lighter": "heavy", "wider": "wide", "deeper": "deep",
}  # fmt: skip
_TIME_UNIT = r"\bhow (?:many (?:\w+ )?(?:year|month|week|day|hour|decade|centurie)s?|long)\b"
_TIME_LINK = r"\b(?:after|before|between|from|since|until|prior|following|apart|separated?)\b"
_CLAUSE = (
    rf"\b(?:{_AUXILIARY}|(?<!the )(?-i:[a-z]{{2,}}ed)|began|became|took|won|lost|fell|left|came"
    r"|went|made|sent|broke|met|gave|set|rose|held|built|fought|led)\b"
)


def rewrite(question: str, first: Extent, second: Extent) -> tuple[str, str]:
    """The subquestions that ask for the value of `first` and of `second`."""
    opening, middle = question[: first.start], question[first.end : second.start]
    closing = question[second.end :].rstrip(" ?.!")
    one, other = _complete(first.of(question), second.of(question))
    if _asks_for_interval(opening, middle):
        return _when(opening, one, ""), _when(middle, other, closing)

    shared, dropped = _split_at_connective(middle)
    if _search(rf"^\W*{_AUXILIARY}\W*$", closing) or closing.strip() == shared.strip():
        closing = ""  # It repeats the verb: "than the visitors did".
    if _search(r"\bthan\s*$", opening) and _search(rf"^\W*{_AUXILIARY}\W*$", middle):
        # "How many more points than A did B score?"
        opening, shared = re.sub(r"(?i)than\s*$", "", opening) + middle, ""
    opening = _without_comparison(opening)
    shared = _COMPARATIVE.sub("", shared) if opening == question[: first.start] else shared
    return (
        _tidy(f"{opening}{one}{shared} {closing}"),
        _tidy(f"{_lead_in(opening, dropped)}{other}{shared} {closing}"),
    )


def _asks_for_interval(opening: str, middle: str) -> bool:
    frame = f"{opening} {middle}"
    if not _search(_TIME_UNIT, frame):
        return False
    if comparative := _COMPARATIVE.search(frame):
        return comparative.group().lower() in ("earlier", "later")
    return bool(_search(_TIME_LINK, frame))


def _when(before: str, event: str, closing: str) -> str:
    """Ask for an event's date, with the verb that the question puts before it, if any."""
    event = re.sub(r"(?i)^(?:the (?:time|year|day) (?:when |that )?(?!of)|when )", "", event)
    if verb := _search(rf"\b({_AUXILIARY})\s*$", before):
        return _tidy(f"When {verb.group(1).lower()} {event}{closing}")
    if passive := re.fullmatch(r"(.+?) (was|were|is|are) (.+)", event):
        return _tidy(f"When {passive[2]} {passive[1]} {passive[3]}{closing}")
    # A clause cannot take "did" without a list of verb forms.
    is_clause = _search(_CLAUSE, event) and not _search(r"^\w+ing\b|\bbeing\b", event)
    frame = "When was it that" if is_clause else "When was"
    return _tidy(f"{frame} {event}{closing}")


def _split_at_connective(middle: str) -> tuple[str, str]:
    for pattern in _CONNECTIVES:
        if found := list(re.finditer(pattern, middle, re.IGNORECASE)):
            return middle[: found[-1].start()].rstrip(" ,"), middle[found[-1].end() :]
    return middle.rstrip(" ,"), ""


def _without_comparison(opening: str) -> str:
    """The words before the first entity, made to ask for one value."""
    if _search(r"\bdifferen", opening):
        return _without_difference(opening)
    if degree := _search(r"\bhow much (\w+er)\b", opening):
        plain = _PLAIN_ADJECTIVE.get(degree[1].lower(), "much")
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
    article = found.group() if (found := _search(r"\b(?:the|an?) $", rest)) else ""
    if measure := _search(rf"^ (?:in|of) (.+?) (?:{_AUXILIARY} (?:there )?)?between\b", rest):
        return f"What was the {measure[1].removeprefix('the ')} of {article}"
    between = _search(r"\b(?:between|from)\b", rest)
    rest = rest[between.end() :] if between else rest
    rest = re.sub(rf"(?i)^\s*(?:(?:{_AUXILIARY}|there|in|of)\b\s*)*", "", rest)
    unit = _search(r"\bhow many (?!is\b|was\b|the\b)(\w+)", opening.removesuffix(rest))
    asks_unit = unit and not unit[1].lower().startswith("differen")
    return f"How many {unit[1]} was {rest}" if unit and asks_unit else f"What was {rest}"


def _lead_in(opening: str, dropped: str) -> str:
    """The opening, with the second entity's own preposition: "at home than on the road"."""
    own = _search(
        rf"\b({_PREPOSITION})( the)? $", dropped.removeprefix(" to").removeprefix(" with")
    )
    shared = _search(rf"\b{_PREPOSITION}( the)? $", opening)
    return opening[: shared.start()] + own.group() if own and shared else opening


def _complete(one: str, other: str) -> tuple[str, str]:
    """Restore the words that one entity leaves to the other: "Ann's longest kick", "her first"."""
    owner = _search(r"^.+?(?:['’]s|s['’])(?= )", one)
    if owner:
        other = re.sub(r"(?i)^(?:his|her|its|their)\b", lambda _: owner.group(), other)
        if _search(r"(?:['’]s|s['’])$", other):
            return one, other + one[owner.end() :]
    return _with_head(one, other), _with_head(other, one)


def _with_head(entity: str, model: str) -> str:
    bare = _search(rf"\b{_RANK}( one)?$", entity)
    head = _search(rf"\b{_RANK}( (?!one$).+)", model)
    if not (bare and head) or _search(rf"^ {_RANK}$", head[1]):
        return entity
    return entity.removesuffix(" one") + head[1]


def _tidy(text: str) -> str:
    text = re.sub(r" (?=[,;:]|['’]s\b)", "", " ".join(text.split())).strip(" ,;:?")
    text = re.sub(r"\b(the) the\b", r"\1", text)
    return f"{text[:1].upper()}{text[1:]}?"


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)
