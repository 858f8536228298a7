"""Things that have a height, a weight, a price or a temperature."""

from collections.abc import Iterator
from decimal import Decimal

from . import names
from .comparisons import Row, Table, about_absent, about_all, about_pairs
from .draft import Draft, listed
from .questions import Question, added, slot
from .spelling import CURRENCIES, Style, digits, fresh
from .tables import plural
from .vocabulary import quantities as words
from .vocabulary import wordings


def attributes(d: Draft) -> Iterator[Question]:
    measure = d.choice(words.MEASURES)
    currency = d.choice(list(CURRENCIES)) if measure.unit == "money" else ""
    style = Style(measure.low, measure.high, Decimal(measure.step), currency)
    unit = "" if currency else d.say(measure.unit)
    rows = [
        Row(d.mark(names.named(d, measure.owner)), style.draw(d)) for _ in range(d.randint(2, 5))
    ]
    slots = {"attr": measure.attribute, "kind": measure.kind, "kinds": plural(measure.kind)}
    sentences, rest = [], rows
    while rest:
        taken = d.randint(1, 3)
        pattern = d.choice((*words.HAS_ATTRIBUTE, measure.statement, measure.statement))
        parts = [
            d.say(
                words.ELLIPSIS if i and pattern == words.HAS_ATTRIBUTE[0] else pattern,
                x=row.label,
                n=f"{row.amount} {unit}",
                **slots,
            )
            for i, row in enumerate(rest[:taken])
        ]
        sentences.append(listed(parts))
        rest = rest[taken:]
    decoy = d.say(words.ATTRIBUTE_DECOYS, n=f"{style.draw(d)} {unit}", **slots)
    d.write(names.with_asides(d, sentences, decoy if d.chance(0.4) else ""))

    wording = dict(wordings.ATTRIBUTE)
    if not measure.adds_up:
        for key in ("sum", "total", "gap_sum", "ratio"):
            del wording[key]
    spoken = CURRENCIES[currency] if currency else words.SPOKEN_UNITS.get(unit, unit)
    slots |= {"units": spoken, "limit_unit": unit}
    high, low, highest, lowest = measure.degrees.split()
    degrees = {"taller": (high, low), "tallest": (highest, lowest)}
    degrees = {key: (a.replace("_", " "), b.replace("_", " ")) for key, (a, b) in degrees.items()}
    table = Table(d, rows, wording, slots, style, degrees)
    yield from about_pairs(table)
    yield from about_all(table)
    yield from about_absent(table, names.named(d, measure.owner))


def mixed_units(d: Draft) -> Iterator[Question]:
    """Two amounts in different units of one dimension, such as kilograms and grams."""
    things, verb, (large, small), factor, (more, less) = d.choice(words.MIXED_UNITS)
    first, second, third = (f"the {thing}" for thing in d.sample(things.split(","), 3))
    big, little = fresh(d, 11, 60, Decimal("0.1")), fresh(d, 4, 19, factor // 20)
    x, y = d.amount(big * factor, digits(big)), d.amount(little, digits(little))
    facts = [f"{first} {verb} {x} {d.say(large)}", f"{second} {verb} {y} {d.say(small)}"]
    facts.append(f"{third} {d.say('[cost|sold for|was priced at]')} ${d.randint(5, 90)}")
    d.write(names.with_asides(d, d.shuffled(facts)))

    in_large = d.chance(0.5)
    units = (large if in_large else small).strip("[]").split("|")[0]
    scale = factor if in_large else 1
    (p, a), (r, b) = [(x, first), (y, second)][:: 1 if in_large else -1]
    slots = {"a": slot("A", a), "b": slot("B", b), "units": units}
    text = d.say(words.MIXED_GAP, more=more if in_large else less, **slots)
    yield Question(text, f"difference({p.leaf}, {r.leaf})", (x.value - y.value) / scale)
    text = d.say(words.MIXED_SUM, both=slot("A", f"{a} and {b}"), units=units)
    yield Question(text, added([x, y]), (x.value + y.value) / scale)
    high = d.chance(0.5)
    text = d.say("Which [is|was] <more>[,|:] <a> or <b>", more=more if high else less, **slots)
    program = f"{'larger' if high else 'smaller'}({p.leaf}, {r.leaf})"
    yield Question(text, program, first if high else second)
