"""How each kind of table is asked about. The keys are those that `comparisons` asks for.

SCALE becomes "million" or "billion" when the answer is wanted in that scale, else nothing.
"""

from collections.abc import Mapping

Wording = Mapping[str, tuple[str, ...]]

DEGREES = {
    "more": ("more", "fewer"),
    "more_of": ("more", "less"),
    "higher": ("[higher|larger|greater]", "[lower|smaller]"),
    "larger": ("[larger|bigger]", "smaller"),
    "most": ("most", "[fewest|least]"),
    "most_of": ("most", "least"),
    "highest": ("[highest|largest|greatest]", "[lowest|smallest]"),
    "largest": ("[largest|biggest]", "smallest"),
}
_ALL = "[in total|altogether|in all|overall]"
_BOTH = "[combined|together|in total|altogether|]"
_UNKNOWN = "[median|median|standard deviation of the|variance of the|geometric mean of the]"
_PERCENT = "[What percentage|What percent|How many percent|What share, in percent,]"

_WHEN: Wording = {
    "holder": ("<prep> [which|what] <kind> did <who> <verb> <n> <what>",),
    "goal": ("<prep> <a>, how many more <what> would <who> have needed to reach <t>",),
    "read": (
        "How many SCALE <what> [did <who> <verb>|were <done> by <who>] <prep> <a>",
        "<prep> <a>, how many <what> did <who> <verb>",
    ),
    "gap": (
        "How many <more> SCALE <what> did <who> <verb> <prep> <a> [than|compared to] <prep> <b>",
        "How many <more> <what> were <done> by <who> <prep> <a> [than <prep>|compared with] <b>",
        "What [is|was] the [difference|gap] in <what> <done> by <who> between <a> and <b>",
        "By how [many|much] was <who>'s number of <what> <higher> <prep> <a> than <prep> <b>",
    ),
    "choice": (
        "Did <who> <verb> <more> <what> <prep> <a> or [<prep>|] <b>",
        "[Which|What] <kind> saw <more> <what> <done> by <who>[,|:] <a> or <b>",
        "Was the number of <what> <done> by <who> <higher> <prep> <a> or <b>",
    ),
    "whether": (
        "Did <who> <verb> <more> <what> <prep> <a> than <prep> <b>",
        "Were <more> <what> <done> by <who> <prep> <a> than <prep> <b>",
    ),
    "ratio": (
        "How many times as many <what> did <who> <verb> <prep> <a> as <prep> <b>",
        "What is the ratio of <who>'s <what> <prep> <a> to those <prep> <b>",
    ),
    "sum": (
        f"How many SCALE <what> [did <who> <verb>|were <done> by <who>] <prep> <a> {_BOTH}",
        "What [is|was] the [total|combined] number of <what> <who> <verbed> <prep> <a>",
    ),
    "total": (
        f"How many SCALE {{A <what>}} [did <who> <verb>|were <done> by <who>] {_ALL}",
        "What [is|was] the total number of {A <what>} <who> <verbed> [|across the <n> <kinds>]",
    ),
    "mean": (
        "What [is|was] the [average|mean] number of {A <what>} <who> <verbed> per <kind>",
        "On average, how many {A <what>} did <who> <verb> [per|each] <kind>",
    ),
    "unknown": (f"What was the {_UNKNOWN} number of <what> <who> <verbed> per <kind>",),
    "share": (f"{_PERCENT} of {{B [all|] the <what>}} <who> <verbed> were <done> <prep> <a>",),
    "who": (
        "<prep> [which|what] <kind> did <who> <verb> the <most> {A <what>}",
        "Which <kind> [had|saw] the <highest> number of {A <what>} <done> by <who>",
    ),
    "rank": (
        "What was the <highest> number of {A <what>} <who> <verbed> in [any|a single] <kind>",
    ),
    "range": (
        "What is the [difference|gap] between <who>'s {A highest} and {B lowest} number of <what>",
    ),
    "gap_sum": ("How many <more> <what> did <who> <verb> <prep> <a> than <prep> <b> combined",),
    "count": (
        "<prep> how many <kinds> was the number of {A <what>} <who> <verbed> <c>",
        "<prep> how many <kinds> did <who> <verb> <c> {A <what>}",
    ),
    "which": ("<prep> which <kinds> did <who> <verb> <c> <what>",),
}
_WHO: Wording = {
    "holder": ("[Who|Which <kind>] <verbed> <n> <what> <then>",),
    "goal": ("How many more <what> did <a> need <then> to [reach|get to] <t>",),
    "read": ("How many SCALE <what> [did <a> <verb>|were <done> by <a>] <then>",),
    "gap": (
        "How many <more> SCALE <what> did <a> <verb> [than|compared to] <b> <then>",
        "How many <more> <what> were <done> by <a> than by <b> <then>",
        "What [is|was] the [difference|gap] in <what> <done> <then> between <a> and <b>",
        "<a> <verbed> how many <more> <what> than <b> <then>",
    ),
    "choice": (
        "[Who|Which <kind>|Which] <verbed> <more> <what> <then>, <a> or <b>",
        "Did <a> or <b> <verb> <more> <what> <then>",
    ),
    "whether": ("Did <a> <verb> <more> <what> than <b> <then>",),
    "ratio": ("How many times as many <what> did <a> <verb> as <b> <then>",),
    "sum": (f"How many SCALE <what> [did <a> <verb>|were <done> by <a>] <then> {_BOTH}",),
    "total": (f"How many {{A <what>}} [were <done>|did the <n> <kinds> <verb>] <then> {_ALL}",),
    "mean": (
        "What was the [average|mean] number of {A <what>} <done> per <kind> <then>",
        "How many {A <what>} did the <kinds> <verb> on average <then>",
    ),
    "unknown": (f"What was the {_UNKNOWN} number of <what> <done> <then>",),
    "share": (f"{_PERCENT} of {{B [all|] the <what>}} <done> <then> did <a> account for",),
    "who": ("[Who|Which <kind>] <verbed> the [<most>|<highest> number of] {A <what>} <then>",),
    "rank": ("What was the <highest> number of {A <what>} <done> by [any|a single] <kind> <then>",),
    "range": ("How many <what> separated the {A top} and {B bottom} <kinds> <then>",),
    "gap_sum": ("How many <more> <what> did <a> <verb> than <b> [combined|together] <then>",),
    "count": ("How many [of the|] <kinds> <verbed> <c> {A <what>} <then>",),
    "which": ("[Which|What] <kinds> <verbed> <c> <what> <then>",),
}
_WHAT: Wording = {
    "read": ("How many SCALE <a> [did <who> <verb>|were <done> by <who>] <then>",),
    "gap": (
        "How many <more> <a> than <b> [did <who> <verb>|were <done> by <who>] <then>",
        "How many <more> SCALE <a> did <who> <verb> [than|compared to] <b> <then>",
        "What is the difference between the number of <a> and <b> <who> <verbed> <then>",
    ),
    "choice": (
        "Did <who> <verb> <more> <a> or <b> <then>",
        "[Which|What] did <who> <verb> <more> of <then>, <a> or <b>",
    ),
    "whether": ("Did <who> <verb> <more> <a> than <b> <then>",),
    "ratio": ("What was the ratio of <a> to <b> <done> by <who> <then>",),
    "sum": (f"How many <a> [did <who> <verb>|were <done> by <who>] <then> {_BOTH}",),
    "who": ("What did <who> {A <verb>} the <most> of <then>",),
    "gap_sum": ("How many <more> <a> did <who> <verb> <then> than <b> combined",),
}
ACTIVITY = {"when": _WHEN, "who": _WHO, "what": _WHAT}

ATTRIBUTE: Wording = {
    "read": ("What [is|was] the <attr> of <a>", "How many <units> is the <attr> of <a>"),
    "gap": (
        "[How much|How many <units>] <taller> is <a> than <b>",
        "What is the [difference|gap] in <attr> between <a> and <b>",
        "By [how much|how many <units>] is the <attr> of <a> <higher> than that of <b>",
    ),
    "choice": (
        "Which [<kind>|] is <taller>[,|:] <a> or <b>",
        "Which [<kind>|] has the <higher> <attr>, <a> or <b>",
        "Is <a> or <b> <taller>",
    ),
    "whether": ("Is <a> <taller> than <b>", "Does <a> have a <higher> <attr> than <b>"),
    "ratio": ("What is the ratio of the <attr> of <a> to that of <b>",),
    "sum": ("What is the [combined|total] <attr> of <a>",),
    "total": ("What is the [combined|total] {A <attr>} of [all the|the <n>] <kinds>",),
    "mean": ("What is the [average|mean] {A <attr>} of the [<n>|] <kinds>",),
    "unknown": (f"What is the {_UNKNOWN} <attr> of the <kinds>",),
    "who": ("Which <kind> [is the {A <tallest>}|has the <highest> {A <attr>}]",),
    "rank": (
        "What is the <highest> {A <attr>} [among|of] the <kinds>",
        "What is the <attr> of the {A <tallest> <kind>}",
    ),
    "range": (
        "What is the difference between the {A highest} and {B lowest} <attr> of the <kinds>",
    ),
    "gap_sum": ("How much <taller> is <a> than <b> [combined|put together]",),
    "count": ("For how many [of the|] <kinds> is the {A <attr>} <c>",),
    "which": ("For which <kinds> is the <attr> <c>",),
}
SPENDING: Wording = {
    "holder": ("What did <who> spend <n> on", "Which item cost <n>"),
    "goal": ("By how much did spending on <a> [fall short of|come in under] <t>",),
    "read": ("How [much|many SCALE <units>] [did <who> spend|was spent] on <a>",),
    "gap": (
        "How much <more_of> [did <who> spend|was spent] on <a> than on <b>",
        "How many SCALE <units> <more_of> went [to|on] <a> than <b>",
        "What was the [difference|gap] between [spending on|the cost of] <a> and <b>",
        "By how much was the bill for <a> <higher> than the bill for <b>",
    ),
    "choice": ("Did <who> spend <more_of> on <a> or <b>", "Which cost <more_of>[,|:] <a> or <b>"),
    "whether": ("Did <who> spend <more_of> on <a> than on <b>", "Did <a> cost <more_of> than <b>"),
    "ratio": ("How many times as much was spent on <a> as on <b>",),
    "sum": (f"How [much|many SCALE <units>] [was spent on <a>|did <a> cost] {_BOTH}",),
    "total": (
        f"How [much|many SCALE <units>] did <who> {{A spend}} {_ALL}",
        "What was the total {A [cost|spending|expenditure|outlay]}",
    ),
    "mean": ("What was the [average|mean] {A [amount spent|cost]} per [item|category]",),
    "unknown": (f"What was the {_UNKNOWN} cost of the items",),
    "share": (f"{_PERCENT} of {{B [total|the] spending}} went [on|to] <a>",),
    "who": ("What did <who> {A spend} the <most_of> on", "Which item {A cost} the <most_of>"),
    "rank": ("How much [was|did <who> pay for] the <largest> {A [expense|item]}",),
    "range": ("How much more did the {A most expensive} item cost than the {B cheapest}",),
    "gap_sum": ("How much <more_of> was spent on <a> than on <b> [combined|together]",),
    "count": ("How many [items|categories|of the expenses] {A [cost|came to]} <c>",),
    "which": ("Which [items|categories] cost <c>",),
}
BOOKS: Wording = {
    "read": ("What was the figure for <a> in <year>",),
    "choice": ("Which [was|were] <higher> in <year>, <a> or <b>",),
    "whether": ("In <year>, was the figure for <a> <higher> than for <b>",),
}
PERCENT: Wording = {
    "holder": ("Which <kind> [made up|accounted for] <n> of <group>",),
    "read": (f"{_PERCENT} [of <group>|of the <group>|] <was> <a>",),
    "not": (f"{_PERCENT} [of <group>|of the <group>|] <not> <a>",),
    "gap": (
        "How many <more> percent [of <group>|] <was> <a> [than|compared to] <b>",
        "How many percentage points <higher> was the share [for|of <group> that <was>] "
        "<a> than <b>",
        "What is the [difference|gap], in [percent|percentage points], between <a> and <b>",
        "In percent, how many <more> <group> <was> <a> than <b>",
    ),
    "choice": (
        "Which [<kind>|group] [is|was] <larger>[,|:] <a> or <b>",
        "Which [<kind>|group] had a <higher> [share|percentage][,|:] <a> or <b>",
        "Which accounted for <more> <group>, <a> or <b>",
    ),
    "whether": ("Was the [share|percentage] for <a> <higher> than for <b>",),
    "sum": (
        f"{_PERCENT} [of <group>|] <was> <a> [combined|in total|together]",
        "What was the [combined|total] [share|percentage] [of|for] <a>",
    ),
    "who": (
        "[Which|What] {A <kind>} [was the <largest>|had the <highest> share]",
        "[Which|What] was the <largest> {A [<kind>|group]}",
        "Which {A <kind>} was the <most_of> common",
    ),
    "rank": (
        "[How many percent|What percentage] did the <largest> {A <kind>} [make up|account for]",
    ),
    "range": ("How many percentage points separate the {A largest} and the {B smallest} <kind>",),
    "unknown": (f"What is the {_UNKNOWN} share of the <kinds>",),
    "gap_sum": ("How many <more> percent <was> <a> than <b> combined",),
    "count": ("How many {A [<kinds>|groups]} [made up|accounted for|had] <c> [of <group>|]",),
    "which": ("Which [<kinds>|groups] [each|] [made up|accounted for|had] <c> [of <group>|]",),
}
CENSUS: Wording = {
    "read": ("How many <a> [were there|were counted] in <where>",),
    "gap": ("How many <more> [<a> than <b> were there|<a> were there than <b>] [in <where>|]",),
    "choice": ("Were there <more> <a> or <b> [in <where>|]",),
}
