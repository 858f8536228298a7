"""Words for lists and repeated events."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Listing:
    owner: str
    noun: str
    verb: str
    statement: str
    items: str
    """Comma-separated, or one pattern for inventing them."""


_COUNTRIES = (
    "France,Spain,Kenya,Japan,Peru,Chile,India,Norway,Egypt,Canada,Poland,Vietnam,Ghana,Italy,"
    "New Zealand,South Korea,Brazil,Mexico,Turkey,Sweden,Austria"
)
LISTS = (
    Listing(
        "<name> Group",
        "countries",
        "[export to|sell to]",
        "<who> [exported to|sold its goods in] <items>",
        _COUNTRIES,
    ),
    Listing(
        "the <name> Quartet",
        "countries",
        "[visit|tour]",
        "<who> [toured|played in|visited] <items>",
        _COUNTRIES,
    ),
    Listing(
        "<name> Air",
        "cities",
        "[serve|fly to]",
        "<who> [flew to|ran flights to|served] <items>",
        "<place>",
    ),
    Listing(
        "the <place> army",
        "towns",
        "[capture|take]",
        "<who> [seized|captured|occupied] <items>",
        "<place>",
    ),
    Listing(
        "<name> Bank",
        "people",
        "[hire|appoint]",
        "<who> [hired|recruited|appointed] <items>",
        "<person>",
    ),
    Listing(
        "<place> Council",
        "firms",
        "[shortlist|invite]",
        "<who> [shortlisted|invited bids from] <items>",
        "<name> [Ltd|Inc|Group]",
    ),
    Listing(
        "<place> Rovers",
        "teams",
        "[beat|defeat]",
        "<who> [beat|defeated|won against] <items>",
        "<place>",
    ),
    Listing(
        "the <place> inquiry",
        "witnesses",
        "[hear|question]",
        "<who> [heard from|questioned] <items>",
        "<person>",
    ),
    Listing(
        "<name> Farm",
        "crops",
        "[grow|plant]",
        "<who> [grew|planted|cultivated] <items>",
        "wheat,barley,oats,rye,maize,peas,beans,flax,potatoes,onions,carrots,sugar beet,"
        "kale,leeks,hops,rice,lentils",
    ),
    Listing(
        "<place> College",
        "subjects",
        "[teach|offer]",
        "<who> [offered|taught|ran courses in] <items>",
        "law,physics,music,history,biology,French,nursing,art,economics,geology,drama,"
        "computer science,Latin,chemistry,design",
    ),
    Listing(
        "<name> Labs",
        "metals",
        "[find|detect]",
        "<who> [detected|found traces of|identified] <items>",
        "lead,zinc,copper,iron,nickel,tin,cobalt,mercury,silver,gold,cadmium,chromium,"
        "lithium,titanium",
    ),
    Listing(
        "the <place> survey",
        "species",
        "[record|find]",
        "<who> [recorded|found|spotted] <items>",
        "otters,badgers,foxes,herons,red deer,owls,voles,newts,hares,swifts,adders,"
        "stoats,toads,wrens,kites",
    ),
)
HOW_MANY = (
    "How many [different||] <things> did <who> <verb> [in total||]",
    "What number of <things> did <who> <verb>",
)
MORE_THAN = "How many <more> <things> did <a> <verb> than <b>"
WHO_MORE = "Did <a> or <b> <verb> <more> <things>"

REPEATED = (
    ("<person>", "win the title", "won the title", "lost the final"),
    ("<place> United", "win the cup", "won the cup", "finished second"),
    ("<person>", "get elected", "was elected", "was defeated"),
    ("<name> Ltd", "raise prices", "raised prices", "cut them"),
    ("<place>", "host the games", "hosted the games", "lost its bid"),
    ("<name> Foods", "pass the audit", "passed the audit", "failed it"),
    ("<person>", "reach the summit", "reached the summit", "turned back"),
    ("<name> Bank", "pay a dividend", "paid a dividend", "paid nothing"),
    ("Duke <name>", "invade the province", "invaded the province", "called off an attack"),
)
EACH_TIME = ("<who> <did> in <years>", "in <years>, <who> <did>")
AGAIN = ("<who> <did> in <first>[, and again|, and did so again|, then again] in <rest>",)
HOW_OFTEN = ("[How many times|On how many occasions|In how many years|How often] did <who> <do>",)
MORE_OFTEN = "How many <more> times did <a> <do> than <b>"
WHO_MORE_OFTEN = "Did <a> or <b> <do> <more> times"
