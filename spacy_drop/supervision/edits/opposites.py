"""Finds the one word that gives a question its direction, and that word's opposite."""

import re

from ...mentions import Extent
from ...problems.problem import Problem


def _both_ways(pairs: str) -> dict[str, str]:
    """Where a word has two opposites, the first pair wins."""
    table: dict[str, str] = {}
    for first, second in (pair.split("/") for pair in pairs.split()):
        table.setdefault(first, second)
        table.setdefault(second, first)
    return table


_SUPERLATIVES = _both_ways(
    "longest/shortest largest/smallest biggest/smallest highest/lowest greatest/smallest "
    "most/least most/fewest earliest/latest first/last oldest/youngest"
)
_DIRECTIONS = _SUPERLATIVES | _both_ways(
    "more/less more/fewer larger/smaller bigger/smaller higher/lower greater/smaller "
    "longer/shorter earlier/later older/younger first/second"
)
_DIRECTIONS |= {"first": "last"}
_ORDINALS = ("first", "second", "last")
_PLURAL = re.compile(r" (\w+ )?(\w+[^sui\W]s|people|men|women|children)\b")
_PLAY = re.compile(r"\b(scor|kick|thr[eo]w|ca(tch|ught)|touchdown|td|field goal|pass(es)?\b|run\b)")
_ONE_PLAY = ("first", "second", "last", "earlier", "later", "longer", "shorter")


def opposite_direction(problem: Problem, pointers: tuple[Extent, ...]) -> tuple[Extent, str] | None:
    """For a comparison of two things, whose own words are left alone."""
    found = [
        word
        for word in _words(problem, _DIRECTIONS)
        if not any(pointer.overlaps(word) for pointer in pointers)
        and (word.of(problem.text) not in _ORDINALS or _ends_clause(word, problem))
    ]
    if len(found) != 1:
        return None
    word = found[0].of(problem.text)
    # Of two players with several plays each, the same one may have the first and the last.
    of_plays = (word in _ONE_PLAY or word.endswith("est")) and _PLAY.search(problem.asked.lower())
    offers_options = " or " in problem.asked
    if (of_plays and offers_options) or re.match(r" than \d", problem.text[found[0].end :]):
        return None
    return _turned(found[0], _DIRECTIONS[word], problem)


def opposite_rank(problem: Problem, end: str) -> tuple[Extent, str] | None:
    """For a question whose program takes this end of a set, as `max` or `first`."""
    by_size = end in ("max", "min")
    found = [
        word
        for word in _words(problem, _SUPERLATIVES)
        if (word.of(problem.text) in ("first", "last", "earliest", "latest")) != by_size
        and not re.match(r" (half|quarter|recent)", problem.text[word.end :])
    ]
    if len(found) != 1:
        return None
    return _turned(found[0], _SUPERLATIVES[found[0].of(problem.text)], problem)


def _words(problem: Problem, table: dict[str, str]) -> list[Extent]:
    return [
        word
        for word in problem.words
        if problem.question.holds(word)
        and word.of(problem.text) in table
        and not problem.text.endswith((" at ", " or ", " no "), 0, word.start)
    ]


def _ends_clause(word: Extent, problem: Problem) -> bool:
    """Tells "came first" from "the first half"."""
    return bool(re.match(r" ?([,:;?]|$)| the ", problem.text[word.end :]))


def _turned(word: Extent, opposite: str, problem: Problem) -> tuple[Extent, str] | None:
    after_article = problem.text.endswith((" a ", " an "), 0, word.start)
    if after_article and (opposite[0] in "aeiou" or problem.text[word.start] in "aeiou"):
        return None
    if _PLURAL.match(problem.text, word.end):
        opposite = {"less": "fewer", "least": "fewest"}.get(opposite, opposite)
    return word, opposite
