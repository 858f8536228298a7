"""How close a mention stands to some words of the question."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..mentions import Extent
from ..text.case import Case
from ..text.words import STOP_WORDS, stem

_ALIASES = {"td": "touchdown", "tds": "touchdown", "rushing": "run", "rush": "run", "ran": "run"}
_ALIASES |= {"reception": "pass", "passing": "pass", "catch": "pass", "intercepted": "interception"}
_ASKING = {"many", "much", "more", "fewer", "less", "compared", "longest", "shortest", "longer"}
_ASKING |= {"shorter", "difference", "total", "game", "percent", "percentage", "yards", "years"}
_ASKING |= {"happened", "event"}
_BREAKS = frozenset({",", ";", ":", "and", "while", "but", "with"})
_BREAK_LENGTH = 4
"""A clause boundary counts as this many words."""
_REACH = 6.0
_SAME_SENTENCE = 0.35


def term(word: str) -> str:
    return stem(_ALIASES.get(word.lower(), word))


class Affinity:
    """Word positions of one case, for measuring distances in its passage."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._position: dict[int, int] = {}
        self._places: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._sentences: dict[str, set[int]] = defaultdict(set)
        position = 0
        for word in case.words:
            text = word.of(case.text)
            position += _BREAK_LENGTH if text in _BREAKS else text[0].isalnum()
            self._position.update(dict.fromkeys(range(word.start, word.end), position))
            if case.passage.holds(word):
                sentence = case.sentence_of(word)
                self._places[term(text), sentence].append(position)
                self._sentences[term(text)].add(sentence)

    def content_words(self, extent: Extent) -> list[Extent]:
        return [
            word
            for word in self.case.words
            if extent.holds(word)
            and (text := word.of(self.case.text).lower())[0].isalnum()
            and text not in STOP_WORDS
            and text not in _ASKING
        ]

    def terms(self, extent: Extent) -> frozenset[str]:
        """The content words there that the passage has too."""
        found = (term(word.of(self.case.text)) for word in self.content_words(extent))
        return frozenset(t for t in found if t in self._sentences)

    def distance(self, first: Extent, second: Extent) -> int:
        return max(
            self._position[second.start] - self._position[first.end - 1],
            self._position[first.start] - self._position[second.end - 1],
            0,
        )

    def of(self, mention: Extent, terms: Iterable[str]) -> float:
        """From 0, no term in the mention's sentence, to 1, all of them beside it."""
        sentence = self.case.sentence_of(mention)
        start, end = self._position[mention.start], self._position[mention.end - 1]
        score = mass = 0.0
        for wanted in sorted(terms):
            rarity = 1 / math.sqrt(len(self._sentences[wanted]))
            mass += rarity
            if places := self._places.get((wanted, sentence)):
                gap = min(max(start - place, place - end, 0) for place in places)
                score += rarity * (_SAME_SENTENCE + (1 - _SAME_SENTENCE) * math.exp(-gap / _REACH))
        return score / mass if mass else 0.0


@lru_cache(maxsize=4)
def affinity_of(case: Case) -> Affinity:
    return Affinity(case)
