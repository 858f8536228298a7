"""Dated events: their order, the time between them, and ages."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from . import names
from .draft import Draft, listed
from .questions import Question, count, leaf, slot, span, spans, yes_or_no
from .spelling import Dated, dated
from .tables import plural
from .vocabulary import events as words

FIRST_GREGORIAN_YEAR = 1583
UNDATED = Dated("?", "", (1, 1, 1))


@dataclass(frozen=True, slots=True)
class Event:
    clause: str
    noun: str
    when: Dated


def _moments(d: Draft, size: int, precision: int, ancient: bool = False) -> list[tuple[int, ...]]:
    """Different years, months or days (a precision of 1, 2 or 3), in order."""
    year = d.randint(1150, 1900) if ancient else d.randint(1950, 2020)
    if precision == 1:
        year = -d.randint(130, 600) if ancient and d.chance(0.25) else year - 60
        return [(year + step,) for step in sorted(d.sample(range(70), size))]
    if precision == 2:
        return [(year + n // 12, n % 12 + 1) for n in sorted(d.sample(range(40), size))]
    if year < FIRST_GREGORIAN_YEAR:
        year = d.randint(FIRST_GREGORIAN_YEAR, 1900)
    start, unit = date(year, d.randint(1, 9), d.randint(1, 28)), d.choice((1, 1, 7))
    steps = sorted(d.sample(range(d.choice((25, 60, 90))), size))
    return [(start + timedelta(step * unit)).timetuple()[:3] for step in steps]


def history(d: Draft) -> Iterator[Question]:
    theme = d.choice(list(words.THEMES))
    precision, form = d.choice((1, 1, 1, 2, 3, 3, 3)), d.randrange(40)
    if theme == "contract":
        precision = max(precision, 2)
    spare, *entries = (
        names.named(d, entry).split(" = ")
        for entry in d.sample(words.THEMES[theme], d.randint(4, 6))
    )
    moments = _moments(d, len(entries), precision, theme in words.ANCIENT)
    carries_year = precision == 3 and d.chance(0.45)
    if not carries_year and d.chance(0.7):
        d.shuffle(moments)
    events, clauses = [], []
    for i, ((*ways, noun), parts) in enumerate(zip(entries, moments, strict=True)):
        with_year = not (carries_year and i and moments[i - 1][0] == parts[0])
        when = dated(d, parts, form % 8 if carries_year else form, with_year)
        events.append(Event(d.choice(ways), noun, when))
        clauses.append(d.say(words.DATED, clause=d.choice(ways), when=when.phrase, noun=noun))
    if d.chance(0.4):
        clauses[:2] = [f"{clauses[0]}{d.choice((', and', ';', ', while'))} {clauses[1]}"]
    # These asides have no year, which would replace the one being carried.
    clauses.insert(d.randint(1, len(clauses)), names.aside(d, words.ASIDES))
    d.write(clauses if carries_year or d.chance(0.7) else names.with_asides(d, clauses))

    for _ in range(2):
        x, y = d.sample(events, 2)
        yield from _about_two(d, x, y, precision)
    if precision == 1 and (year := x.when.parts[0]) > 0:
        offset = d.choice((-1, 1)) * d.randint(2, 40)
        given, side = dated(d, (year - offset,), form), "after" if offset > 0 else "before"
        text = d.say(words.SINCE_YEAR, side=side, year=slot("A", given), b=slot("B", x.noun))
        yield Question(text, f"years_between({given.leaf}, {x.when.leaf})", abs(offset))
    x, y = d.shuffled([Event(spare[0], spare[-1], UNDATED), d.choice(events)])
    yield from _about_two(d, x, y, precision)


def _about_two(d: Draft, x: Event, y: Event, precision: int) -> Iterator[Question]:
    def slots(first: Event, second: Event) -> dict[str, str]:
        return {
            "a": slot("A", first.noun),
            "b": slot("B", second.noun),
            "p": slot("A", first.clause),
            "q": slot("B", second.clause),
        }

    early, x_first = d.chance(0.55), x.when.parts < y.when.parts
    both, winner = f"({x.when.leaf}, {y.when.leaf})", x if x_first == early else y
    pattern = d.choice(words.WHICH_EVENT)
    first = "[first|first|earlier]" if early else "[last|later|second|more recently]"
    text = d.say(pattern, first=first, **slots(x, y))
    answer = winner.clause if "<p>" in pattern else winner.noun
    yield Question(text, ("earlier" if early else "later") + both, answer, 2.5)
    order = d.choice(("before", "after"))
    text = d.say(words.WHETHER_BEFORE, before=order, **slots(x, y))
    yield Question(text, order + both, yes_or_no(x_first == (order == "before")), 0.7)
    yield Question(d.say(words.WHEN, **slots(x, y)), x.when.leaf, x.when.ref, 0.5)

    unit, length = _interval(d, x.when, y.when, precision)
    text = d.say(
        words.FORWARD_INTERVALS if x_first else words.BACKWARD_INTERVALS, units=unit, **slots(x, y)
    )
    yield Question(text, f"{unit}_between({x.when.leaf}, {y.when.leaf})", length, 3.5)


def _interval(d: Draft, x: Dated, y: Dated, precision: int) -> tuple[str, int]:
    if precision == 1:
        return "years", abs(x.parts[0] - y.parts[0])
    if precision == 2:
        return "months", abs((x.parts[0] - y.parts[0]) * 12 + x.parts[1] - y.parts[1])
    days = abs((x.day - y.day).days)
    return ("weeks", days // 7) if days % 7 == 0 and d.chance(0.7) else ("days", days)


def life(d: Draft) -> Iterator[Question]:
    who, precision, form = names.surname(d), d.choice((1, 3, 3)), d.randrange(40)
    born, home = d.randint(1700, 1945), d.mark(names.place(d))

    def moment(age: int) -> Dated:
        return dated(d, (born + age, d.randint(1, 12), d.randint(1, 28))[:precision], form)

    birth = moment(0)
    spare, *deeds = (names.named(d, deed) for deed in d.sample(words.DEEDS, d.randint(3, 4)))
    ages = d.sample(range(19, 58), len(deeds))
    steps = {deed: moment(age) for deed, age in zip(deeds, ages, strict=True)}
    if d.chance(0.5):
        steps["died"] = moment(d.randint(60, 78))
    pronoun = d.choice(("he", "she"))
    sentences = [d.say(words.BIRTHS, who=who, when=birth.phrase, home=home)]
    for deed, when in steps.items():
        clause = f"{d.choice((who, pronoun))} {deed}"
        sentences.append(d.say("[<c> <w>|<w>, <c>]", c=clause, w=when.phrase))
    sentences.insert(d.randint(1, len(sentences)), names.aside(d, words.RELATIVES, who=who))
    d.write(sentences)

    yield span(f"Where was {who} born", home, 0.5)
    yield Question(f"When was {who} {slot('A', 'born')}", birth.leaf, birth.ref, 0.4)
    for deed, when in [*steps.items(), (spare, UNDATED)]:
        age = when.parts[0] - born - (when.parts[1:] < birth.parts[1:])
        text = d.say(words.AGES, who=who, he=pronoun, did=slot("B", deed))
        yield Question(text, f"age({birth.leaf}, {when.leaf})", age, 2)
    if precision == 1:
        x, y = sorted(d.sample(list(steps), 2), key=lambda deed: steps[deed].parts)
        text = f"How many years after {who} {slot('A', x)} was it that {pronoun} {slot('B', y)}"
        gap = steps[y].parts[0] - steps[x].parts[0]
        yield Question(text, f"years_between({steps[x].leaf}, {steps[y].leaf})", gap, 2)


def period(d: Draft) -> Iterator[Question]:
    """Things that start and end."""
    precision, form = d.choice((1, 1, 2, 3, 3)), d.randrange(40)
    nouns = [names.named(d, noun) for noun in d.sample(words.PERIODS[precision == 3], 2)]
    moments = _moments(d, 4, precision)
    periods = {
        noun: (dated(d, moments[i], form), dated(d, moments[i + 2], form))
        for i, noun in enumerate(nouns)
    }
    sentences = [
        d.say(words.LASTED, noun=noun, x=x, y=y, on_x=x.phrase, on_y=y.phrase)
        for noun, (x, y) in periods.items()
    ]
    d.write(names.with_asides(d, d.shuffled(sentences), names.aside(d, words.ASIDES)))
    for noun, (x, y) in periods.items():
        unit, length = _interval(d, x, y, precision)
        both = f"({x.leaf}, {y.leaf})"
        yield Question(
            d.say(words.HOW_LONG, units=unit, noun=noun), f"{unit}_between{both}", length, 2
        )
        if unit in ("days", "years"):
            text = d.say(words.HOW_LONG_INCLUSIVE, units=unit, unit=unit[:-1], noun=noun)
            yield Question(text, f"{unit}_spanned{both}", length + 1, 1.5)
        verb, when = d.choice((("[begin|start]", x), ("[end|finish]", y)))
        yield Question(d.say(f"When did {{A {noun} {verb}}}"), when.leaf, when.ref, 0.6)


def series(d: Draft) -> Iterator[Question]:
    """The same thing happens to several subjects, at different times."""
    kind, owner, told, asked = d.choice(words.SERIES)
    form, precision = d.randrange(40), d.choice((1, 1, 2, 3))
    moments = d.shuffled(_moments(d, d.randint(3, 5), precision))
    rows = [(d.mark(names.named(d, owner)), dated(d, parts, form)) for parts in moments]
    cut = d.randint(2, len(rows))
    run = listed(f"{x} {'' if i else told} {when.phrase}" for i, (x, when) in enumerate(rows[:cut]))
    rest = [d.say("[<x> <v> <w>|<w>, <x> <v>]", x=x, v=told, w=w.phrase) for x, w in rows[cut:]]
    d.write(names.with_asides(d, d.shuffled([d.say(run), *rest])))

    dates = leaf("dates", (when for _, when in rows))
    ordered = sorted(rows, key=lambda row: row[1].parts)
    slots = {"kind": kind, "kinds": plural(kind), "did": f"[{told}|{asked}]"}
    for name, word, (x, when) in (
        ("earliest", "[first|earliest]", ordered[0]),
        ("latest", "[last|most recently|latest]", ordered[-1]),
    ):
        text = d.say("Which [<kind>|of the <kinds>] {A <did>} <first>", first=word, **slots)
        yield Question(text, f"relocate({name}({dates}), {x.ref})", x.ref, 2)
        word = "[first|earliest]" if name == "earliest" else "[last|latest|most recent]"
        text = d.say(words.FIRST_DATE, first=word, **slots)
        yield Question(text, f"{name}({dates})", when.ref, 1.2)
    they = {**slots, "did": slots["did"].replace("was ", "were ")}
    yield count(d.say("How many <kinds> <did>", **they), [x for x, _ in rows], 0.6)
    x, when = d.choice(rows)
    yield span(
        d.say("Which <kind> <did> <w>", w=when.phrase.replace(str(when), when.text), **slots), x
    )
    if precision == 1:
        limit, side = ordered[d.randint(1, len(rows) - 2)][1].parts, d.choice(("before", "after"))
        kept = [x for x, w in rows if w.parts != limit and (w.parts < limit) == (side == "before")]
        tail = d.say(f"<kinds> <did> {side} {limit[0]}", **they)
        yield count(f"How many {tail}", kept)
        yield spans(f"Which {tail}", kept)
