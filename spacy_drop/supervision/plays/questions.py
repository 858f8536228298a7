"""From a football question to the plans that it may mean, the likeliest first."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...examples import Pick
from ...mentions import Extent
from ...problems.problem import Problem
from .. import cues
from .accidents import final_score
from .comparisons import choices, differences
from .filters import GOALS, TOUCHDOWNS, Filter, described
from .names import Name
from .plans import POINTS, Plan, counted, measured, numbers, things
from .report import Play, Report, plays_of

_WHO = re.compile(r"\bwho\b|\b(which|what) (\w+ ){0,2}?(player|kicker|team|q\w*b|receiver|running)")
_YARDS = re.compile(r"many (\w+ ){0,3}?(yards|yds)|how (long|far)\b|yardage|^(what|which|list)")
_FEW = re.compile(r"\b(two|three|2|3) (longest|shortest)|\b(top|longest|shortest) (two|three|2|3)")
_COUNTED = re.compile(r"how many(?!.*(players|kickers|teams)).*(touchdown|\btd|goal|\bfg|\bscor)")
_TOTAL = re.compile(r"\b(total|combined?|(al)?together|add|sum|many)\b")


def plans(problem: Problem) -> Iterator[Plan]:
    report, asked = plays_of(problem), problem.asked.lower()
    if not report.plays:
        return
    yield from choices(problem, report)
    yield from differences(problem, report)
    wanted = described(asked, report, problem.text)
    condition = cues.threshold(problem)
    compares = re.search(r"\b(than|compared?|differ\w+|or|longer|shorter)\b", asked)
    if wanted is None or (compares and not condition):
        return
    if re.search(r"\bat (least|most) (one|two|three|\d) (?!yard)|\beach\b", asked):
        return
    if re.search(r"\d\+|most points", asked):
        return
    if condition is None and not _FEW.search(asked):
        amounts = [m for m in problem.numbers if problem.question.holds(m) and m.kind == "amount"]
        if any(m.unit != "yard" for m in amounts):
            return
        report = _of_stated_length(problem, report)
    if _WHO.search(asked):
        yield from _who(problem, report, wanted)
    elif re.search(r"many (total )?points", asked):
        yield from _points(problem, report, wanted)
    elif kept := _kept(problem, report, wanted):
        yield from _over_kept(asked, kept)
    elif _YARDS.search(asked) and (wanted.kinds or wanted.order or wanted.players):
        average = re.search(r"\b(average|mean)\b", asked)
        plan = measured(wanted, report, "mean" if average else "sum")
        # "How many yards did Lee get?" may mean any one of his plays.
        if plan and (wanted.kinds or wanted.order or plan.program == "number"):
            yield plan
    elif _COUNTED.search(asked) and not wanted.order:
        yield counted(wanted, report)


def _of_stated_length(problem: Problem, report: Report) -> Report:
    """For "how many 1-yard touchdowns", only the plays of that length."""
    stated = {m.value for m in problem.numbers if problem.question.holds(m) and m.unit == "yard"}
    plays = [p for p in report.plays if p.yards is not None and p.yards.value in stated]
    return replace(report, plays=tuple(plays)) if stated else report


def _kept(problem: Problem, report: Report, wanted: Filter) -> Plan | None:
    """The yards that meet a threshold, or the longest or shortest few."""
    plays = tuple(wanted.plays(report))
    if few := _FEW.search(problem.asked.lower()):
        at = problem.from_question(Extent(*few.span()))
        name = "bottom" if "shortest" in problem.asked.lower() else "top"
        limits = [number for number in problem.numbers if at.holds(number)]
    elif condition := cues.threshold(problem):
        name, limits = condition
    else:
        return None
    picks = (numbers(plays), *map(Pick.of, limits))
    slots = (None, *(Extent(limit.start, limit.end) for limit in limits))
    return Plan(f"{name}(numbers{', number' * len(limits)})", picks, plays, slots)


def _over_kept(asked: str, kept: Plan) -> Iterator[Plan]:
    if not _YARDS.search(asked):
        yield replace(kept, program=f"count({kept.program})")
        return
    if _TOTAL.search(asked):
        yield replace(kept, program=f"sum({kept.program})")
    yield kept


def _points(problem: Problem, report: Report, wanted: Filter) -> Iterator[Plan]:
    whole_game = not (wanted.quarters or wanted.players or wanted.kinds)
    # A stated score is surer than a tally, and the search finds it.
    if wanted.order or (whole_game and final_score(problem)):
        return
    if re.search(
        r"\b(more|fewer|less|up|by\W*$|over|between)\b", problem.asked.replace("put up", "")
    ):
        return
    plays = tuple(wanted.plays(report))
    picks = [things([p.thing for p in plays if p.kind in kinds]) for kinds in (TOUCHDOWNS, GOALS)]
    yield Plan(POINTS, tuple(picks), plays)


def _who(problem: Problem, report: Report, wanted: Filter) -> Iterator[Plan]:
    asked = problem.asked.lower()
    roles = [wanted.role] if wanted.role else ["scorer", "passer"]
    if re.search(r"\bteams?\b", asked):
        roles = ["team"]
    elif wanted.players:
        roles = ["scorer", "passer"]
    elif not wanted.kinds and asked.startswith("who") and not wanted.team:
        roles.append("team")
    kept = _kept(problem, report, wanted)
    ranked = kept or (measured(wanted, report) if wanted.order else None)
    plays = tuple(wanted.plays(report))
    for role in roles:
        if ranked:
            yield from _relocated(problem, ranked, role)
            continue
        names = [name for play in plays if (name := getattr(play, role))]
        if wanted.order or not names or len(names) < len(plays):
            continue
        if re.search(r"(?<!second )\b(most|more) (?!\w* ?(yard|point))", asked):
            yield Plan("commonest(things)", (things(list(dict.fromkeys(names))),), plays)
        elif not re.search(r"\b(most|more|least|fewe\w+|less|both|two|three)\b", asked):
            several = len({name.key for name in names}) > 1
            if several or re.search(r"players|kickers|receivers|backs|\ball\b", asked):
                yield Plan("things", (_each_once(names),), plays)


def _each_once(names: list[Name]) -> Pick:
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[name.key].append(Extent(name.start, name.end))
    return Pick(tuple(map(tuple, groups.values())))


def _relocated(problem: Problem, ranked: Plan, role: str) -> Iterator[Plan]:
    outcome = ranked.grounding.replay(problem)
    kept = [step.value for step in outcome.steps if step.operation != "distinct"]
    if outcome.value is None:
        return
    by_start: dict[int, Play] = {play.thing.start: play for play in ranked.plays}
    plays = [by_start[source.start] for source in kept[-1].sources]
    holders = [name for play in plays if (name := getattr(play, role))]
    if len(holders) == len(plays):
        held = replace(things(holders), anchors=tuple(play.thing for play in plays))
        program = f"relocate({ranked.program}, holder)"
        yield replace(ranked, program=program, picks=(*ranked.picks, held))
