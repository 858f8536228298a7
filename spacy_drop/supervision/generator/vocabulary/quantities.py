"""Words for measurements, budgets and balances."""

from dataclasses import dataclass

from .common import entries


@dataclass(frozen=True, slots=True)
class Measure:
    kind: str
    owner: str
    attribute: str
    unit: str
    low: int
    high: int
    step: str
    degrees: str
    statement: str
    adds_up: bool


_MEASURES = """
tower; <name> Tower; height; [m|metres|feet]; 60; 480; 1; taller shorter tallest shortest;
    <x> [stands|rises to|reaches] <n>; no
peak; Mount <name>; elevation; [m|metres|feet]; 900; 6800; 1; higher lower highest lowest;
    <x> [rises to|reaches] <n>; no
trail; the <place> Trail; length; [km|miles]; 30; 900; 0.1; longer shorter longest shortest;
    <x> [runs for|covers|stretches] <n>; yes
bridge; <place> Bridge; length; [m|metres|feet]; 80; 2400; 1; longer shorter longest shortest;
    <x> [spans <n>|is <n> long]; yes
lake; Lake <name>; depth; [m|metres|feet]; 80; 2400; 0.1; deeper shallower deepest shallowest;
    <x> is <n> deep; no
shipment; the <place> shipment; weight; [kg|tonnes|kilograms]; 90; 30000; 0.1;
    heavier lighter heaviest lightest; <x> [weighs|weighs in at] <n>; yes
town; <place>; temperature; [°C|°C|°F]; -18; 34; 1; warmer colder warmest coldest;
    <x> [recorded|registered] <n>; no
region; <place>; rainfall; [mm|inches]; 40; 900; 0.1; wetter drier wettest driest;
    <x> [receives|gets] <n> of rain; yes
park; <name> Park; area; [hectares|acres]; 12; 4000; 1; larger smaller largest smallest;
    <x> [covers|extends over] <n>; yes
city; <place>; population; people; 9000; 900000; 1; larger smaller largest smallest;
    <x> is home to <n>; yes
model; the <name>; price; money; 30; 900; 5; more_expensive cheaper most_expensive cheapest;
    <x> [costs|sells for|is priced at] <n>; yes
bid; the <name> bid; value; money; 12; 300; 100000; higher lower highest lowest;
    <x> [is worth|comes to] <n>; yes
train; the <place> Express; top speed; [km/h|mph]; 70; 320; 1; faster slower fastest slowest;
    <x> [can reach|runs at up to] <n>; no
lease; the <name> lease; term; months; 6; 96; 1; longer shorter longest shortest;
    <x> [runs for|lasts] <n>; yes
stadium; <place> Arena; capacity; seats; 40; 700; 50; bigger smaller biggest smallest;
    <x> [has|offers] <n>; yes
film; the <name> film; running time; minutes; 70; 190; 1; longer shorter longest shortest;
    <x> [lasts|runs for] <n>; yes
power station; <place> Station; output; [MW|megawatts]; 20; 1800; 1;
    more_powerful less_powerful most_powerful least_powerful; <x> [generates|delivers] <n>; yes
"""


def _measure(line: str) -> Measure:
    kind, owner, attribute, unit, low, high, step, degrees, statement, adds = line.split("; ")
    sizes = int(low), int(high), step
    return Measure(kind, owner, attribute, unit, *sizes, degrees, statement, adds == "yes")


MEASURES = [_measure(line) for line in _MEASURES.replace("\n    ", " ").strip().splitlines()]
SPOKEN_UNITS = {
    "m": "metres",
    "km": "kilometres",
    "kg": "kilograms",
    "°C": "degrees",
    "°F": "degrees",
}
HAS_ATTRIBUTE = (
    "the <attr> [is|is given as] <n> for <x>",
    "the <attr> of <x> is <n>",
    "<x>'s <attr> is <n>",
)
ELLIPSIS = "<n> for <x>"
ATTRIBUTE_DECOYS = (
    "an old [guide|survey|list] wrongly gave one of the figures as <n>",
    "an earlier estimate of <n> [was withdrawn|proved wrong]",
)
MIXED_UNITS = (
    (
        "parcel,box,bag,sample,lamp,kettle",
        "weighed",
        ("[kilograms|kg|kg]", "[grams|g|g]"),
        1000,
        ("heavier", "lighter"),
    ),
    (
        "path,cable,fence,pipeline,track",
        "measured",
        ("[kilometres|km]", "[metres|m]"),
        1000,
        ("longer", "shorter"),
    ),
    (
        "shelf,plank,rope,rod,rug",
        "measured",
        ("[metres|m]", "[centimetres|cm]"),
        100,
        ("longer", "shorter"),
    ),
    (
        "jug,flask,bottle,jar,pan",
        "held",
        ("[litres|liters]", "[millilitres|ml]"),
        1000,
        ("larger", "smaller"),
    ),
)
MIXED_GAP = (
    "How many <units> <more> was <a> than <b>",
    "In <units>, how much <more> was <a> than <b>",
)
MIXED_SUM = (
    "How many <units> do <both> come to [together|in total]",
    "What is the total of <both>, in <units>",
)

EXPENSES = entries("""salaries, rent, marketing, research, travel, equipment, training, insurance,
    repairs, software, fuel, catering, security, legal fees, advertising, maintenance, utilities,
    transport, materials""")
SPENDING = (
    ("<who> [spent|paid out] <items>", "<n> on <x>"),
    ("[last year|this year|in the spring], <who> [paid|was billed] <items>", "<n> for <x>"),
    ("<who>'s [costs|expenses|outgoings] were <items>", "<x> (<n>)"),
    ("at <who>, <items>", "<x> [cost|came to] <n>"),
    ("the invoice to <who> lists <items>", "<x> at <n>"),
)
MORE_SPENDING = (
    "[another|a further] <n> went [on|to] <x>",
    "<x> [cost|accounted for|added] <n>",
    "the bill for <x> was <n>",
)
SPENDING_TOTAL = (
    "[total spending|the total|the whole bill] [was|came to] <n>",
    "that makes <n> in all",
)
SPENDING_DECOYS = (
    "a [request|proposal] for <n> more was [refused|turned down|rejected]",
    "[income|revenue|turnover] [was|reached] <n>",
    "a planned <n> [refit|extension|purchase] [was cancelled|did not go ahead]",
    "[reserves|savings] stood at <n>",
)


@dataclass(frozen=True, slots=True)
class Ledger:
    """A stock that grows and shrinks. With no noun it is money."""

    owner: str
    noun: str
    opening: str
    gains: str
    losses: str
    decoy: str
    ask_left: str
    ask_opening: str
    ask_lost: str


LEDGERS = (
    Ledger(
        "<person>",
        "",
        "<who>['s account opened the month at| started with| had a balance of] <n>",
        "<who> deposited <n>;a refund of <n> [arrived|was credited];<who> [received|earned] <n>",
        "<who> withdrew <n>;<who> [spent <n> on|paid <n> for] [rent|food|repairs];a fee "
        "of <n> was charged",
        "[a payment of <n> was cancelled before it went out|the overdraft limit is <n>]",
        "[How much [money|] did <who> have [left|at the end]|What was the [closing|final] balance]",
        "[How much did <who> {A start} with|What was the {A opening} balance]",
        "How much {A went out} [in total|altogether]",
    ),
    Ledger(
        "<name> [Trust|Council|Institute]",
        "",
        "<who> [had|set aside|began with] a [budget|fund] of <n>",
        "a grant added <n>;donors gave <n>;<n> was raised at a fair",
        "<n> was spent on [staff|printing];[repairs|travel] [cost|used up] <n>;<who> "
        "paid <n> to a supplier",
        "[a request for <n> was refused|a promised gift of <n> never arrived]",
        "How much [money|] [remains|was left|is still available|does <who> have left]",
        "How much did <who> have {A [at first|to begin with]}",
        "How much was {A [spent|used]} [in total|in all]",
    ),
    *(
        Ledger(
            "<name> [Supplies|Trading|Stores]",
            noun,
            "<who> [had|held|started with] <n> <noun> [in stock|in its warehouse]",
            "<n> more <noun> [arrived|were delivered];<who> [bought|received] <n> "
            "<noun>;customers returned <n>",
            "<who> [sold|shipped] <n> <noun>;<n> were [scrapped|written off|stolen];<n> "
            "<noun> were given away",
            "[an order for <n> <noun> was cancelled|there is room for <n> more]",
            "How many <noun> [were left|remained|did <who> have at the end|are in stock now]",
            "How many <noun> did <who> have {A [at first|at the start|initially]}",
            "How many <noun> {A left the stock} [in total|altogether]",
        )
        for noun in ("units", "chairs", "bicycles")
    ),
    *(
        Ledger(
            owner,
            noun,
            "<who> [had|began the year with|started with] <n> <noun>",
            "<n> [new|more] <noun> joined;<who> [gained|took on|recruited] <n> <noun>;<n> "
            "transferred in",
            "<n> <noun> [left|quit];<who> lost <n> <noun>;<n> [moved away|transferred out]",
            "[<n> applicants were turned down|<n> others asked to join but never did]",
            "How many <noun> [remained|were there at the end|does <who> have now|did <who> "
            "end up with]",
            "How many <noun> did <who> have {A [at first|originally]}",
            "How many <noun> did <who> {A lose} [in total|altogether]",
        )
        for owner, noun in (
            ("<place> Club", "members"),
            ("<name> Ltd", "employees"),
            ("<place> School", "pupils"),
        )
    ),
)
NET_RESULTS = (
    ("revenue", "costs", "[net result|profit or loss|net profit]"),
    ("income", "expenses", "[net income|net result|balance]"),
    ("exports", "imports", "[trade balance|net export figure]"),
    ("assets", "liabilities", "[net worth|net asset position]"),
    ("inflows", "outflows", "net cash flow"),
)
NET_STATEMENTS = (
    "in <year>, <who> [reported|recorded|had] <income> of <x> [and|against] <outgoing> of <y>",
    "<who>'s <outgoing> came to <y> in <year>, with <income> [of|at] <x>",
    "for <year>, <who> [listed|booked] <y> in <outgoing> and <x> in <income>",
)
NET_QUESTIONS = (
    "What was [the|<who>'s] <result> [in|for] <year>",
    "What was {A <income>} [minus|less] {B <outgoing>} in <year>",
)
