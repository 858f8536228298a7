"""Writes a sum's subquestions, one for each term of its "A, B and C", with no parser."""

import re
from collections.abc import Sequence

from ..mentions import Extent
from .wording import AUXILIARY, PAST_VERB, PREPOSITION, RANK, search, tidy

_NUMBER = r"\d+(?:[.,]\d+)*"
# A range or a bound is one word, so that its own "and" or "or" joins no terms.
_WORD = re.compile(
    rf"between (?:the ages of )?\S+ and [\w-]+|(?:(?:under|over) (?:the age of )?)?{_NUMBER}"
    rf"(?: to {_NUMBER})?(?: years(?: of age| old)?)?"
    r"(?: (?:or|and) (?:older|younger|over|under|more|less|fewer|above|below)\b(?! \d))?(?![\w-])"
    r"|\w+(?:[-'’./]\w+)*['’]?|\S",
    re.IGNORECASE,
)
_TOTAL = (
    r",? ?\b(?:(?:in|(?:the|a) (?=\w+ of)) ?total(?: of)?|total(?= \w)(?! of| after)"
    r"|combined(?! for)|(?:put |taken |added |all )?together|altogether|in all(?= ?[,?])"
    r"|all told|overall|jointly|between them|both|either)\b(?:,(?= [a-z]))?"
)
_CONJUNCTION = r"and|or|plus"
_ARTICLE = r"the|an?"
_BOUNDARY = (
    rf"\W|{_CONJUNCTION}|{_ARTICLE}|{AUXILIARY}|{PREPOSITION}|{PAST_VERB}|how|many|much|what|who"
    r"|that|there|it|he|she|they|we|you|i|not|than|after|before|into|per|sold|cost|total|between .*"
    r"|up|percent|percentage|more|less|fewer"
)
_MODIFIER = rf"{RANK}|\w+(?:ing|al|ic|ish|ary)|(?:fe)?male"


def ask_each_term(question: str, named: str = "") -> list[str]:
    """The question with each term in place of all, or nothing if it lists none.

    `named` is the whole list, where the pointers have marked it.
    """
    question, named = without_total(question), re.sub(_TOTAL, "", named, flags=re.I).strip()
    at = question.find(named) if lists(named) else -1
    terms = terms_of(question) if at < 0 else _cut(question, Extent(at, at + len(named)))
    if not terms:
        return []
    opening, closing = question[: terms[0].start], question[terms[-1].end :]
    return [tidy(f"{_lead_in(opening, t.of(question))}{closing}") for t in terms]


def without_total(question: str) -> str:
    """The question without the words, such as "combined", that ask for a sum."""
    question = re.sub(r"(?i)\b(the) (?:total|combined) (?=\w+ of\b)", r"\1 ", question)
    question = re.sub(r"(?i)\bthe (?:total|sum) (?:of|for) ", "", question)
    return tidy(re.sub(_TOTAL, "", question.rstrip(" ."), flags=re.IGNORECASE))


def lists(words: str) -> bool:
    return any(_is(_CONJUNCTION, word) for word in _WORD.findall(words))


def terms_of(question: str) -> list[Extent]:
    """The terms of the question's first list. The outer two end where their phrases seem to."""
    found = list(_WORD.finditer(question))
    words = [word.group() for word in found]
    for at, word in enumerate(words):
        if _is(_CONJUNCTION, word) and (bounds := _bounds(words, at)):
            return _cut(question, Extent(found[bounds[0]].start(), found[bounds[1] - 1].end()))
    return []


def _cut(question: str, whole: Extent) -> list[Extent]:
    terms: list[list[re.Match[str]]] = [[]]
    for word in _WORD.finditer(question, whole.start, whole.end):
        if _is(f",|{_CONJUNCTION}", word.group()):
            terms.append([])
        else:
            terms[-1].append(word)
    extents = [Extent(term[0].start(), term[-1].end()) for term in terms if term]
    return extents if len(extents) > 1 else []


def _bounds(words: Sequence[str], conjunction: int) -> tuple[int, int] | None:
    """The first word of the list around a conjunction, and the one after its last."""
    end = conjunction - (words[conjunction - 1 : conjunction] == [","])
    start = _start(words, end)
    if start == end:
        return None
    while start > 1 and words[_with_lead(words, start) - 1] == ",":
        comma = _with_lead(words, start) - 1
        if _start(words, comma) == comma or _shape(words[comma - 1]) != _shape(words[end - 1]):
            break
        start = _start(words, comma)
    last, stop = _last_term(words, conjunction)
    if last == stop:
        return None
    lead = _with_lead(words, start)
    if end > 1 and _shape(words[end - 1]) == _shape(words[last]) != "word":  # "Ann and Bo kick"
        alike = (i for i in range(last, stop) if _shape(words[i]) != _shape(words[last]))
        stop = next(alike, stop)
    elif lead and _is("did|does|do|will|would", words[lead - 1]):  # "did rent and food come to"
        stop -= stop - last > 1 and not _is("cost|total", "".join(words[stop : stop + 1]))
    elif end - start == 1 and _is(_MODIFIER, words[start]):  # "rushing and passing yards"
        stop = last + 1
    elif start and _is("many|much", words[start - 1]) and _is(r"\W*", "".join(words[stop:])):
        start = max(start, end - (stop - last))  # "How many pupils take art and music?"
    return start, stop


def _start(words: Sequence[str], end: int) -> int:
    """Where the term that ends before `end` starts. A name or a number starts with its like."""
    start = end
    while start and not _is(_BOUNDARY, words[start - 1]):
        if "word" != _shape(words[end - 1]) != _shape(words[start - 1]):
            break
        start -= 1
    return start


def _with_lead(words: Sequence[str], start: int) -> int:
    return start - bool(start and _is(_ARTICLE, words[start - 1]))


def _last_term(words: Sequence[str], conjunction: int) -> tuple[int, int]:
    start = conjunction + 1
    while start < len(words) and _is(f"{PREPOSITION}|{_ARTICLE}", words[start]):
        start += 1
    stop = start
    while stop < len(words) and not _is(_BOUNDARY, words[stop]):
        stop += 1
    if stop < len(words) and _is(_CONJUNCTION, words[stop]):  # "A and B and C"
        further = _last_term(words, stop)
        return further if further[0] < further[1] else (start, stop)
    return start, stop


def _lead_in(opening: str, term: str) -> str:
    """The opening and the term, whose own preposition or article replaces the first term's."""
    if search(rf"^{PREPOSITION} ", term):
        opening = re.sub(rf"(?i)\b{PREPOSITION} (?:(?:{_ARTICLE}) )?$", "", opening)
    elif search(rf"^(?:{_ARTICLE}) ", term):
        opening = re.sub(rf"(?i)\b(?:{_ARTICLE}) $", "", opening)
    return opening + term


def _shape(word: str) -> str:
    return "name" if word[0].isupper() else "number" if search(r"\d", word) else "word"


def _is(pattern: str, word: str) -> bool:
    return bool(re.fullmatch(pattern, word, re.IGNORECASE))
