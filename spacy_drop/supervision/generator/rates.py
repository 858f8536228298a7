"""Rates, prices, and parts of a whole."""

from collections.abc import Iterator
from decimal import Decimal

from . import names
from .draft import MISSING, Draft
from .questions import Question, slot
from .spelling import Style, fresh
from .vocabulary import figures as words


def prices(d: Draft) -> Iterator[Question]:
    """Each of two parties has a quantity, and either a rate or a total."""
    rate = d.choice(words.PER_UNIT)
    currency = d.choice("$$£€") if rate.money else ""
    step = Decimal(d.choice(("1", "1", "0.5", "0.25"))) if rate.money else 1
    each, many = Style(8, 95, step, currency), Style(3, 48, as_word=0.2)
    sentences: list[str] = []
    questions: list[Question] = []
    for _ in range(d.choice((1, 2, 2))):
        who = names.named(d, rate.owner)
        slots = {"who": who, "items": d.say(rate.items)}
        n, price = many.draw(d), each.draw(d)
        if d.chance(0.55):
            sentences.append(d.say(rate.with_rate, n=n, r=price, **slots))
            first, second = sorted((n, price), key=lambda a: sentences[-1].find(str(a)))
            program = f"product({first.leaf}, {second.leaf})"
            questions.append(
                Question(d.say(rate.ask_total, **slots), program, n.value * price.value, 4)
            )
            questions.append(Question(d.say(rate.ask_rate, **slots), price.leaf, price.value, 0.7))
        else:
            whole = each.of(d, n.value * price.value)
            sentences.append(d.say(rate.with_total, n=n, t=whole, **slots))
            program = f"ratio({whole.leaf}, {n.leaf})"
            questions.append(Question(d.say(rate.ask_rate, **slots), program, price.value, 4))
            questions.append(Question(d.say(rate.ask_total, **slots), whole.leaf, whole.value, 0.7))
    slots = {"who": names.named(d, rate.owner), "items": d.say(rate.items)}
    questions.append(Question(d.say(rate.ask_total, **slots), MISSING.leaf, 0))
    d.write(names.with_asides(d, sentences))
    yield from questions


def part_of_whole(d: Draft) -> Iterator[Question]:
    group, outcomes = d.choice(words.WHOLES)
    whole_style = Style(4, 90, d.choice((10, 20, 50, 100)))
    whole = whole_style.draw(d)
    spare, *chosen = (outcome.split("/") for outcome in d.sample(outcomes.split(";"), 3))
    in_percent = d.chance(0.45)
    if in_percent:
        parts = [
            Style(1, 9, 5 if whole.value % 20 == 0 else 10, suffix="%").draw(d) for _ in chosen
        ]
    else:
        parts = [whole_style.of(d, fresh(d, 2, int(whole.value * 2 / 5))) for _ in chosen]
    slots = {"group": group, "place": names.place(d)}
    sentence = d.say(
        words.PARTS, n=whole, x=parts[0], y=parts[1], p=chosen[0][0], q=chosen[1][0], **slots
    )
    d.write(names.with_asides(d, [sentence]))

    yield Question(d.say(words.ASK_WHOLE, **slots), whole.leaf, whole.value, 0.4)
    for (did, did_not), part in [*zip(chosen, parts, strict=True), (spare, MISSING)]:
        many = d.say(words.ASK_MANY, did=slot("A", did), **slots)
        percent = d.say(words.ASK_PERCENT, did=slot("A", did), **slots)
        if in_percent:
            program = f"percent_of({part.leaf}, {whole.leaf})"
            yield Question(many, program, part.value * whole.value / 100, 3)
            yield Question(percent, part.leaf, part.value, 0.5)
            text = d.say(words.ASK_PERCENT, did=slot("A", did_not), **slots)
            yield Question(text, f"complement({part.leaf})", 100 - part.value)
        else:
            program = f"share({part.leaf}, {whole.leaf})"
            yield Question(percent, program, part.value * 100 / whole.value, 2.5)
            yield Question(many, part.leaf, part.value, 0.4)
            text = f"How many {slot('A', group)} {slot('B', did_not)}"
            yield Question(
                text, f"subtract({whole.leaf}, {part.leaf})", whole.value - part.value, 1.5
            )
