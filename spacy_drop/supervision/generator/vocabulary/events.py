"""Words for timelines. An event is one or more clauses and then a noun phrase, joined by " = "."""

THEMES = {
    "war": (
        "<place> was besieged = the army laid siege to <place> = the siege of <place>",
        "the Treaty of <place> was signed = envoys concluded the Treaty of <place> = the "
        "Treaty of <place>",
        "the Battle of <place> was fought = the armies met at <place> = the Battle of <place>",
        "<place> surrendered = <place> gave in to the attackers = the surrender of <place>",
        "rebels captured <place> = <place> fell to the rebels = the capture of <place>",
        "General <name> was killed = General <name> died = the death of General <name>",
        "a truce was agreed = the two sides agreed a ceasefire = the truce",
        "the fleet left <place> = the fleet sailed from <place> = the fleet's departure",
        "the peasants revolted = the peasants rose up = the peasant revolt",
    ),
    "realm": (
        "King <name> was crowned = <name> took the throne = the coronation of <name>",
        "<place> was founded = settlers established <place> = the founding of <place>",
        "the temple burned down = fire destroyed the temple = the temple fire",
        "plague broke out = plague struck the capital = the outbreak of plague",
        "<place> was annexed = the crown took over <place> = the annexation of <place>",
        "Queen <name> abdicated = Queen <name> gave up the throne = the abdication",
        "Duke <name> was exiled = the court banished Duke <name> = the exile of Duke <name>",
        "the city walls were completed = masons finished the walls = the completion of the walls",
    ),
    "company": (
        "the firm bought <name> Ltd = <name> Ltd was acquired = the purchase of <name> Ltd",
        "the company went public = its shares were first listed = the stock market listing",
        "the <place> plant closed = the firm shut its <place> plant = the <place> closure",
        "<name> became chief executive = the board appointed <name> = <name>'s appointment",
        "the new brand was launched = the firm unveiled a new brand = the brand launch",
        "the head office moved = the firm relocated to <place> = the relocation",
        "workers went on strike = staff walked out = the strike",
        "a product was recalled = the firm issued a recall = the recall",
    ),
    "contract": (
        "the contract was signed = both parties signed the agreement = the signing",
        "the deposit was paid = the buyer paid the deposit = the deposit payment",
        "the goods were delivered = the shipment arrived = the delivery",
        "the invoice was issued = the supplier sent its invoice = the invoice",
        "the site was inspected = an inspector visited the site = the inspection",
        "notice was served = the client gave notice = the notice",
        "the terms were amended = the parties changed the terms = the amendment",
        "a complaint was filed = the buyer complained = the complaint",
    ),
    "science": (
        "the probe was launched = the probe lifted off = the launch",
        "the results were published = the paper appeared = the publication of the results",
        "the trial began = researchers started the trial = the start of the trial",
        "the patent was granted = the team won a patent = the patent award",
        "the prototype was tested = engineers tried the prototype = the prototype test",
        "funding was approved = the council agreed the grant = the funding decision",
        "the detector failed = the detector broke down = the detector failure",
    ),
    "town": (
        "the bridge opened = traffic first crossed the bridge = the opening of the bridge",
        "the river flooded = floods hit the town = the flood",
        "<name> was elected mayor = voters chose <name> as mayor = the election of <name>",
        "the station was demolished = crews pulled down the station = the demolition",
        "a referendum was held = residents voted in a referendum = the referendum",
        "the school was rebuilt = builders finished the new school = the rebuilding of the school",
        "an earthquake struck = a quake shook the area = the earthquake",
    ),
    "law": (
        "<name> was arrested = police detained <name> = the arrest",
        "the hearing opened = the court began its hearing = the hearing",
        "the bill was passed = parliament approved the bill = the passage of the bill",
        "the minister resigned = the minister stepped down = the minister's resignation",
        "an inquiry was ordered = the government set up an inquiry = the start of the inquiry",
        "the report was leaked = a newspaper printed the report = the leak",
        "protesters marched = crowds demonstrated in the capital = the protest",
    ),
}
ANCIENT = ("war", "realm")
DATED = (
    "<clause> <when>",
    "<clause> <when>",
    "<when>, <clause>",
    "<when> <clause>",
    "<noun> [came|was] <when>",
)
ASIDES = (
    "[some|about|nearly] <many> people were [involved|affected|present]",
    "<person> [described|recorded] these events in <few> [letters|reports|articles]",
    "the [account|file|chronicle] runs to <many> pages",
    "the papers are kept in <place>, in box <many>",
)
WHICH_EVENT = (
    "[Which|What|Which event] [happened|occurred|took place] <first>[,|:] <a> or <b>",
    "[Which|What] [happened|came] <first>[,|:] <a> or <b>",
    "[Which|What] happened <first>: <p> or <q>",
    "Did <a> or <b> [happen|take place] <first>",
)
WHETHER_BEFORE = ("Did <a> [happen|take place|come] <before> [<b>|<q>]", "Was <a> <before> <b>")
SINCE_YEAR = (
    "How many years <side> <year> [was <b>|did <b> take place|did <b> happen]",
    "How many years [passed|were there] between <year> and <b>",
)
WHEN = ("When [was <a>|did <a> take place|did <a> happen]", "What was the date of <a>")
_BETWEEN = "How many <units> [passed|were there|elapsed|went by] between <a> and <b>"
FORWARD_INTERVALS = (
    _BETWEEN,
    "How many <units> after [<a>|<p>] [was <b>|did <b> take place|did <b> happen]",
    "How many <units> [was it|did it take] from <a> [to|until] <b>",
    "<a> came how many <units> before [<b>|<q>]",
    "How long, in <units>, after <p> was it that <q>",
)
BACKWARD_INTERVALS = (
    _BETWEEN,
    "How many <units> before [<a>|<p>] [was <b>|did <b> take place]",
    "[<a> came|<p>] how many <units> after [<b>|<q>]",
    "How many <units> [later was <a> than <b>|apart were <a> and <b>|separated <a> from <b>]",
)
DEEDS = (
    "married",
    "moved to <place>",
    "became a professor",
    "published a first novel",
    "was elected",
    "founded <name> Ltd",
    "joined the navy",
    "won the <name> Prize",
    "was appointed director",
    "emigrated",
    "opened a studio",
    "was knighted",
    "became governor",
    "patented an engine",
)
BIRTHS = (
    "<who> was born [<when> in <home>|in <home> <when>]",
    "born in <home> <when>, <who> was one of [four|six|5] children",
)
RELATIVES = (
    "<who> [wrote|left|kept] <many> [letters|notebooks|sketches]",
    "the family owned <many> acres near <place>",
)
AGES = (
    "How [old|many years old] was <who> when <he> <did>",
    "What [was <who>'s age|age was <who>] when <he> <did>",
    "When <who> <did>, how old was <he>",
)
PERIODS = (
    (
        "the <place> War",
        "<name>'s reign",
        "the lease",
        "the drought",
        "construction",
        "the study",
        "<name>'s presidency",
        "the partnership",
        "the occupation of <place>",
    ),
    (
        "the festival",
        "the strike",
        "the siege of <place>",
        "the trial",
        "the exhibition",
        "the voyage",
        "the road closure",
        "the hire period",
        "the consultation",
        "<name>'s hospital stay",
    ),
)
LASTED = (
    "<noun> [ran|lasted] from <x> [to|until] <y>",
    "<noun> [began|started] <on_x> and [ended|finished] <on_y>",
    "[beginning|starting] <on_x>, <noun> [went on|continued] until <y>",
)
HOW_LONG = (
    "How many <units> did <noun> [last|run|go on]",
    "How long [was <noun>|did <noun> last], in <units>",
)
HOW_LONG_INCLUSIVE = (
    "How many <units> did <noun> [last|cover|span], [counting|including] [both "
    "ends|the first and last <unit>]",
    "Counting both the first and the last <unit>, how many <units> did <noun> [last|cover]",
    "How many <units>, inclusive, did <noun> [cover|span]",
)
SERIES = (
    ("branch", "the <place> branch", "opened", "started trading"),
    ("town", "<place>", "joined the league", "became a member"),
    ("ship", "the <name>", "was launched", "entered the water"),
    ("employee", "<person>", "was hired", "joined"),
    ("supplier", "<name> Ltd", "signed", "signed up"),
    ("church", "St <name>", "was built", "was erected"),
    ("fort", "Fort <name>", "surrendered", "fell"),
    ("mine", "the <place> mine", "closed", "shut down"),
)
FIRST_DATE = (
    "What is the <first> date that one of the <kinds> {A <did>}",
    "When was the <first> time that any <kind> {A <did>}",
)
