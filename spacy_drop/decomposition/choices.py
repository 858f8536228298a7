"""Writes the two subquestions of a question that offers a choice: "Which is larger, A or B?"."""

import re
from collections.abc import Callable

from ..mentions import Extent
from .subquestions import when
from .wording import AUXILIARY, PAST_VERB, PLAIN_ADJECTIVE, PREPOSITION, search, tidy

_COPULA = r"(?:is|are|was|were)"
_ARTICLE = r"(?:\b(?:the|an?) )?"
_QUANTIFIER = rf"{_ARTICLE}(?<!\bor )\b(?:more|fewer|less|most|fewest|least)\b(?! than \d)"
_DEGREE = rf"{_ARTICLE}(?<!\bor )\b({'|'.join(PLAIN_ADJECTIVE)}|greater|cheaper|\w{{3,}}est)\b"
_ORDER = (
    r"\s*\b(?:the )?(?:first|second|last|earlier|earliest|later|latest|sooner|older|newer|younger"
    r"|(?:more|most) recent(?:ly)?)\b"
)
_HAPPENING = r"^(?:happen|occur|c[ao]me|t(?:ook|akes?) place)\w*$"
_WH_PHRASE = (
    rf"^(?:(?P<preposition>{PREPOSITION}) )?(?:(?P<where>where)|who|when|(?:which|what)"
    # Its noun ends at a verb, or else at the word before the comparative.
    rf"(?: (?!{AUXILIARY}\b|{PAST_VERB}\b|\S+ (?:{_QUANTIFIER}|{_DEGREE}|{_ORDER}))\S+)*"
    rf"(?: (?!{AUXILIARY}\b)\S+(?= (?:{AUXILIARY}|{PAST_VERB})\b))?) (?P<rest>.+)"
)


def ask_each_amount(question: str, first: Extent, second: Extent) -> tuple[str, str]:
    """For "Did it ship more in June or July?": "How much did it ship in June?", and in July."""
    return _ask_each(_amount, question, first, second)


def ask_each_date(question: str, first: Extent, second: Extent) -> tuple[str, str]:
    """For "Which was built first, A or B?": "When was A built?", and the same of B."""
    return _ask_each(_date, question, first, second)


def _ask_each(
    ask: Callable[[str, str], str], question: str, first: Extent, second: Extent
) -> tuple[str, str]:
    opening, closing = question[: first.start], question[second.end :].rstrip(" ?.!")
    one, other = (
        ask(_clause(opening, option.of(question), closing), option.of(question))
        for option in (first, second)
    )
    return one, other


def _clause(opening: str, option: str, closing: str) -> str:
    """The question about one option alone, which takes the place of any "which" or "who"."""
    opening = re.sub(r"(?i)^[^,]*, (?=(?:which|who|what|did|was|were|is|are)\b)", "", opening)
    lead = search(rf"(?:(?<=[,:] ){PREPOSITION} )?{_ARTICLE}$", opening)
    at = lead.start() if lead else len(opening)
    asked = search(_WH_PHRASE, opening[:at].rstrip(" ,:;-–—"))
    if not asked:
        return f"{opening}{option}{closing}"
    option, rest = f"{opening[at:]}{option}{closing}", asked["rest"]
    if search(rf"^{PREPOSITION} ", option):
        return f"{rest} {option}"
    if preposition := asked["preposition"] or (asked["where"] and "in"):
        return f"{rest} {preposition.lower()} {option}"
    if search(rf"^(?:did|does|do|{_COPULA} there)\b", rest):
        return f"{rest} {option}"
    if copula := search(rf"^{_COPULA}\b", rest):
        if search(r"^\w+ (?:\w+ )?group\b", opening) and not search(r"^the |group", option):
            option = f"the {option} group"
        return f"{copula.group()} {option}{rest[copula.end() :]}"
    return f"{option} {rest}"


def _amount(clause: str, option: str) -> str:
    inverted = search(rf"^({AUXILIARY}) (.*)", clause)
    verb, rest = (inverted[1].lower(), inverted[2]) if inverted else ("", clause)
    frame = rest.replace(option, "_" * len(option))  # An option may hold a comparative of its own.
    measure = r" (?:number|amount|percent\w*|share|proportion) of\b"
    if found := search(rf"{_QUANTIFIER}(?: of\b)?|{_DEGREE}{measure}", frame):
        return _how_many(verb, rest[: found.start()], rest[found.end() :].strip(), option)
    if not (found := search(_DEGREE, frame)):
        return tidy(f"What was the figure for {option}")
    before, after = rest[: found.start()], rest[found.end() :]
    if not verb:
        return tidy(f"{before} {'what' if after else 'how much'} {after}")
    plain = PLAIN_ADJECTIVE.get(re.sub(r"st$", "r", found[1].lower()), "much")
    # "the larger group" names the kind of both options, and adds nothing to one.
    return tidy(f"How {plain} {verb} {before} {after if found.group() == found[1] else ''}")


def _how_many(verb: str, subject: str, after: str, option: str) -> str:
    """Turn "more", which stood between `subject` and `after`, into "how many"."""
    rest = search(rf"(?:^| )(?:{PREPOSITION}|{AUXILIARY}|{PAST_VERB}|who|that)\b", after)
    cut = rest.start() if rest else len(after)
    if after.startswith(option):
        cut = len(option)
    elif not subject:  # "Did more people speak Welsh?"
        cut = len(after.split(" ")[0])
    counted, rest_of_it = after[:cut], after[cut:]
    if search(rf"^{_COPULA} (?!there\b)\w", f"{verb} {subject}") and " " not in counted:
        return tidy(f"How {counted or 'much'} {verb} {subject} {rest_of_it}")  # "is more common"
    plural = search(r"(?:s|people|men|children)\b", counted) or search("^[aw]e?re$", verb)
    how = f"how {'many' if plural else 'much'} {counted}"
    if not verb:
        return tidy(f"{subject} {how} {rest_of_it}")
    return tidy(f"{how} {'' if verb[0] == 'd' and not subject else verb} {subject} {rest_of_it}")


def _date(clause: str, option: str) -> str:
    before, found, after = clause.partition(option or "?")
    before, after = (re.sub(_ORDER, "", part, flags=re.IGNORECASE) for part in (before, after))
    alone = when("", option, "")
    # An option that is a clause has its own verb.
    if not found or alone != tidy(f"When was {option}") or search(_HAPPENING, after.strip()):
        return when(before, option, after) if search(r"^(?:did|does|do) $", before) else alone
    if search(rf"^{AUXILIARY} ", before):
        return tidy(f"When {before[0].lower()}{before[1:]}{option}{after}")
    return tidy(f"When was it that {before}{option}{after}") if after else alone
