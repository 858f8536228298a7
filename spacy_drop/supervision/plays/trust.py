"""How far the parse of a report can be trusted, where no gold answer will check a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...datasets import Item
from ...examples import whole_problem
from ...problems.problem import Problem
from .accidents import final_score
from .checking import agrees, results
from .periods import named_periods
from .plans import FIELD_GOAL, POINTS, TOUCHDOWN
from .report import Report, plays_of
from .scores import Kind

MIN_PLAYS = 3
_DISTANCE = re.compile(r"\d+(?=-yard(?!( \w+)? (line|drive)))|\d+(?= yards? (out|for a))")
_MISS = re.compile(r"\b(miss|block|wide (left|right)|no good|attempt)")
_ODD_POINTS = re.compile(r"conversion|extra.point|\bPAT\b|\ba safety|(2|two).point")


@dataclass(frozen=True, slots=True)
class Trust:
    """What may be asked about, beyond the kinds and yards of the plays."""

    players: bool
    teams: bool
    quarters: bool
    points: bool


def trust_in(passage: str, items: Sequence[Item]) -> Trust | None:
    """None if a play may be missing or misread."""
    problem = whole_problem("", passage)
    report = plays_of(problem)
    if len(report.plays) < MIN_PLAYS or not _complete(problem, report):
        return None
    points = not _ODD_POINTS.search(problem.text)
    for item in items:
        asked = whole_problem(item.question, passage)
        found = list(results(asked)) if item.answers else []
        # Conversions and safeties put a tally of points out, though every play is right.
        found = [result for result in found if points or result[0].program != POINTS]
        if found and not any(agrees(*result, item.answers[0], asked) for result in found):
            return None
    tallies = sorted(tally(report, team) for team in report.teams)
    final = sorted(int(problem.numbers[index].value) for index in final_score(problem)[:2])
    if points and final and sum(final) != tally(report):
        return None
    teams = _squads_differ(report) and not (points and final and final != tallies)
    players = _all_named(problem, report)
    quarters = [play.quarter or 0 for play in report.plays]
    named = {min(period.quarters) for period in named_periods(problem.text)}
    return Trust(
        players, teams and players, {2, 3, 4} <= named and quarters == sorted(quarters), points
    )


def tally(report: Report, team: str | None = None) -> int:
    plays = [p for p in report.plays if not team or (p.team and p.team.key == team)]
    return sum(FIELD_GOAL if play.kind == Kind.FIELD_GOAL else TOUCHDOWN for play in plays)


def _complete(problem: Problem, report: Report) -> bool:
    """Whether every play has a kind and yards, and every distance is a play's or a miss's."""
    for play in report.plays:
        if play.kind == Kind.TOUCHDOWN or play.yards is None:
            return False
    if re.search(r"\b(two|pair of|three) (\w+ )?\d+-yard", problem.text):
        return False
    starts = {play.thing.start for play in report.plays}
    return all(
        match.start() in starts
        or _MISS.search(problem.text, max(match.start() - 30, 0), match.end() + 40)
        for match in _DISTANCE.finditer(problem.text)
    )


def _all_named(problem: Problem, report: Report) -> bool:
    """Whether every play has its players, and no two of them share a surname."""
    names = {(n.key, n.of(problem.text)) for play in report.plays for n in play.players}
    surnames = [key for key, name in names if " " in name]
    named = all(len(play.players) == 1 + (play.kind == Kind.PASS) for play in report.plays)
    return named and len(set(surnames)) == len(surnames)


def _squads_differ(report: Report) -> bool:
    """Two kickers or two passers on one side are most often a wrong guess at a team."""
    if not all(play.team for play in report.plays):
        return False
    kickers = {(p.team, p.scorer) for p in report.plays if p.kind == Kind.FIELD_GOAL}
    passers = {(play.team, play.passer) for play in report.plays}
    for pairs in (kickers, passers):
        keys = {(team.key, name.key) for team, name in pairs if team and name}
        if len(keys) > len({team for team, _ in keys}):
            return False
    return True
