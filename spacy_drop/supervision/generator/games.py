"""Invent a game of American football and tell it play by play."""

from dataclasses import dataclass

from . import names
from . import questions as q
from .draft import Amount, Draft, Mark, listed
from .questions import Question, added, slot
from .spelling import fresh
from .vocabulary import football as words

QUARTERS = ("first", "second", "third", "fourth")

Team = dict[str, list[str]]
"""The names of a team, and of its players by role."""


@dataclass(frozen=True, slots=True)
class Play:
    """A score. `scorer` kicked, ran or caught the ball, and `event` is what a count points to."""

    team: str
    kind: str
    quarter: int
    yards: Amount
    event: Mark
    scorer: Mark
    passer: Mark | None


def make_team(d: Draft, nickname: str) -> Team:
    def player() -> str:
        return f"{d.choice(words.FIRST_NAMES)} {names.surname(d)}"

    roles = {"field goal": 1, "passer": 1, "pass": 2, "run": 2}
    squad = {role: [player() for _ in range(size)] for role, size in roles.items()}
    return {"name": [f"the {nickname}", names.place(d)], **squad}


def play_game(d: Draft, teams: list[Team]) -> tuple[list[Play], list[str]]:
    mix = d.choice(((5, 1, 1), (2, 2, 1), (1, 4, 1), (1, 2, 3)))
    quarters = sorted(d.choices(range(4), k=d.randint(3, 6)))
    plays: list[Play] = []
    sentences = [
        d.say(words.OPENINGS, x=teams[0]["name"][0], y=teams[1]["name"][0], week=d.randint(2, 17))
        if d.chance(0.3)
        else ""
    ]
    for index, quarter in enumerate(quarters):
        if index < len(plays):
            continue
        team = d.choice(teams)
        (kind,) = d.choices(("field goal", "pass", "run"), mix)
        double = (
            kind == "field goal" and quarters[index + 1 : index + 2] == [quarter] and d.chance(0.6)
        )
        values = [_length(d, kind) for _ in range(1 + double)]
        yards = [d.amount(value, str(value)) for value in values]
        scorer = d.mark(d.choice(team[kind]))
        passer = d.mark(team["passer"][0]) if kind == "pass" else None
        noun = d.say(words.NOUNS[kind])
        if double:
            events = [d.mark(f"{yards[0]}-yard"), d.mark(f"{yards[1]}-yard {noun}")]
        else:
            events = [d.mark(f"{yards[0]}{d.choice('----- ')}yard {noun}")]
        score = listed(f"{article(n)} {event}" for n, event in zip(values, events, strict=True))
        plays += [
            Play(team["name"][0], kind, quarter, n, e, scorer, passer)
            for n, e in zip(yards, events, strict=True)
        ]
        clause = d.say(words.PLAYS[kind], x=scorer, qb=passer, score=score)
        opens = index == 0 or quarters[index - 1] != quarter
        frames = words.NEW_QUARTER if opens else words.SAME_QUARTER
        sentences.append(
            d.say(frames, play=clause, team=d.choice(team["name"]), nth=QUARTERS[quarter])
        )
    if d.chance(0.6):
        team = d.choice(teams)
        length = _length(d, "field goal")
        decoy = d.say(
            words.DECOYS,
            kicker=team["field goal"][0],
            back=team["run"][0],
            n=length,
            a=article(length),
            record=f"{d.randint(1, 9)}-{d.randint(1, 7)}",
            team=team["name"][0],
        )
        sentences.insert(d.randint(2, len(sentences)), decoy)
    return plays, sentences


def _length(d: Draft, kind: str) -> int:
    low, high = (18, 56) if kind == "field goal" else (1, d.choice((12, 40, 79)))
    return int(fresh(d, low, high))


def final_score(d: Draft, teams: list[Team], plays: list[Play]) -> tuple[str, list[Question]]:
    """A sentence with the final score, if there is one, and the questions that it allows."""
    points = {team["name"][0]: 0 for team in teams}
    for play in plays:
        points[play.team] += 3 if play.kind == "field goal" else 7
    loser, winner = (d.mark(name) for name in sorted(points, key=points.__getitem__))
    high, low = (d.amount(points[t.text], str(points[t.text])) for t in (winner, loser))
    if high.value == low.value or d.chance(0.7):
        return "", []
    slots = {"winner": winner.text, "loser": loser.text}
    team, score = d.choice(((winner, high), (loser, low)))
    return d.say(words.RESULTS, winner=winner, loser=loser, x=high, y=low), [
        Question(
            d.say(words.MARGIN, **slots),
            f"difference({high.leaf}, {low.leaf})",
            high.value - low.value,
            4,
        ),
        Question(d.say(words.ALL_POINTS), added([high, low]), high.value + low.value, 2),
        Question(f"How many points did {slot('A', team.text)} score", score.leaf, score.value, 2),
        q.span(d.say(f"[Who|Which team] {'won' if team is winner else 'lost'} the game"), team, 2),
    ]


def article(number: int) -> str:
    return "an" if number in (8, 11, 18) else "a"
