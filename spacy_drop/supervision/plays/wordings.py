"""Ways to word questions about plays. `questions.py` reads them back, as it reads real ones.

`{play}` and `{plays}` name a kind, `{did}` is its verb, `{who}` and `{rival}` are players or teams,
and `{when}` is a period or nothing. Each wording has a weight for drawing it.
"""

from .scores import Kind

NOUNS: dict[Kind, tuple[tuple[str, str], ...]] = {
    Kind.FIELD_GOAL: (("field goal", "field goals"),),
    Kind.TOUCHDOWN: (("touchdown", "touchdowns"),) * 3 + (("TD", "TDs"),),
    Kind.PASS: (
        ("touchdown pass", "touchdown passes"),
        ("TD pass", "TD passes"),
        ("passing touchdown", "passing touchdowns"),
    ),
    Kind.RUN: (
        ("touchdown run", "touchdown runs"),
        ("TD run", "TD runs"),
        ("rushing touchdown", "rushing touchdowns"),
    ),
}
VERBS: dict[Kind, tuple[tuple[str, str, str], ...]] = {
    Kind.FIELD_GOAL: (("kick", "kicked", "kicked"), ("make", "made", "made")),
    Kind.TOUCHDOWN: (("score", "scored", "scored"),),
    Kind.PASS: (("throw", "threw", "thrown"), ("catch", "caught", "made")),
    Kind.RUN: (("score", "scored", "scored"), ("have", "had", "scored")),
}
RANKS = ("longest", "shortest") * 3 + ("second longest",) * 2 + ("second shortest", "third longest")
PLACES = ("first", "last", "first", "last", "final", "second")
LIMITS = (
    "over {0} yards",
    "longer than {0} yards",
    "more than {0} yards",
    "under {0} yards",
    "shorter than {0} yards",
    "less than {0} yards",
    "at least {0} yards",
    "{0} yards or longer",
    "{0} yards or less",
    "between {0} and {1} yards",
)
PERIODS = (
    ("first half", "second half"),
    ("second half", "first half"),
    ("1st half", "2nd half"),
    ("first quarter", "second quarter"),
    ("second quarter", "fourth quarter"),
    ("third quarter", "first quarter"),
    ("fourth quarter", "third quarter"),
    ("2nd quarter", "3rd quarter"),
    ("4th quarter", "1st quarter"),
)
WORDINGS = {
    "How many yards was the {rank} {play}{when}?": 2,
    "How long was the {rank} {play}{when}?": 1,
    "How many yards was {whose} {rank} {play}?": 2,
    "How many yards was the {place} {play}{when}?": 1,
    "How many yards was {whose} {place} {play}?": 1,
    "How many total yards of {plays} were {done}{when}?": 2,
    "How many total yards of {plays} did {who} {do}{when}?": 2,
    "How many yards did all the {plays}{when} add up to?": 1,
    "How many yards were {whose} {plays} on average?": 1,
    "What was the average length of the {plays}{when}?": 1,
    "How many {plays} were {done}{when}?": 4,
    "How many {plays} were there in the {period}?": 2,
    "How many {plays} did {who} {do}{when}?": 5,
    "How many scoring plays were there in the {period}?": 1,
    "How many times did {team} score{when}?": 1,
    "How many {plays} were {limit}?": 2,
    "How many {plays} of {limit} were {done}{when}?": 2,
    "How many {plays} of {limit} did {who} {do}?": 1,
    "How many {length}-yard {plays} were {done}?": 1,
    "How many yards were the {few} {extreme} {plays} combined?": 1,
    "How many yards are the top {few} longest {plays} in total?": 1,
    "How long were the {few} {extreme} {plays}?": 1,
    "How many yards longer was the longest {play} than the shortest?": 1,
    "How many yards shorter was {whose} shortest {play} than the longest one?": 1,
    "How many yards difference was there between the {rank} {play} and the {extreme} {other}?": 2,
    "How many yards difference is there between {whose} first {play} and last {play}?": 1,
    "How many yards difference was there between the first {play} and the second {play}?": 1,
    "How many yards longer was {whose} longest {play} compared to {rivals} longest?": 1,
    "How many more {plays} did {who} {do} than {rival}?": 2,
    "How many more {plays} were {done} in the {period} than in the {other_period}?": 2,
    "How many more {plays} than {others} were there{when}?": 2,
    "How many more yards of {plays} did {who} {do} than {rival}?": 1,
    "Who {did} {more} {plays}, {who} or {rival}?": 2,
    "Were {more} {plays} {done} in the {period} or the {other_period}?": 2,
    "Were there {more} {plays} or {others}{when}?": 1,
    "Who {did} the {longer} {play}, {who} or {rival}?": 1,
    "Who had {more} total yards of {plays}, {who} or {rival}?": 1,
    "{Who} {did} the {rank} {play}{when}?": 5,
    "{Who} {did} the {place} {play}{when}?": 5,
    "{Who} scored the {end} points{when}?": 1,
    "Which team scored {end}{when}?": 3,
    "Which team scored the {end} {play}{when}?": 2,
    "Which team had the {extreme} {play}?": 1,
    "Which players {did} {plays} of {limit}?": 3,
    "Which players {did} {plays}{when}?": 3,
    "{Who} {did} the most {plays}?": 3,
    "How many points were scored in the {period}?": 4,
    "How many points did {team} score in the {period}?": 4,
}
WINNING = ("Who won the game?", "Which team won?", "Which team won the game?", "Who won?")
LOSING = ("Who lost the game?", "Which team lost?", "Which team lost the game?")
