"""Words for American football reports."""

from .common import entries

TEAMS = entries("""Bears, Lions, Eagles, Ravens, Falcons, Giants, Jets, Rams, Titans, Colts,
    Saints, Broncos, Texans, Hawks, Pilots, Miners, Comets, Wolves, Packers, Chiefs, Raiders,
    Vikings, Bills, Dolphins""")
FIRST_NAMES = entries("""Matt, Josh, Chris, Jason, Ryan, Mike, Kevin, Tony, Marcus, Derek, Andre,
    Nate, Rob, Drew, Tyler, Jamal, Steve, Brandon, Eli, Shaun, Darren, Phil, Calvin, Reggie""")
NOUNS = {
    "field goal": "field goal",
    "pass": "[TD|touchdown] pass",
    "run": "[TD run|touchdown run|touchdown run|rushing touchdown]",
}
PLAYS = {
    "field goal": (
        "[kicker||] <x> [kicked|nailed|made|hit|booted|got] <score>",
        "<x> [converted|connected on|added] <score>",
    ),
    "pass": (
        "[QB|quarterback||] <qb> [threw|completed|fired] <score> to [WR|TE|||] <x>",
        "<x> caught <score> from [QB||] <qb>",
        "<qb> [found|hit|connected with] [wide receiver|tight end||] <x> on <score>",
    ),
    "run": ("[RB|running back||] <x> [had|got|scored on|broke free for] <score>",),
}
OPENINGS = ("in week <week>, <x> [hosted|visited|faced] <y>", "<x> [met|took on] <y> at home")
NEW_QUARTER = (
    "in the <nth> quarter, <play>",
    "<play> in the <nth> [quarter|quarter|period]",
    "<team> [struck|scored] in the <nth> quarter [as|when] <play>",
    "[early|late] in the <nth>, <play> for <team>",
)
SAME_QUARTER = (
    "<team> [struck|scored] next [as|when] <play>",
    "[then|afterwards,|minutes later,|next,] <play>",
    "<play> [for <team>|soon after]",
)
DECOYS = (
    "<kicker> [also|] missed <a> <n>-yard [field goal|field goal attempt|try]",
    "<a> <n>-yard field goal attempt by <kicker> was [blocked|wide]",
    "<back> [finished with|rushed for] <n> yards",
    "<a> <n>-yard run by <back> was called back",
    "<team> [moved|went] to <record>",
)
RESULTS = (
    "<winner> [beat|defeated] <loser> <x>-<y>",
    "<loser> [lost|fell] to <winner>, <x>-<y>",
    "<winner> finished with <x> points to <y> for <loser>",
)
MARGIN = (
    "[By how many points did <winner> win|How many points did <loser> lose by]",
    "How many points did <winner> win by",
    "What was the margin of victory",
)
ALL_POINTS = "How many [total points were scored|points did both teams score] [in the game|]"
SCORES = {
    "field goal": (("field goal",), "field goal", "field goals"),
    "pass": (
        ("pass",),
        "[touchdown pass|TD pass|passing touchdown]",
        "[touchdown passes|TD passes]",
    ),
    "run": (
        ("run",),
        "[touchdown run|TD run|rushing touchdown]",
        "[touchdown runs|rushing touchdowns]",
    ),
    "touchdown": (("pass", "run"), "[touchdown|touchdown|TD]", "touchdowns"),
}
VERBS = {
    "field goal": ("[kick|make]", "[kicked|made]"),
    "throw": ("throw", "threw"),
    "pass": ("catch", "caught"),
    "run": ("[have|score]", "[had|scored]"),
    "touchdown": ("score", "scored"),
}
CONDITIONS = {
    "above": "[longer than|over|more than] <t> yards",
    "below": "[shorter than|under|less than] <t> yards",
    "at_least": "[at least <t> yards|<t> yards or longer|<t> or more yards]",
    "at_most": "[at most <t> yards|<t> yards or shorter|<t> yards or less]",
}
COUNT = ("How many [total|||] {A <many> [were scored|were there] <where>}",)
COUNT_IF = (
    "How many {A <many> <where>} were <c>",
    "How many {A <many>} [of|] <c> were [scored|there] <where>",
)
RANK = (
    "How [many yards|many yards|long] was <of> <longest> {A <one> <where>}",
    "What was the [length|distance|yardage] of <of> <longest> {A <one> <where>}",
)
TOTAL = (
    "How many [total yards|yards in total|combined yards] were <of> {A <many> <where>}",
    "How many yards did [all of|] <of> {A <many> <where>} [add up to|total|cover]",
    "What was the [total|combined] [yardage|length] of <of> {A <many> <where>}",
)
TOTAL_IF = ("How many total yards came from {A <many> <where>} that were <c>",)
MEAN = ("[What was the average length of|How many yards on average were] <of> {A <many> <where>}",)
GAP = (
    "How many yards <longer> was <of> {A <a> <one>} <where> [than|compared to] the {B <b>}",
    "[What is the|How many yards] difference between <of> {A <a>} and {B <b>} <one> <where>",
)
WHO = "[Who|Which player] <verbed> the <longest> {A <one>}[| of the game]"
MORE_SCORES = "How many <more> <a> than <b> were [scored|there]"
WHICH_SCORES = "Were there <more> <a> or <b> [in the game|scored|]"
MORE_BY_PLAYER = "How many <more> <many> did <a> <verb> than <b>"
WHICH_PLAYER = "[Who|Which player] <verbed> <more> <many>, <a> or <b>"
MORE_YARDS = "How many <more> yards [of|on] <many> did <a> have than <b>"
