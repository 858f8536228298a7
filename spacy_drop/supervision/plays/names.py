"""The teams and the players that a game report names."""

import re
from collections import Counter
from dataclasses import dataclass

from ...mentions import Extent
from ...text.words import STOP_WORDS, word_set

_LEAGUE = """
    Cardinals|Arizona|Cards Falcons|Atlanta Ravens|Baltimore Bills|Buffalo Panthers|Carolina
    Bears|Chicago Bengals|Cincinnati Browns|Cleveland Cowboys|Dallas|Boys Broncos|Denver
    Lions|Detroit Packers|Green_Bay|Pack Texans|Houston Colts|Indianapolis|Indy
    Jaguars|Jacksonville|Jags Chiefs|Kansas_City Dolphins|Miami Vikings|Minnesota|Vikes
    Patriots|New_England|Pats Saints|New_Orleans Giants|New_York Jets|New_York Raiders|Oakland
    Eagles|Philadelphia|Philly Steelers|Pittsburgh Chargers|San_Diego|Los_Angeles|Bolts
    49ers|San_Francisco|Niners Seahawks|Seattle Rams|St._Louis|Los_Angeles Oilers|Houston
    Buccaneers|Tampa_Bay|Tampa|Bucs Titans|Tennessee Redskins|Washington|Skins
"""
ALIASES = {row.split("|")[0]: row.replace("_", " ").split("|") for row in _LEAGUE.split()}
"""By nickname: the nickname, the city, and other names."""
_ALIAS = "|".join(sorted({re.escape(a) for row in ALIASES.values() for a in row}, reverse=True))
TEAM = re.compile(rf"\b(?:{_ALIAS})(?: (?:{'|'.join(ALIASES)}))?\b")
_NO_NAMES = STOP_WORDS | word_set("""
    qb rb wr te fb hb cb lb de dt db fs ss olb ilb mlb kr pr k pk td tds fg fgs ot nfl afc nfc pat
    quarterback kicker rookie running wide tight fullback halfback receiver linebacker cornerback
    safety backup former veteran first next later following early late finally afterwards afterward
    fortunately unfortunately week pro bowl bowler super field goal stadium jr sr ii iii touchdown
""")
_CAPITALISED = re.compile(
    r"(?:\b|(?<=\bas)|(?<=\bby))(?:(?:[A-Z]\. ?){1,2}(?=[A-Z])|[A-Z](?:[\w-]|'(?!s\b)\w)*)"
)


@dataclass(frozen=True, slots=True)
class Name(Extent):
    key: str
    """A team's nickname, or a player's surname in lower case."""


def surname(name: str) -> str:
    words = re.findall(r"[\w'-]+", re.sub(r"'s?(?!\w)|\b[js]r\b|\biii?\b", "", name.lower()))
    return str(words[-1]) if words else ""


def team_of(name: str, playing: tuple[str, ...]) -> str | None:
    """Which one of the playing teams these words name."""
    for place in (slice(1), slice(None)):
        pattern = {t: rf"\b({'|'.join(ALIASES[t][place])})\b" for t in playing}
        named = [team for team in playing if re.search(pattern[team], name, re.IGNORECASE)]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def playing_teams(text: str) -> tuple[str, ...]:
    """The two most named. Last week's opponent, often named at the start, counts less."""
    votes = Counter[str]()
    for match in TEAM.finditer(text):
        named = [t for t in ALIASES if match[0].endswith(t)]
        named = named or [t for t, aliases in ALIASES.items() if match[0] in aliases]
        named = [t for t in named if t in text] or named[:1]
        recalled = re.search(
            r"(win|loss|victory) (over|to|against) (the )?$", text[: match.start()]
        )
        votes.update(dict.fromkeys(named, 1 if recalled else 3))
    return tuple(team for team, _ in votes.most_common(2))


def team_names(text: str, playing: tuple[str, ...]) -> list[Name]:
    found = []
    for match in TEAM.finditer(text):
        before = re.search(r"(?<=[a-zA-Z,] )([A-Z][a-z]+) $", text[: match.start()][-25:])
        a_surname = before and before[1].lower() not in _NO_NAMES and match[0] not in ALIASES
        if not a_surname and (team := team_of(match[0], playing)):
            found.append(Name(*match.span(), team))
    return found


def player_names(text: str, teams: list[Name]) -> list[Name]:
    runs: list[Extent] = []
    for match in _CAPITALISED.finditer(text):
        word = Extent(*match.span())
        plain = match[0].lower() in _NO_NAMES and match[0] != "Will"
        a_member = f"{match[0]}s" in ALIASES and match[0] != "Brown"
        if plain or a_member or match[0] in ALIASES or any(word.overlaps(team) for team in teams):
            continue
        if runs and text[runs[-1].end : word.start] in ("", " "):
            word = Extent(runs.pop().start, word.end)
        runs.append(word)
    # A lone capital that only ever opens a sentence is an ordinary word.
    sure = {
        surname(run.of(text))
        for run in runs
        if " " in run.of(text)
        or re.search(r"[\w,'] $", text[max(run.start - 2, 0) : run.start])
        or re.match(r"'s| \w+ed\b| (threw|ran|caught|hit|found|made)\b", text[run.end :])
    }
    names = [Name(run.start, run.end, surname(run.of(text))) for run in runs]
    return [name for name in names if name.key in sure]
