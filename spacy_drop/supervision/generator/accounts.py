"""Budgets, running balances and net results."""

from collections.abc import Iterator

from . import names
from .comparisons import Row, Table, about_absent, about_all, about_pairs
from .draft import MISSING, Draft, listed
from .questions import Question, added, total
from .spelling import CURRENCIES, count_style, money_style
from .vocabulary import quantities as words
from .vocabulary import wordings
from .vocabulary.domains import DOMAINS


def budget(d: Draft) -> Iterator[Question]:
    who, style = names.named(d, d.choice(DOMAINS).owner), money_style(d)
    spare, *labels = d.sample(words.EXPENSES, d.randint(3, 6))
    rows = [Row(d.mark(label), style.draw(d)) for label in labels]
    cut = d.randint(2, len(rows))
    frame, item = d.choice(words.SPENDING)
    items = listed(d.say(item, x=row.label, n=row.amount) for row in rows[:cut])
    sentences = [d.say(frame, who=who, items=items)]
    sentences += [d.say(words.MORE_SPENDING, x=row.label, n=row.amount) for row in rows[cut:]]
    stated = style.of(d, total(row.amount for row in rows)) if d.chance(0.25) else None
    if stated:
        sentences.append(d.say(words.SPENDING_TOTAL, n=stated))
    decoy = d.say(words.SPENDING_DECOYS, n=style.draw(d)) if d.chance(0.6) else ""
    d.write(names.with_asides(d, sentences, decoy))
    slots = {"who": who, "units": CURRENCIES[style.currency]}
    table = Table(d, rows, wordings.SPENDING, slots, style)
    yield from about_pairs(table)
    yield from about_all(table, stated)
    yield from about_absent(table, spare)


def balance(d: Draft) -> Iterator[Question]:
    ledger = d.choice(words.LEDGERS)
    style = count_style(d, 3) if ledger.noun else money_style(d, large=False)
    gains = [style.draw(d) for _ in range(d.choice((0, 0, 1, 1, 2)))]
    losses = [style.draw(d) for _ in range(d.choice((1, 2, 2, 3) if not gains else (0, 1, 1, 2)))]
    opening = style.of(d, total(losses) + style.draw(d).value)
    slots = {"who": names.named(d, ledger.owner), "noun": ledger.noun}
    moves = [*zip(d.shuffled(ledger.gains.split(";")), gains, strict=False)]
    moves += zip(d.shuffled(ledger.losses.split(";")), losses, strict=False)
    days = names.times(d, 5)
    sentences = [d.say(ledger.opening, n=opening, **slots)]
    dated = days[0] in ("day", "month") and d.chance(0.6)
    for (pattern, amount), day in zip(d.shuffled(moves), days[2], strict=False):
        link = f"{days[1]} {day}," if dated else "[then|later,|after that,|next,||]"
        sentences.append(d.say(f"{link} {pattern}", n=amount, **slots))
    decoy = d.say(ledger.decoy, n=style.draw(d), **slots) if d.chance(0.5) else ""
    d.write(names.with_asides(d, sentences, decoy))

    program = added([opening, *gains])
    if losses:
        program = f"subtract({program}, {added(losses)})"
    closing = opening.value + total(gains) - total(losses)
    yield Question(d.say(ledger.ask_left, **slots), program, closing, 8)
    yield Question(d.say(ledger.ask_opening, **slots), opening.leaf, opening.value, 0.6)
    if losses:
        yield Question(d.say(ledger.ask_lost, **slots), added(losses), total(losses))


def net_result(d: Draft) -> Iterator[Question]:
    who, style = names.named(d, d.choice(DOMAINS).owner), money_style(d)
    income, outgoing, result = d.choice(words.NET_RESULTS)
    first = d.randint(1990, 2022)
    books = {year: (style.draw(d), style.draw(d)) for year in range(first, first + d.randint(1, 2))}
    slots = {"who": who, "income": income, "outgoing": outgoing, "result": result}
    sentences = [
        d.say(words.NET_STATEMENTS, year=year, x=x, y=y, **slots) for year, (x, y) in books.items()
    ]
    d.write(names.with_asides(d, d.shuffled(sentences)))
    for year, (x, y) in [*books.items(), (first - 1, (MISSING, MISSING))]:
        text = d.say(words.NET_QUESTIONS, year=year, **slots)
        yield Question(text, f"subtract({x.leaf}, {y.leaf})", x.value - y.value, 3)
        if x is not MISSING:
            rows = [Row(d.mark(income), x), Row(d.mark(outgoing), y)]
            yield from about_pairs(Table(d, rows, wordings.BOOKS, {"year": year}, style))
