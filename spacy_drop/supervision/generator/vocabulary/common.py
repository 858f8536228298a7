"""Calendar words, parts of names, and distracting sentences."""


def entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


def _words(text: str) -> list[str]:
    return text.split()


MONTHS = _words("""January February March April May June July August September October November
    December""")
WEEKDAYS = _words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
QUARTERS = [f"the {nth} quarter" for nth in ("first", "second", "third", "fourth")]
SEASONS = _words("spring summer autumn winter")
SMALL_NUMBERS = _words("""zero one two three four five six seven eight nine ten eleven twelve
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen""")
TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")

STEMS = _words("""Ald Ash Bar Bel Bran Brock Cal Car Cor Dal Dor Dun El Esk Fal Fen Gar Glen Hal
    Har Hol Ing Jar Kel Kir Lan Lin Lor Mal Mer Mor Nor Ol Os Pel Pen Quen Rad Ros Sal Sel Stan Tal
    Thorn Tor Ul Val Ver Wal Wen Wes Yar Zan Ab Bor Crad Dren Ev Gil Hen Kas Lud Mun Nev Or Pat Rav
    Sor Tam Vin Wil Ak Bren Cas Del Ful Grin Hask Iv Kov Lem Mont Nak Ren Sand Tren""")
MIDDLES = _words("an er in el or en")
SURNAME_ENDINGS = _words("son man ley ski ez ini ova er ett berg ard ano sen ova ura ich ston ins")
PLACE_ENDINGS = _words(
    "ton ford bury ville field mouth wick dale ia burg port mere haven ova stead"
)
FIRST_NAMES = _words("""Ana Ben Carla David Elena Farid Grace Hugo Ines Jonas Kate Liam Maya Nadia
    Omar Priya Rosa Sam Tomas Uma Victor Wei Yusuf Zoe Amir Chloe Diego Emma Ivan Keiko Marta""")
SURNAMES = _words("""Smith Garcia Chen Patel Okafor Novak Silva Kim Brown Nguyen Rossi Khan Meyer
    Tanaka Lopez Walker Jensen Murphy Cohen Dubois Singh Carter Hughes Reyes Foster Bennett Ali
    Wright Moreno Fischer Adams Young Baker Price Hill Green Diaz Evans Ward Cooper""")
CITIES = _words("""Leeds Lyon Denver Osaka Nairobi Lima Porto Austin Perth Toronto Madrid Oslo Pune
    Cairo Dublin Boston Munich Seoul Lagos Turin Glasgow Chicago Krakow Quito Hanoi Bristol""")

ASIDES = (
    "<place>, a village of <many> people, lies <many> km to the [north|south|east|west]",
    "a [spokesperson|spokesman|spokeswoman], <person>, [declined to comment|welcomed the news]",
    "[critics|analysts|observers] [had expected|were hoping for] a different [outcome|picture]",
    "[route|bus|flight|train] <many> [serves|connects with] <place>",
    "no [figures|data|details] were [given|available] for <year>",
    "the [weather|mood|market] was [unsettled|calm|mixed] for <few> [days|weeks]",
    "<person> wrote a <many>-page [history|study|account] of the subject",
    "[version|edition|draft] <few> of the [guidelines|rules|handbook] [applies|was used]",
    "the [report|summary|notice|file] [is|was] [filed|listed|archived] under "
    "[reference|number] <code>",
    "<person>, [who is|aged|now] [34|47|58|61], [compiled|checked|published|confirmed] the figures",
    "the [head office|main site|records office] is <many> [km|miles] from <place>",
    "[records|the archives|the files] go back to <year>",
    "a [team|panel|committee] of <few> [auditors|inspectors|volunteers] "
    "[reviewed|checked] the data",
    "the [full report|annual review|document] runs to <many> pages",
    "[details are|more is|a summary is] [given|shown] in [section|table|appendix] <few>",
    "a [review|follow-up|new survey] is [due|expected|planned] in <few> [weeks|months]",
    "[enquiries|questions|queries] go to <person> [in room|on extension] <code>",
    "the [meeting|briefing|presentation] in <place> [lasted|took] <many> minutes",
    "[about|roughly|nearly] <percent>% of the [records|forms|files] are [on paper|online|digital]",
    "<person> has [kept|managed] the [records|accounts|archive] for <few> years",
    "a printed copy of the [report|review] costs $<many>",
    "the [office|archive] at <many> <place> Road dates from <year>",
)
