"""A game report as its scoring plays: what, how far, who, for which team and when."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from ...document import Document
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from .names import Name, player_names, playing_teams, team_names
from .periods import told_periods
from .scores import Kind, Score, scores_in

_WORDS = {
    Kind.RETURN: r"return\w*|intercept\w+|fumble|punt|kickoff|pick\w*|recover\w+|blocked",
    Kind.PASS: r"pass\w*|catch\w*|caught|reception|thr[eo]w\w*|strike(?= to)|toss\w*|bomb|found|"
    r"find\w*|connect\w+|hook\w+|hit\w*|complet\w+|haul\w+|grab",
    Kind.RUN: r"r[au]n(?!ning back)(s|ning)?|rush\w*|scamper\w*|plung\w+|sneak\w*|scrambl\w+|dash|"
    r"keeper|dive|punch\w+|carry|sprint\w*|burst|scor(ed|ing)(?= from)",
}
_MANNER = re.compile("|".join(rf"\b(?P<{k.name}>{words})\b" for k, words in _WORDS.items()))
_CLAUSE_END = re.compile(r"[,;(]| (and|while|but|followed|along|yet|before|after|as|then|when) ")
_LINK = re.compile(
    r"\b(to|from|by) (?:(?!(?:make|take|give|cut|tie|put|to|from|by|end the) )[\w'/.-]+ ){0,4}$"
)
_VICTIM = re.compile(r"\b((?<!was )intercept(ed|ing)|picked off|sack(ed|ing)) ([A-Z]{2} )?$")
_CAUGHT = re.compile(r"\b(caught|catch\w*|reception|haul\w+|grab\w*|scor(ed|ing) on)\b")
_SUFFERING = re.compile(
    r"\b(trail\w*|f[ae]ll\w* (\w+ )?behind|struggl\w+|allow\w+|gave up|deficit (\w+ )?(incr|grew)|"
    r"woes|lead was|surrender\w+)"
)
_OPPOSED = re.compile(r"\b(against|over|(worse|grim) for|(cut\w*|into|trim\w*|narrow\w*)) (the )?$")
_RECOVERING = re.compile(r"\b(but|yet|however|respond\w+|answer\w+|repl\w+|before|until)\b")


@dataclass(frozen=True, slots=True)
class Play:
    kind: Kind
    thing: Extent
    yards: NumberMention | None
    quarter: int | None
    scorer: Name | None
    """Who kicked, ran, caught or returned."""
    passer: Name | None
    team: Name | None = None
    """The nearest mention of the team that scored."""

    @property
    def players(self) -> list[Name]:
        return [name for name in (self.passer, self.scorer) if name]


@dataclass(frozen=True)
class Report:
    plays: tuple[Play, ...]
    teams: tuple[str, ...] = ()
    players: tuple[Name, ...] = ()


def plays_of(problem: Problem) -> Report:
    """Offsets hold for every question on the passage, since the passage comes first."""
    return _report(problem.document)


@lru_cache(maxsize=8)
def _report(document: Document) -> Report:
    passage = document.text
    if not re.search(r"touchdown|field goal|\bTD\b", passage):
        return Report(())
    problem = Problem.of("", document)
    playing = playing_teams(passage)
    teams = team_names(passage, playing)
    players = player_names(passage, teams)
    periods = told_periods(problem)
    plays: list[Play] = []
    for sentence in problem.sentences[:-1]:
        scores = scores_in(problem, sentence)
        for at, score in enumerate(scores):
            if at and scores[at - 1].told == score.told:
                plays.append(replace(plays[-1], thing=score.thing, yards=score.yards))
                continue
            start = min(scores[at - 1].told.end, score.told.start) if at else sentence.start
            stop = next((s.told.start for s in scores[at:] if s.told != score.told), sentence.end)
            play = _play(passage, score, Extent(start, stop), players, plays[-1] if at else None)
            quarters = [min(p.quarters) for p in periods if p.holds(score.thing)]
            plays.append(replace(play, quarter=quarters[0] if quarters else None))
    return Report(tuple(_with_teams(problem, plays, teams, playing)), playing, tuple(players))


def _play(text: str, score: Score, around: Extent, names: list[Name], last: Play | None) -> Play:
    told = score.told
    clause_end = _CLAUSE_END.search(text, told.end, around.end)
    end = clause_end.start() if clause_end else around.end
    taken = {name.start for name in last.players} if last else set()
    before = [n for n in names if around.start <= n.start < told.start and n.start not in taken]
    before = [n for n in before if not _VICTIM.search(text, around.start, n.start)]
    linked: dict[str, Name] = {}
    for name in (n for n in names if told.start < n.start < end):
        if link := _LINK.search(text, told.start, name.start):
            linked.setdefault(link[0].split()[0], name)
    lead = text[before[-2:][0].start if before else around.start : told.start]
    before += [n for n in names if told.holds(n) and n not in linked.values()][:1]
    kind = _kind(score, lead, text[told.start : end], "to" in linked)
    if kind == Kind.TOUCHDOWN and last and not before and last.kind != Kind.FIELD_GOAL:
        kind = last.kind
    inherited = last if last and not before else None
    if kind != Kind.PASS:
        scorer = linked.get("by") or (linked.get("from") if kind != Kind.RETURN else None)
        scorer = scorer or (before[-1] if before else inherited.scorer if inherited else None)
        return Play(kind, score.thing, score.yards, None, scorer, None)
    passer, scorer = linked.get("from"), linked.get("to")
    caught = _CAUGHT.search(text, before[-1].end if before else told.start, end)
    if "by" in linked:
        passer, scorer = (passer, linked["by"]) if caught else (linked["by"], scorer)
    if before and not scorer and (caught or passer):
        scorer = before[-1]
    elif len(before) > 1 and not scorer and before[-1].start - before[-2].end < 50:
        passer, scorer = before[-2:]
    elif before and not passer:
        passer = before[-1]
    if inherited and not passer:  # as in "Lee ran for a score and threw one to Ray"
        passer = inherited.passer or (
            inherited.scorer if "threw" in lead or "compl" in lead else None
        )
    return Play(kind, score.thing, score.yards, None, scorer, passer)


def _kind(score: Score, lead: str, told: str, to_someone: bool) -> Kind:
    if score.kicked:
        return Kind.FIELD_GOAL
    if re.search(r"\breturn\w* (?!to)[^,]*$", lead) and not re.search("pass|run|catch", told):
        return Kind.RETURN
    manners = [*_MANNER.finditer(told[:40]), *reversed(list(_MANNER.finditer(lead)))]
    if manners and not (to_someone and manners[0].lastgroup == "RETURN"):
        return Kind[manners[0].lastgroup or ""]
    return Kind.PASS if to_someone else Kind.TOUCHDOWN


def _with_teams(
    problem: Problem, plays: list[Play], teams: list[Name], playing: tuple[str, ...]
) -> list[Play]:
    """Each play's sentence votes for a team, and team-mates pool their votes."""
    if len(playing) < 2:
        return plays
    squads = [{name.key for name in play.players} or {str(i)} for i, play in enumerate(plays)]
    for _ in range(2):
        squads = [set[str]().union(*(other for other in squads if other & own)) for own in squads]
    votes = defaultdict[frozenset[str], Counter[str]](Counter)
    for play, squad in zip(plays, squads, strict=True):
        votes[frozenset(squad)].update(_vote(problem, play, teams, playing))
    placed = []
    for play, squad in zip(plays, squads, strict=True):
        tally = votes[frozenset(squad)]
        winner = max(playing, key=tally.__getitem__)
        named = [t for t in teams if t.key == winner and tally[playing[0]] != tally[playing[1]]]
        earlier = [team for team in named if team.start < play.thing.start]
        placed.append(replace(play, team=earlier[-1] if earlier else next(iter(named), None)))
    return placed


def _vote(
    problem: Problem, play: Play, teams: list[Name], playing: tuple[str, ...]
) -> dict[str, int]:
    start = min(extent.start for extent in (play.thing, *play.players))
    earlier = [team for team in teams if team.end <= start]
    if not earlier:
        return {}
    team, sentence = earlier[-1], problem.sentences[problem.sentence_of(play.thing)]
    between = problem.text[max(team.end, sentence.start) : start]
    if sentence.holds(team) and re.fullmatch(r"('s?)? ([A-Z]{1,3} |\w+(er|back|end) )*", between):
        return {team.key: 6}
    suffering = _SUFFERING.search(between)
    opposed = bool(suffering and not _RECOVERING.search(between, suffering.end()))
    opposed |= sentence.holds(team) and bool(
        _OPPOSED.search(problem.text, sentence.start, team.start)
    )
    key = playing[1 - playing.index(team.key)] if opposed else team.key
    return {key: 3 if sentence.holds(team) else 1}
