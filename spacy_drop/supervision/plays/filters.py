"""Which plays some words of a question describe."""

import re
from dataclasses import dataclass, replace

from ...text.words import word_set
from .. import cues
from .names import ALIASES, surname, team_of
from .periods import named_periods
from .report import Play, Report
from .scores import Kind

GOALS = frozenset({Kind.FIELD_GOAL})
TOUCHDOWNS = frozenset(Kind) - GOALS
_MANNERS = {
    Kind.PASS: r"pass(es|ing|ed)?|thr[eo]w\w*|rece(pt|iv)\w+|catch\w*|caught|quarterbacks?|qbs?",
    Kind.RUN: r"r[au]n(s|ning)?|rush\w*",
    Kind.RETURN: r"return\w*|defensive",
}
_PLACE = re.compile(r"\b(?:(first|1st|opening)|(second|2nd)|(last|final)|(third|3rd))\b")
_PLACES = ("first", "second", "last", "third")
_KNOWN = word_set("""
    how many much what which who whose was were is are did do does had has have there the a an of in
    on at for to by from with during and or both all s his their its it this that these one ones as
    be been game match total combined combine together altogether overall entire whole add up yards
    yard yardage yds long far distance length lengths score scores scored scoring play plays points
    point field goal goals fg fgs touchdown touchdowns td tds kick kicks kicked kicking kicker make
    kickers made get got gotten successful successfully player players team teams either each times
    number more fewer less longer shorter farther further than compared compare difference between
    over under above below least most fewest longest shortest two three top average mean hit nail
    nailed boot booted complete completed converted convert record recorded account accounted sum
    back put board went go come came throughout exactly within inside beyond versus vs out away list
    person farthest greater higher larger biggest largest smallest amount worth gain gained name
    measuring measured equaled fieldgoal fieldgoals
""")


@dataclass(frozen=True, slots=True)
class Filter:
    kinds: frozenset[Kind] = frozenset()
    players: frozenset[str] = frozenset()
    team: str | None = None
    quarters: frozenset[int] = frozenset()
    order: str | None = None
    """A rank or a place: `max`, `second_min`, `first`, `last`."""
    role: str | None = None
    """`passer` or `scorer`, if the verb tells what a player did."""

    def plays(self, report: Report) -> list[Play]:
        return [play for play in report.plays if self._admits(play)]

    def _admits(self, play: Play) -> bool:
        names = play.players
        if len(self.players) == 1 and self.role == "scorer":
            names = [play.scorer] if play.scorer else []
        return (
            (not self.kinds or play.kind in self.kinds)
            and self.players <= {name.key for name in names}
            and (not self.team or (play.team is not None and play.team.key == self.team))
            and (not self.quarters or play.quarter in self.quarters)
        )

    def completed(self, other: "Filter") -> "Filter":
        """With what it leaves unsaid taken from the rest of the question."""
        own = self if self.players or self.team else other
        return replace(
            own,
            kinds=self.kinds or other.kinds,
            quarters=self.quarters or other.quarters,
            order=self.order or other.order,
            role=self.role or other.role,
        )


def described(words: str, report: Report, passage: str) -> Filter | None:
    """None if any word may narrow the plays in a way that a filter cannot."""
    words = re.sub(r"before (?=half)", "", words.lower())
    periods = named_periods(words)
    for period in periods:
        words = words[: period.start] + " " * (period.end - period.start) + words[period.end :]
    players = set()
    for name in sorted({n.of(passage).lower() for n in report.players}, key=len, reverse=True):
        words, found = re.subn(rf"\b{re.escape(name)}s?\b", " ", words)
        players |= {surname(name)} if found else set()
    for key in sorted({name.key for name in report.players}):
        words, found = re.subn(rf"\b{re.escape(key)}s?\b", " ", words)
        players |= {key} if found else set()
    team = team_of(words, report.teams)
    aliases = [alias.lower() for key in report.teams for alias in ALIASES[key]]
    words = re.sub(rf"\b({'|'.join(aliases)})\b", " ", words)
    manners = {kind for kind, cue in _MANNERS.items() if re.search(rf"\b({cue})\b", words)}
    rest = _PLACE.sub(" ", re.sub(rf"\b({'|'.join(_MANNERS.values())})\b", " ", words))
    if set(re.findall(r"[a-z]+", rest)) - _KNOWN:
        return None
    kinds = GOALS if re.search(r"field.?goal|\bfgs?\b|\bkick", words) else frozenset[Kind]()
    if manners or re.search(r"touchdown|\btds?\b", words):
        kinds |= manners or TOUCHDOWNS
    place = _PLACE.search(words)
    orders = cues.ranks(re.sub(r"\b(most|least|fewest)\b", "", words))
    orders += [_PLACES[(place.lastindex or 1) - 1]] if place else []
    role = "scorer" if re.search(r"\b(scored?|ca(tch|ught)\w*|rece\w+)\b", words) else None
    role = "passer" if re.search(r"\b(thr[eo]w\w*|quarterbacks?|qbs?)\b", words) else role
    quarters = frozenset(quarter for period in periods for quarter in period.quarters)
    return Filter(kinds, frozenset(players), team, quarters, next(iter(orders), None), role)
