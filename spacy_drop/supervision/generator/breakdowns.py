"""Percentages that divide a population, as in a census or a poll."""

from collections.abc import Iterator
from decimal import Decimal

from . import names
from .comparisons import Row, Table, about_absent, about_all, about_pairs
from .draft import MISSING, Draft, listed
from .questions import Question, added, slot, total
from .spelling import Style, count_style, percent_style
from .vocabulary import populations as words
from .vocabulary import wordings


def _shares(d: Draft, style: Style, size: int) -> list[Decimal]:
    """Different percentages that add up to 100."""
    steps = int(100 / style.step)
    while True:
        cuts = [0, *sorted(d.sample(range(1, steps), size - 1)), steps]
        parts = [cuts[i + 1] - cuts[i] for i in range(size)]
        if len(set(parts)) == size:
            return [part * Decimal(style.step) for part in parts]


def breakdown(d: Draft) -> Iterator[Question]:
    topic, style = d.choice(words.TOPICS), percent_style(d)
    pool = topic.labels.split(",")
    size = d.randint(3, min(6, len(pool) - 1))
    spare, *labels = (names.named(d, label) for label in d.sample(pool, size + 1))
    if topic.kind == "age group":
        spare, labels = "", pool if d.chance(0.7) else d.shuffled(pool)
    shares = _shares(d, style, len(labels) + bool(spare))
    if spare:
        shares.remove(min(shares))  # what goes unlisted is never a large group
    rows = [Row(d.mark(x), style.of(d, n)) for x, n in zip(labels, shares, strict=True)]
    was, was_not = topic.predicate.split("/")
    slots = {
        "group": topic.group,
        "was": was,
        "not": was_not,
        "kind": topic.kind,
        "kinds": f"{topic.kind}s",
        "place": names.place(d),
        "year": d.randint(1990, 2023),
    }
    frames = words.FRAMES + (words.COPULAR_FRAMES * 2 if was == "were" else ())
    frame, head, tail = d.choice(frames)
    items = [
        d.say(tail if i else head, n=row.amount, x=row.label, **slots) for i, row in enumerate(rows)
    ]
    sentence = d.say(frame, items=listed(items), **slots)
    decoy = d.say(words.DECOYS, n=count_style(d, 5).draw(d), p=style.draw(d), **slots)
    d.write(names.with_asides(d, [sentence], decoy))

    table = Table(d, rows, wordings.PERCENT, slots, style)
    yield from about_pairs(table)
    yield from about_all(table)
    for number, weight in ((1, 3.0), (1, 1.0), (2, 1.5)):
        some = d.sample(rows, number)
        amounts = [row.amount for row in some]
        a = slot("A", " or ".join(row.label.text for row in some))
        yield from table.ask(
            "not", f"complement({added(amounts)})", 100 - total(amounts), weight, a=a
        )
    if spare:
        yield from about_absent(table, spare)
        yield from table.ask("not", f"complement({MISSING.leaf})", 0, a=slot("A", spare))
    else:
        yield from _age_ranges(table)


def _age_ranges(table: Table) -> Iterator[Question]:
    """Ranges that join neighbouring age groups without naming them."""
    for phrase, members in table.d.sample(words.AGE_RANGES, 2):
        labels = [words.AGES[i] for i in members]
        amounts = [row.amount for row in table.rows if row.label.text in labels]
        yield from table.ask("read", added(amounts), total(amounts), 1.5, a=slot("A", phrase))


def households(d: Draft) -> Iterator[Question]:
    """Head counts, followed by percentages that overlap."""
    style, percent = Style(300, d.choice((3000, 90_000))), percent_style(d)
    sizes = sorted((style.draw(d) for _ in range(3)), key=lambda amount: -amount.value)
    rows = [
        Row(d.mark(x), n) for x, n in zip(("people", "households", "families"), sizes, strict=True)
    ]
    traits = [(trait.split("/"), percent.draw(d)) for trait in d.sample(words.HOUSEHOLDS, 3)]
    where = d.say("[the town|the county|the city|the district|<place>]", place=names.place(d))
    counts = listed(f"{row.amount} {row.label}" for row in rows)
    shares = listed(f"{share} {did}" for (did, _), share in traits)
    d.write(
        [
            d.say(words.CENSUS, year=d.randint(1990, 2021), where=where, counts=counts),
            d.say(
                "[Of the households,|Among those households,|Out of all households,] <x>", x=shares
            ),
            names.aside(d, words.CENSUS_ASIDES),
        ]
    )
    yield from about_pairs(Table(d, rows, wordings.CENSUS, {"where": where}, style))
    for (did, did_not), share in traits:
        ask = "[How many percent|What percentage|What percent] of [the |]households <a>"
        yield Question(
            d.say(ask, a=slot("A", did_not)), f"complement({share.leaf})", 100 - share.value
        )
        yield Question(d.say(ask, a=slot("A", did)), share.leaf, share.value, 0.3)
