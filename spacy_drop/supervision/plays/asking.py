"""Makes new questions about the plays of a real report."""

import random
import re
from collections.abc import Iterator, Sequence

from ...datasets import Item
from ...examples import Grounding, Pick, TrainingExample, whole_problem
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from ...programs.trees import parse
from ...programs.values import Quantity, Value
from . import wordings
from .checking import as_example, results
from .filters import TOUCHDOWNS
from .names import ALIASES, team_names, team_of
from .plans import Plan
from .report import Report, plays_of
from .scores import Kind
from .trust import Trust, tally, trust_in

PER_PASSAGE = 6
_TRIES = 40
_ZEROS_KEPT = 0.4
"""Random filters often admit no play, which real questions seldom do."""
_OUTCOMES_ASKED = 0.4
_OUTCOME = re.compile(
    r"With (?:the|this|their) (?:\w+ )?(win|victory|loss), (?:the )?(\w+(?: \w+)?)"
)


def new_examples(
    passage: str, items: Sequence[Item], rng: random.Random
) -> Iterator[TrainingExample]:
    """Questions that `items` do not ask; none if the parse is in doubt or contradicts them."""
    if (trust := trust_in(passage, items)) is None:
        return
    problem = whole_problem("", passage)
    examples = (
        list(_outcome(passage, problem, trust, rng)) if rng.random() < _OUTCOMES_ASKED else []
    )
    asked = {item.question.lower() for item in items}
    unused = dict(wordings.WORDINGS)
    for _ in range(_TRIES):
        if len(examples) == PER_PASSAGE:
            break
        (wording,) = rng.choices(list(unused), list(unused.values()))
        question = _worded(wording, problem, trust, rng)
        if question is None or question.lower() in asked:
            continue
        posed = whole_problem(question, passage)
        result = next(results(posed), None)
        if result and _sound(*result, posed, rng):
            examples.append(as_example(question, passage, *result))
            del unused[wording]
    yield from examples


def _worded(wording: str, problem: Problem, trust: Trust, rng: random.Random) -> str | None:
    """None if the wording needs something that the report lacks, or that is not trusted."""
    if ("team" in wording and not trust.teams) or ("many points" in wording and not trust.points):
        return None
    if re.search("who|player", wording, re.IGNORECASE) and not trust.players:
        return None
    report = plays_of(problem)
    kind = rng.choice([Kind.FIELD_GOAL, Kind.FIELD_GOAL, *wordings.NOUNS, Kind.TOUCHDOWN])
    other = rng.choice(
        [k for k in wordings.NOUNS if (k == Kind.FIELD_GOAL) != (kind == Kind.FIELD_GOAL)]
    )
    parts = dict(zip(("play", "plays"), rng.choice(wordings.NOUNS[kind]), strict=True))
    parts |= zip(("other", "others"), rng.choice(wordings.NOUNS[other]), strict=True)
    parts |= zip(("do", "did", "done"), rng.choice(wordings.VERBS[kind]), strict=True)
    teams = [_team(team, problem, rng) for team in report.teams] if trust.teams else []
    sides = _players(problem, report, kind, parts["do"] == "throw", rng)
    sides = rng.sample(teams, len(teams)) if teams and rng.random() < 0.4 else sides
    parts |= zip(("who", "rival"), sides, strict=False)
    parts |= zip(("whose", "rivals"), (re.sub("s's$", "s'", f"{s}'s") for s in sides), strict=False)
    parts |= {"team": rng.choice(teams)} if teams else {}
    whens = ["", "", " in the game"]
    if trust.quarters:
        parts |= zip(("period", "other_period"), rng.choice(wordings.PERIODS), strict=True)
        whens += [f" in the {parts['period']}"] * 2 + [f" during the {parts['period']}"]
    length = int(rng.choice([play.yards.value for play in report.plays if play.yards]))
    limit = rng.choice((25, 30, 35, 40, 45, 50) if kind == Kind.FIELD_GOAL else (5, 10, 15, 20, 30))
    choices: dict[str, Sequence[str]] = {
        "when": whens,
        "rank": wordings.RANKS,
        "place": wordings.PLACES,
        "end": ("first", "last"),
        "extreme": ("longest", "shortest"),
        "longer": ("longer", "shorter"),
        "more": ("more", "more", "fewer"),
        "few": ("two", "two", "three"),
        "Who": ("Who", "Which player"),
        "length": (str(length),),
        "limit": [text.format(limit, limit + rng.choice((10, 20))) for text in wordings.LIMITS],
    }
    try:
        return wording.format(**parts, **{key: rng.choice(c) for key, c in choices.items()})
    except KeyError:
        return None


def _team(team: str, problem: Problem, rng: random.Random) -> str:
    city = ALIASES[team][1]
    by_city = city in problem.text and team_of(city, plays_of(problem).teams) and rng.random() < 0.3
    return city if by_city else f"the {team}"


def _players(
    problem: Problem, report: Report, kind: Kind, threw: bool, rng: random.Random
) -> list[str]:
    """Those who made plays of a kind, in any order, by full name or by surname."""
    kinds = TOUCHDOWNS if kind == Kind.TOUCHDOWN else {kind}
    names = [p.passer if threw else p.scorer for p in report.plays if p.kind in kinds]
    spelled = {name.key: name.of(problem.text) for name in reversed(names) if name}
    chosen = [name if rng.random() < 0.6 else name.split()[-1] for name in spelled.values()]
    return rng.sample(chosen, len(chosen))


def _sound(plan: Plan, value: Value, problem: Problem, rng: random.Random) -> bool:
    """Whether the question has one answer, and presumes nothing false."""
    program = parse(plan.program)
    if program.operation == "difference" and not _first_is_as_asked(plan, problem):
        return False
    if program.operation == "commonest":
        names = [name.of(problem.text).split()[-1] for name in plan.picks[0].chosen]
        counts = sorted(map(names.count, set(names)))
        return len(names) == len(plan.plays) and counts[-1] > max([1, *counts[:-1]])
    leaves = zip(program.leaves, plan.picks, strict=True)
    sets = [_values(pick) for leaf, pick in leaves if leaf.startswith("number")]
    tied = any(len(set(values)) < len(values) for values in sets)
    if tied and re.search(r"_m(ax|in)|^(top|bottom|relocate\(m)", plan.program):
        return False
    if plan.program == "number" or (sets and len(sets[0]) < 2 and not plan.pair):
        return False
    return not (isinstance(value, Quantity) and not value.value) or rng.random() < _ZEROS_KEPT


def _values(pick: Pick) -> list[int]:
    return [int(at.value) for at in pick.chosen if isinstance(at, NumberMention)]


def _first_is_as_asked(plan: Plan, problem: Problem) -> bool:
    """In "how many more of A than B", A must be the greater."""
    if not re.search(r"\b(more|longer)\b", problem.asked):
        return True
    sizes = []
    for pick, term in zip(plan.picks, parse(plan.program).arguments, strict=True):
        if term.operation == "count":
            sizes.append(len(pick.groups))
        else:
            values = _values(pick)
            sizes.append({"max": max(values), "min": min(values)}.get(term.operation, sum(values)))
    return sizes[0] > sizes[1]


def _outcome(
    passage: str, problem: Problem, trust: Trust, rng: random.Random
) -> Iterator[TrainingExample]:
    """Who won or lost, if the report says so and the tally does not deny it."""
    report, told = plays_of(problem), _OUTCOME.search(problem.text)
    team = team_of(told[2], report.teams) if told else None
    if not told or not team or len(report.teams) < 2:
        return
    rival = report.teams[1 - report.teams.index(team)]
    winner, loser = (rival, team) if told[1] == "loss" else (team, rival)
    if trust.teams and tally(report, winner) >= tally(report, loser):
        answer, questions = rng.choice(
            [(winner, wordings.WINNING)] * 2 + [(loser, wordings.LOSING)]
        )
        names = [name for name in team_names(problem.text, report.teams) if name.key == answer]
        places = tuple(Extent(name.start, name.end) for name in names)
        places = tuple(at for at in places if answer in at.of(problem.text)) or places
        groundings = (Grounding("span", (Pick((places,)),)),)
        yield TrainingExample(rng.choice(questions), passage, groundings, reading=places)
