"""How close a mention stands to some words of the question."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ...mentions import Extent
from ...problems.problem import Problem
from ...text.words import STOP_WORDS, stem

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
    """Word positions of one problem, for measuring distances in its passage."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._position: dict[int, int] = {}
        self._places: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._sentences: dict[str, set[int]] = defaultdict(set)
        position = 0
        for word in problem.words:
            text = word.of(problem.text)
            position += _BREAK_LENGTH if text in _BREAKS else text[0].isalnum()
            self._position.update(dict.fromkeys(range(word.start, word.end), position))
            if problem.passage.holds(word):
                sentence = problem.sentence_of(word)
                self._places[term(text), sentence].append(position)
                self._sentences[term(text)].add(sentence)

    def content_words(self, extent: Extent) -> list[Extent]:
        return [
            word
            for word in self.problem.words
            if extent.holds(word)
            and (text := word.of(self.problem.text).lower())[0].isalnum()
            and text not in STOP_WORDS
            and text not in _ASKING
        ]

    def terms(self, extent: Extent) -> frozenset[str]:
        """The content words there that the passage has too."""
        found = (term(word.of(self.problem.text)) for word in self.content_words(extent))
        return frozenset(t for t in found if t in self._sentences)

    def distance(self, first: Extent, second: Extent) -> int:
        return max(
            self._position[second.start] - self._position[first.end - 1],
            self._position[first.start] - self._position[second.end - 1],
            0,
        )

    def of(self, mention: Extent, terms: Iterable[str]) -> float:
        """From 0, no term in the mention's sentence, to 1, all of them beside it."""
        sentence = self.problem.sentence_of(mention)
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
def affinity_of(problem: Problem) -> Affinity:
    return Affinity(problem)
