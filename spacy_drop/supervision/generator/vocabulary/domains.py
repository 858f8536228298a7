"""Fields of activity: who does what to which countable things."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Domain:
    kind: str
    owner: str
    size: int
    """The most digits that a count plausibly has."""
    verbs: tuple[tuple[str, str, str], ...]
    """Near synonyms, each as infinitive, past and participle."""
    nouns: tuple[str, ...]


_TABLE = """
depot; <name> [Freight|Logistics]; 4; ship dispatch send/sent; pallets,crates,parcels,drums,boxes
hospital; <place> Hospital; 4; treat see/saw/seen; children,adults,pensioners,infants,veterans
clinic; <place> Clinic; 3; perform complete; scans,biopsies,operations,blood tests,eye exams
farm; <name> Farm; 4; harvest grow/grew/grown produce; tonnes of wheat,tonnes of barley,
    tonnes of oats,tonnes of maize,tonnes of potatoes
ranch; <name> Ranch; 3; raise rear breed/bred; calves,lambs,goats,pigs,horses
factory; <name> [Motors|Works]; 5; build/built make/made assemble; cars,vans,trucks,buses,tractors
shop; <name> [Electronics|Stores]; 4; sell/sold; laptops,phones,tablets,printers,monitors,cameras
bakery; <name> Bakery; 3; bake make/made produce; loaves,cakes,pies,rolls,muffins
library; <place> Library; 5; lend/lent issue loan; novels,audiobooks,magazines,films,textbooks
college; <place> [College|University]; 4; enrol/enrolled admit accept; undergraduates,
    postgraduates,apprentices,exchange students,adult learners
school; <place> [School|Academy]; 3; buy/bought order purchase; desks,chairs,calculators,
    lockers,maps
airline; <name> [Air|Airways]; 6; carry transport fly/flew/flown; tourists,business travellers,
    students,pilgrims,transit passengers
port; Port <name>; 4; handle receive serve; tankers,ferries,trawlers,cruise ships,barges
museum; <place> Museum; 6; welcome attract receive; tourists,pupils,members,local visitors,seniors
court; <place> Court; 4; hear/heard decide handle; appeals,fraud cases,divorces,small claims,trials
agency; <name> [Insurance|Mutual]; 4; settle process handle; flood claims,theft claims,fire claims,
    motor claims,travel claims
bank; <name> Bank; 5; approve grant; mortgages,car loans,credit cards,overdrafts,student loans
laboratory; <name> Labs; 4; test analyse examine; soil samples,water samples,swabs,
    tissue samples,cultures
observatory; <place> Observatory; 3; detect record observe; comets,asteroids,quasars,pulsars,flares
reserve; <place> Reserve; 4; count record spot/spotted; herons,otters,geese,deer,seals,owls
charity; <name> [Trust|Foundation]; 6; distribute deliver give/gave/given; meals,blankets,tents,
    hygiene kits,coats
council; <place> Council; 4; plant; oaks,birches,maples,pines,willows
builder; <name> [Homes|Construction]; 3; build/built complete finish; flats,houses,
    bungalows,offices,garages
mine; <name> Mining; 6; extract produce mine; tons of coal,tons of copper,tons of zinc,tons of salt,
    tons of iron ore
refinery; <name> [Energy|Oil]; 6; export ship; barrels of diesel,barrels of petrol,
    barrels of crude,barrels of kerosene,barrels of fuel oil
publisher; <name> [Press|Books]; 6; print produce; paperbacks,hardbacks,atlases,calendars,comics
team; <place> [United|Rovers|Athletic]; 2; record register earn; wins,draws,corners,
    penalties,free kicks
player; <person>; 2; record make/made; assists,rebounds,steals,blocks,free throws
candidate; <person>; 5; win/won receive get/got/received; postal votes,early votes,proxy votes,
    overseas votes,online votes
commander; [General|Colonel] <name>; 5; lead/led command; archers,horsemen,pikemen,
    gunners,militiamen
admiral; Admiral <name>; 2; capture seize take/took/taken; frigates,galleys,cannons,transports,forts
force; <place> Police; 4; record report log/logged; burglaries,thefts,assaults,collisions,frauds
firm; <name> [Software|Systems]; 3; fix resolve close; bugs,tickets,outages,complaints,alerts
employer; <name> [Group|Industries|Ltd]; 3; hire recruit; engineers,drivers,analysts,
    cleaners,interns
contractor; <name> [Services|Engineering]; 4; install fit/fitted; meters,boilers,
    solar panels,alarms,pumps
hotel; Hotel <name>; 3; host hold/held; weddings,conferences,banquets,concerts,workshops
cafe; Cafe <name>; 3; sell/sold; coffees,sandwiches,salads,breakfasts,smoothies
boat; [Captain|Skipper] <name>; 4; catch/caught land; cod,crabs,lobsters,mackerel,herring
plant; <place> Recycling; 6; recycle process; bottles,cans,tyres,batteries,cartons
theatre; <place> Theatre; 4; sell/sold; matinee tickets,evening tickets,
    season passes,programmes,vouchers
law firm; <name> [Legal|Partners]; 3; draft write/wrote/written prepare; leases,wills,
    contracts,patents,licences
dairy; <name> Dairy; 5; produce make/made; litres of milk,litres of cream,litres of yoghurt,
    litres of kefir,litres of whey
"""


def _verb(entry: str) -> tuple[str, str, str]:
    base, *irregular = entry.split("/")
    if irregular:
        return base, irregular[0], irregular[-1]
    if base in ("ship", "admit"):
        past = f"{base}{base[-1]}ed"
    elif base.endswith("y") and base[-2] not in "aeiou":
        past = f"{base[:-1]}ied"
    else:
        past = f"{base.removesuffix('e')}ed"
    return base, past, past


def _domain(line: str) -> Domain:
    kind, owner, size, verbs, nouns = line.split("; ")
    return Domain(kind, owner, int(size), tuple(map(_verb, verbs.split())), tuple(nouns.split(",")))


DOMAINS = [_domain(line) for line in _TABLE.replace("\n    ", "").strip().splitlines()]
