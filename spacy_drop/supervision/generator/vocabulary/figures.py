"""Words for changes, rates and parts of a whole."""

from dataclasses import dataclass

from .common import entries

RATES = entries("""the unemployment rate, turnout, the pass rate, market share, the vacancy rate,
    the literacy rate, occupancy, the approval rating, the profit margin, the recycling rate""")
SUMS = entries("""revenue, net profit, turnover, the budget, total debt, spending,
    operating income, the wage bill, funding, the contract value, the deficit, rental income,
    the valuation""")
HEADCOUNTS = entries("""the population, membership, attendance, enrolment, the workforce,
    circulation, ridership, the waiting list, output, the backlog, daily traffic""")
RISES = (
    ("rise", "rose", "rise"),
    ("increase", "increased", "increase"),
    ("grow", "grew", "growth"),
    ("go up", "climbed", "increase"),
    ("increase", "jumped", "gain"),
)
FALLS = (
    ("fall", "fell", "fall"),
    ("decrease", "decreased", "decrease"),
    ("drop", "dropped", "drop"),
    ("decline", "declined", "decline"),
    ("go down", "slipped", "reduction"),
)
REPORTS = (
    "<who> [published|released|announced] [new|its latest] [figures|results]",
    "the [data|numbers] come from <who>",
)
CHANGES = (
    "<what> <rose> from <x> <prep> <t> to <y> <prep> <u>",
    "<what> <rose> to <y> <prep> <u> from <x> <prep> <t>",
    "<what> [was|stood at|reached] <y> <prep> <u>, [<up> from|compared with|against] "
    "<x> <prep> <t>",
    "<prep> <t>, <what> was <x>[;|, but] <prep> <u> it was <y>",
    "between <t> and <u>, <what> [<rose>|went|moved] from <x> to <y>",
    "<what>, which was <x> <prep> <t>, <rose> to <y> <prep> <u>",
)
CHANGE_FORWARD = (
    "[By|] <much> did <what> [<rise>|<rise>|change] [from <a> to <b>|between <a> and <b>]",
    "From <a> to <b>, by <much> did <what> <rise>",
)
CHANGE_BACKWARD = ("<much> <higher> was <what> <prep> <a> than <prep> <b>",)
CHANGE_UNDATED = ("[By|] <much> did <what> [<rise>|<rise>|change]",)
PERCENT_CHANGE = (
    "By [what percentage|what percent|how many percent] did <what> <rise> from <a> to <b>",
    "What was the [percentage|percent] [<growth>|change] in <what> [from <a> to "
    "<b>|between <a> and <b>]",
)
PERCENT_UNDATED = (
    "By [what percentage|what percent|how many percent] did <what> [<rise>|change]",
    "What was the [percentage|percent|relative] [<growth>|change] in <what>",
    "In percentage terms, how much did <what> <rise>",
)
STATED_WITH_NEW = (
    "<what> <rose> by <step> between <t> and <u>, [to|reaching|ending at] <n>",
    "<what> was <n> <prep> <u>, [<up> <step> [on|from]|<step> <higher> than <prep>] <t>",
)
STATED_WITH_OLD = (
    "<what> [was|stood at] <n> <prep> <t> and <rose> by <step> <prep> <u>",
    "<prep> <u>, <what> <rose> by <step> from the <n> recorded <prep> <t>",
)


@dataclass(frozen=True, slots=True)
class Rate:
    owner: str
    items: str
    money: bool
    with_rate: str
    with_total: str
    ask_total: str
    ask_rate: str


PER_UNIT = (
    *[
        Rate(
            "[<person>|<name> Ltd|<place> School]",
            "[chairs|tickets|licences|lamps|books|tyres|uniforms|keyboards|plants|helmets]",
            True,
            "<who> [bought|ordered|purchased] <n> <items> [at|for] <r> [each|apiece|per unit]",
            "<who> [paid <t> for <n> <items>|bought <n> <items> for a total of <t>|spent <t> "
            "on <n> <items>]",
            "[How much did <who> [pay|spend] [in total|altogether]|What was the total cost "
            "of <who>'s <items>]",
            "[How much did each of <who>'s <items> cost|What was the [unit price|price per "
            "item] for <who>]",
        )
    ]
    * 2,
    Rate(
        "<person>",
        "hours",
        True,
        "<who> [worked <n> hours at <r> [an|per] hour|charges <r> an hour and billed <n> hours]",
        "<who> [earned|was paid|billed] <t> for <n> hours of work",
        "How much did <who> [earn|make|get paid] [in total|for the work]",
        "[What was <who>'s hourly rate|How much did <who> earn per hour]",
    ),
    Rate(
        "[<person>|<name> Partners]",
        "[an office|a van|a studio|a storage unit]",
        True,
        "<who> [rented|leased] <items> [for <n> months at <r> a month|at <r> per month "
        "for <n> months]",
        "<who> [rented|leased] <items> for <n> months and paid <t> in all",
        "How much [rent|] did <who> pay [over the whole term|in total]",
        "[What was <who>'s monthly rent|How much did <who> pay per month]",
    ),
    Rate(
        "<person>",
        "[km|miles]",
        False,
        "<who> [travelled|drove|covered] <r> <items> a day for <n> days",
        "<who> [travelled|drove|covered] <t> <items> in <n> days",
        "[How far|How many <items>] did <who> [travel|go] in [total|all]",
        "How many <items> did <who> cover [per day|a day on average]",
    ),
    Rate(
        "<name> [Foods|Farm|Packaging]",
        "[bottles|jars|eggs|apples|tins]",
        False,
        "<who> [packed|filled|sent] <n> [boxes|crates] [of|with|holding] <r> <items> each",
        "<who> [packed|divided] <t> <items> [equally|evenly] into <n> boxes",
        "How many <items> did <who> pack [in total|altogether|]",
        "How many <items> did <who> put in each [one|container]",
    ),
)
WHOLES = (
    (
        "students",
        "passed/did not pass;studied abroad/did not study abroad;won a grant/did not win a grant",
    ),
    (
        "patients",
        "recovered/did not recover;needed surgery/did not need surgery;had a fever/had no fever",
    ),
    (
        "flights",
        "were delayed/were not delayed;were full/were not full;were diverted/were not diverted",
    ),
    (
        "employees",
        "work remotely/do not work remotely;are managers/are not managers;got a bonus/got no bonus",
    ),
    (
        "applications",
        "were approved/were not approved;came late/did not come late;were online/were not online",
    ),
    (
        "homes",
        "were flooded/were not flooded;lost power/did not lose power;were insured/were uninsured",
    ),
    (
        "soldiers",
        "were wounded/were not wounded;deserted/did not desert;were captured/were not captured",
    ),
    (
        "parts",
        "were faulty/were not faulty;were imported/were not imported;were tested/went untested",
    ),
    (
        "voters",
        "backed the plan/did not back the plan;voted early/did not vote early;were "
        "new/were not new",
    ),
    ("runners", "finished/did not finish;were local/were not local;were injured/were not injured"),
)
PARTS = (
    "of the <n> <group> in <place>, <x> <p> and <y> <q>",
    "[a study|an audit|a count] in <place> covered <n> <group>. Of these, <x> <p>, "
    "[while|and] <y> <q>",
    "<x> of the <n> <group> in <place> <p>, and <y> <q>",
    "in <place>, <x> of the <group> <p> and <y> <q>. There were <n> <group> in all",
)
ASK_WHOLE = "How many {A <group>} were there [in total|in all|in <place>]"
ASK_MANY = "How many [of the|] <group> [in <place>||] <did>"
ASK_PERCENT = "[What percentage|What percent|How many percent] of [the|] <group> <did>"
