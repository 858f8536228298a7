"""Tells when a search has reached a number of points from the wrong score."""

import re
from itertools import pairwise

from ...examples import Grounding
from ...mentions import Extent
from ...problems.problem import Problem
from .periods import asked_period, told_periods
from .report import plays_of

_RECORD = re.compile(r"\b(improv\w+|f[ae]ll\w*|dropp\w+|mov\w+|record|went|ros?e) (\w+ )?(to|of) $")
_POINTS = ("point", "points")
_STANDING = re.compile(r"\b(lead\w*|led|trail\w*|ahead|behind|winning|losing|up|down|have)\b")
_MID_GAME = re.compile(r"\b(after|before|when|largest|biggest|drive|early|until|point in|most)\b")


def about_scores(problem: Problem) -> bool:
    """Whether a question asks for the points of a football game."""
    return "points" in problem.asked.lower() and any(m.unit == "yard" for m in problem.numbers)


def one_score(problem: Problem, first: Extent, second: Extent) -> bool:
    """Whether two numbers are the halves of a score such as 24-17."""
    between = problem.text[min(first.end, second.end) : max(first.start, second.start)]
    return between.strip() in ("-", "–", "—", "to")


def final_score(problem: Problem) -> tuple[int, ...]:
    """The indices of the highest score told, unless a play that it cannot include follows it."""
    scores = _scores(problem)
    if not scores:
        return ()
    best = max(_total(problem, score) for score in scores)
    highest = [score for score in scores if _total(problem, score) == best]
    sentences = [problem.sentence_of(problem.numbers[score[0]]) for score in highest]
    plays = [problem.sentence_of(play.thing) for play in plays_of(problem).plays]
    # A report may open with the result.
    final = not plays or max(sentences) >= plays[-1] or min(sentences) < plays[0]
    return tuple(i for score in highest for i in score) if final and best >= 3 * len(plays) else ()


def is_accident(problem: Problem, grounding: Grounding) -> bool:
    asked = problem.asked.lower()
    if not about_scores(problem) or not plays_of(problem).plays or _MID_GAME.search(asked):
        return False
    if not re.search(r"many (\w+ )?points", asked):
        return False
    if "things" in grounding.tree.leaves:
        return True
    picked = {mention for pick in grounding.picks for mention in pick.chosen}
    used = {i for i, m in enumerate(problem.numbers) if m in picked and m.unit not in _POINTS}
    period = asked_period(problem)
    if period is None:
        return not _in_play(asked) and not used <= {*final_score(problem), *_results(problem)}
    if 1 not in period.quarters and not _STANDING.search(asked):
        return bool(used) and grounding.program != "difference(number, number)"
    return not used <= _score_at_end(problem, max(period.quarters))


def _results(problem: Problem) -> list[int]:
    """Scores told as a result, but for the first sentence's, which is often last week's."""
    return [
        index
        for first, second in _scores(problem)
        if problem.sentence_of(problem.numbers[first])
        and problem.text.startswith((" win", " victory", " loss"), problem.numbers[second].end)
        for index in (first, second)
    ]


def _in_play(asked: str) -> bool:
    return bool(re.search(r"\b(lead\w*|led|trail\w*|ahead|behind|deficit|need\w*|half)", asked))


def _score_at_end(problem: Problem, quarter: int) -> set[int]:
    """The last score told by the end of a quarter, and the next, which may recall it."""
    end = max((p.end for p in told_periods(problem) if max(p.quarters) <= quarter), default=0)
    plays = [play.thing for play in plays_of(problem).plays]
    if not end:
        return {index for score in _scores(problem) for index in score}
    last = max((problem.sentence_of(at) for at in plays if at.start < end), default=0)
    stop = min((at.start for at in plays if at.start >= end), default=problem.passage.end)
    return {
        index
        for score in _scores(problem)
        for index in score
        if problem.sentences[last].start <= problem.numbers[index].start < stop
    }


def _scores(problem: Problem) -> list[tuple[int, int]]:
    return [
        (index, index + 1)
        for index, (a, b) in enumerate(pairwise(problem.numbers))
        if problem.passage.holds(b) and one_score(problem, a, b) and max(a.value, b.value) < 75
        if not _RECORD.search(problem.text, max(a.start - 30, 0), a.start)
    ]


def _total(problem: Problem, score: tuple[int, int]) -> int:
    return int(sum(problem.numbers[index].value for index in score))
