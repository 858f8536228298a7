"""Which words of the passage repeat those of the question, exactly or in another spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..text.words import STOP_WORDS, stem, words
from .problem import Problem
from .synonyms import synonyms

_NUMERALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
]
_SAME = {
    **{word: str(n) for listed in (_NUMERALS, _ORDINALS) for n, word in enumerate(listed, 1)},
    **{month[:size]: month[:3] for month in _MONTHS for size in (3, 4, len(month))},
    **{"quarter": "q", "half": "h", "fiscal": "fy", "%": "percent", "percentage": "percent"},
    **{"qty": "quantity", "avg": "average", "mean": "average", "amt": "amount", "yr": "year"},
}
_ORDINAL_SUFFIX = re.compile(r"(?<=\d)(?:st|nd|rd|th)\Z|,")
_SHORTEST_PREFIX, _LONG_PREFIX = 4, 6
_ACRONYM = re.compile(r"([A-Z]{3,6})s?")


@dataclass(frozen=True)
class Matches:
    """Over `problem.words`, of which the first `passage` are the passage's."""

    passage: int
    content: NDArray[np.bool_]
    """(words,): neither punctuation nor a function word."""
    stems: NDArray[np.int64]
    """(words,): equal for inflections of one content word, and 0 for other words."""
    alike: NDArray[np.bool_]
    """(passage's words, question's words): the same word, its abbreviation or a synonym."""


def terms(text: str) -> list[str]:
    """The keys of a text's content words, for an index."""
    return [key for key in _keys([word.of(text) for word in words(text)]) if key]


def match_words(problem: Problem) -> Matches:
    spelled = [word.of(problem.text) for word in problem.words]
    passage = sum(word.start < problem.question.start for word in problem.words)
    keys, ids = _keys(spelled), dict[str, int]()
    stems = [ids.setdefault(stem(w), len(ids) + 1) if _is_content(w) else 0 for w in spelled]
    distinct = {key: n for n, key in enumerate(dict.fromkeys(keys[:passage]))}
    by_key = np.zeros((len(distinct), len(keys) - passage), dtype=bool)
    for column, asked in enumerate(keys[passage:]):
        if asked:
            start = asked[:_SHORTEST_PREFIX]
            rows = [n for k, n in distinct.items() if k.startswith(start) and _related(k, asked)]
            by_key[rows, column] = True
    alike = by_key[[distinct[key] for key in keys[:passage]]]
    for short, long in _acronyms(spelled[passage:], spelled[:passage]):
        alike[np.ix_(long, short)] = True
    for short, long in _acronyms(spelled[:passage], spelled[passage:]):
        alike[np.ix_(short, long)] = True
    for asked_words, told in synonyms(spelled[passage:], spelled[:passage]):
        content = [at for at in asked_words if keys[passage + at]]
        alike[np.ix_([at for at in told if keys[at]], content)] = True
    return Matches(passage, np.array([bool(key) for key in keys]), np.array(stems), alike)


def _is_content(word: str) -> bool:
    return word[0].isalnum() and word.lower() not in STOP_WORDS


@lru_cache(maxsize=1 << 16)
def _key(word: str) -> str:
    plain = _ORDINAL_SUFFIX.sub("", word.lower())
    if word == "may" or not (plain in _SAME or _is_content(word) or word in ("A", "US", "IT")):
        return ""
    return stem(_SAME.get(plain, plain))


def _keys(spelled: Sequence[str]) -> list[str]:
    keys = [_key(word) for word in spelled]
    for at in range(1, len(keys)):
        if keys[at - 1] == "fy" and len(keys[at]) == 2 and keys[at].isdigit():
            keys[at] = f"20{keys[at]}"
    return keys


def _related(one: str, other: str) -> bool:
    """As "admin" and "administrative" are, or "employees" and "employment"."""
    shared = min(len(one), len(other), _LONG_PREFIX)
    alphabetic = one.isalpha() and other.isalpha() and shared >= _SHORTEST_PREFIX
    return one == other or (alphabetic and one[:shared] == other[:shared])


def _acronyms(short: Sequence[str], long: Sequence[str]) -> Iterator[tuple[list[int], list[int]]]:
    """The places of words such as R&D or EPS in one text, and of what they stand for in another."""
    wanted = [(at, letters) for at, letters in _abbreviations(short) if len(letters) > 1]
    for skips in (STOP_WORDS | {"-", ","}, frozenset("-")) if wanted else ():
        places = [n for n, word in enumerate(long) if word.lower() not in skips and word != "&"]
        initials = "".join(long[n][0].lower()[0] if len(long[n]) > 1 else " " for n in places)
        for at, letters in wanted:
            for found in re.finditer(re.escape(letters), initials):
                yield at, places[found.start() : found.end()]


def _abbreviations(spelled: Sequence[str]) -> Iterator[tuple[list[int], str]]:
    for at, word in enumerate(spelled):
        if word == "&" and 0 < at < len(spelled) - 1 and len(spelled[at + 1]) == 1:
            yield [at - 1, at + 1], f"{spelled[at - 1]}{spelled[at + 1]}".lower()
        elif acronym := _ACRONYM.fullmatch(word):
            yield [at], acronym[1].lower()
