"""The two things on either side of a connective such as "than".

The second is easy to find, since the connective opens it. The first is then the phrase before the
connective that looks most like the second.
"""

import re

from ...mentions import Extent
from .phrases import likeness, opened_like, phrases_in
from .regions import Pair, find_all, find_first, nonempty, skip, trim
from .wording import (
    AUXILIARY,
    COMMA,
    COMPARATIVE,
    DO,
    MEASURE,
    NOT_RANGE,
    PAST,
    PREPOSITION,
    VERB,
    YEAR,
)

# In order of trust: "more than 40" is a bound, and "over" has other senses.
_CONNECTIVES = (
    r"(?<!more )(?<!less )(?<!fewer )\b(?:rather )?th[ae]n\b(?= \D)"
    r"|\b(?:(?:when|as) )?compared?(?: to| with| against)?\b|\bin comparison (?:to|with)\b"
    r"|\b(?:as opposed|relative) to\b|\b(?:versus|vs)\b\.?",
    r"\bth[ae]n\b",
    r"(?<!and )(?<!or )\bover\b",
)


def around_connective(question: str, whole: Extent) -> Pair | None:
    """The forms "how many more A ... than B" and "difference ... A compared to B"."""
    cue = find_first(rf"{COMPARATIVE}|\bdifferen\w+", question, whole)
    if cue is None:
        cue = find_first(r"\bhow (?:many|much)\b", question, whole)
        connectives: tuple[str, ...] = (r"\bcompared (?:to|with)\b|\bversus\b",)
    else:
        connectives = _CONNECTIVES
    if cue is None or find_first(r"\bor $", question, Extent(0, cue.start)):
        return None
    rest = Extent(cue.end, whole.end)
    link = next(filter(None, (find_first(c, question, rest) for c in connectives)), None)
    if link is None:
        return None
    left, right = Extent(cue.end, link.start), trim(question, Extent(link.end, whole.end))
    if not nonempty(question, left):
        # "longer than 40 yards" is a bound, but "more than B did A score" is a comparison.
        verb = find_first(AUXILIARY, question, right)
        if verb is None or find_first(r"^\W?\d|^(?:one|two|three|ten)\b", question, right):
            return None
        subject = next(phrases_in(question, Extent(verb.end, right.end)), None)
        return (Extent(right.start, verb.start), subject) if subject else None
    left = skip(r"between\b", question, left)
    if between := find_first(r"\bdifferen.*\bbetween\b", question, Extent(cue.start, left.end)):
        return Extent(between.end, left.end), right
    return _parallel(question, left, right)


def _parallel(question: str, left: Extent, right: Extent) -> Pair | None:
    """The phrase of `left` that `right` stands in for, and `right` less the shared words."""
    right = skip(rf"(?:there|they|it|he|she)\b|{AUXILIARY}", question, right)
    if action := find_first(rf"^(?-i:{VERB}|{PAST})", question, right):
        if action.of(question) in left.of(question).split():
            right = trim(question, Extent(action.end, right.end))
        elif pair := _actions(question, left, right):
            return pair
    lead = find_first(rf"^(?:{PREPOSITION}|of\b)", question, right)
    second = trim(question, Extent(lead.end, right.end)) if lead else right
    if lead and (twins := find_all(rf"\b{lead.of(question)}\b", question, left)):
        # The preposition may occur again inside the phrase: "at the end of play at home".
        inner = len(find_all(rf"\b{lead.of(question)}\b", question, second))
        rests = [trim(question, Extent(twin.end, left.end)) for twin in twins]
        if inner and len(rests) > inner:
            return rests[-1 - inner], second
        phrases = [p for rest in rests if (p := next(phrases_in(question, rest), None))]
        if phrases:
            first = max(reversed(phrases), key=lambda p: likeness(question, p, second))
            return _balanced(question, first, second, left)
    verb = find_first(AUXILIARY, question, left)
    if verb and _is_measured(question, left, verb, second):
        return Extent(verb.end, left.end), second
    phrases = list(phrases_in(question, left))
    if not phrases:
        return None
    # "tons of wheat than rice": what follows "of" may be compared alone.
    phrases += [
        Extent(of.end, phrase.end)
        for phrase in phrases
        for of in find_all(" of ", question, phrase)
    ]
    core = next(phrases_in(question, second), second)

    def fit(phrase: Extent) -> float:
        before = Extent(left.start, phrase.start)
        is_subject = find_first(rf"{DO} $", question, before)
        is_adjunct = find_first(r"\b(?:in|during|per|on|to|at|for) $", question, before)
        is_measure = not re.sub(MEASURE, "", phrase.of(question), flags=re.IGNORECASE).strip()
        prior = 0.4 * bool(is_subject) - 0.6 * bool(is_adjunct and not lead) - 3 * is_measure
        # What "how many" counts takes no article, so it is no match for a phrase with one.
        is_counted = phrase.start == left.start
        prior -= is_counted and bool(find_first(r"^(?:the|an?|his|her|its|their) ", question, core))
        return likeness(question, phrase, core) + prior

    return _balanced(question, max(phrases, key=fit), second, left)


def _actions(question: str, left: Extent, right: Extent) -> Pair | None:
    """Two verb phrases: "How many more games were won than lost?"."""
    verbs = find_all(rf"(?!{AUXILIARY})(?-i:{VERB}|{PAST})", question, left)
    verbs = [verb for verb in verbs if verb.start > left.start or verb.end == left.end]
    if not verbs:
        return None
    first = verbs[0] if " " not in right.of(question) else Extent(verbs[0].start, left.end)
    return _balanced(question, first, right, left) if first == verbs[0] else (first, right)


def _is_measured(question: str, left: Extent, verb: Extent, second: Extent) -> bool:
    """Whether the form is "how many yards longer was A than B", with all of A after the verb."""
    head = question[left.start : verb.start]
    return (
        verb.of(question).lower() in ("is", "was", "were", "are")
        and not re.sub(r"\b(?:yards?|dollars?)\b", "", head).strip()
        and not find_first(
            rf"^ (?:there\b|{VERB}|{PAST}|{PREPOSITION})", question, Extent(verb.end, left.end)
        )
        and not find_first(rf"^{YEAR}$", question, second)
    )


def _balanced(question: str, first: Extent, second: Extent, left: Extent) -> Pair:
    """Give both things the same tail: lengthen the first, or cut shared words from the second."""
    first = opened_like(question, first, second)
    if together := find_first(r"^ combined\b", question, Extent(first.end, left.end)):
        first = Extent(first.start, together.end)
    tail = Extent(first.end, left.end)
    for stop in find_all(
        rf"{NOT_RANGE}{PREPOSITION}(?! \d\d?\b)|{AUXILIARY}|{VERB}|{COMMA}", question, second
    ):
        word = stop.of(question)
        if stop.start == second.start or word in first.of(question).split():
            continue
        if re.fullmatch(PREPOSITION, word) and tail.of(question).startswith(f" {word} "):
            return Extent(first.start, left.end), second
        # "flats with a garden", "tenants living alone": these narrow the thing itself.
        if word == "with" or (word.endswith("ing") and re.fullmatch(VERB, word)):
            break
        if find_first(r"^(?:those|that|people|the ones?)\b|\b(?:who|that)\b", question, second):
            break
        return first, Extent(second.start, stop.start)
    return first, second
