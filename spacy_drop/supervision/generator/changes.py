"""A figure before and after a change."""

from collections.abc import Iterator
from decimal import Decimal

from . import names
from .draft import MISSING, Amount, Draft
from .questions import Question, added, slot, yes_or_no
from .spelling import Style, count_style, money_style, percent_style
from .vocabulary import figures as words
from .vocabulary.domains import DOMAINS


def _figure(d: Draft) -> tuple[str, Style]:
    domain = d.choice(DOMAINS)
    kind = d.random()
    if kind < 0.25:
        return d.choice(words.RATES), percent_style(d)
    if kind < 0.55:
        return d.choice(words.SUMS), money_style(d)
    if kind < 0.7:
        return d.choice(words.HEADCOUNTS), count_style(d, 5)
    figure = f"the number of {d.choice(domain.nouns)} {d.choice(domain.verbs)[2]}"
    return figure, count_style(d, domain.size)


def _direction(d: Draft, up: bool) -> dict[str, str]:
    verb, past, noun = d.choice(words.RISES if up else words.FALLS)
    return {"rise": verb, "rose": past, "growth": noun, "higher": "higher" if up else "lower"}


def _values(d: Draft, style: Style) -> tuple[Amount, Amount]:
    if style.suffix or d.chance(0.4):
        return style.draw(d), style.draw(d)
    base = Decimal(max(1, d.randint(style.low, style.high) // 20) * style.step)
    return style.of(d, base * 20), style.of(
        d, base * (20 + d.choice((-8, -5, -3, -2, 1, 2, 4, 5, 7)))
    )


def before_and_after(d: Draft) -> Iterator[Question]:
    _, prep, periods = names.times(d, 3)
    lacks_old = d.chance(0.5)
    spare = periods.pop(0 if lacks_old else 2)
    figures = dict(_figure(d) for _ in range(d.choice((1, 2, 2))))
    values = {figure: _values(d, style) for figure, style in figures.items()}
    sentences = [
        d.say(
            words.CHANGES,
            what=figure,
            x=old,
            y=new,
            t=periods[0],
            u=periods[1],
            prep=prep,
            up="up" if new.value > old.value else "down",
            **_direction(d, new.value > old.value),
        )
        for figure, (old, new) in values.items()
    ]
    opening = d.say(words.REPORTS, who=names.named(d, d.choice(DOMAINS).owner))
    d.write(names.with_asides(d, [opening if d.chance(0.6) else "", *sentences]))
    for figure, (old, new) in values.items():
        in_percent = bool(figures[figure].suffix)
        slots = {"what": figure, "prep": prep, **_direction(d, new.value > old.value)}
        yield from _about_change(d, (old, new), periods, in_percent, slots)
        absent = (MISSING, new) if lacks_old else (old, MISSING)
        labels = [spare, periods[1]] if lacks_old else [periods[0], spare]
        yield from _about_change(d, absent, labels, in_percent, slots)


def _about_change(
    d: Draft, values: tuple[Amount, Amount], periods: list[str], rate: bool, slots: dict[str, str]
) -> Iterator[Question]:
    old, new = values
    gap = abs(new.value - old.value)
    forward = {"a": slot("A", periods[0]), "b": slot("B", periods[1]), **slots}
    backward = {"a": slot("A", periods[1]), "b": slot("B", periods[0]), **slots}
    much = "[how many percentage points|how many points]" if rate else "how much"
    text = d.say(words.CHANGE_FORWARD, much=much, **forward)
    yield Question(text, f"difference({old.leaf}, {new.leaf})", gap)
    text = d.say(words.CHANGE_BACKWARD, much=much, **backward)
    yield Question(text, f"difference({new.leaf}, {old.leaf})", gap, 0.6)
    if not rate:
        yield _in_percent(d.say(words.PERCENT_CHANGE, **forward), old, new, 2)
    yield Question(d.say("What was <what> <prep> <a>", **backward), new.leaf, new.value, 0.3)
    yield Question(d.say("What was <what> <prep> <a>", **forward), old.leaf, old.value, 0.3)
    if MISSING in values:
        return
    first, second = (mark.ref for mark in d.in_passage_order(old, new))
    text = d.say(words.CHANGE_UNDATED, much=much, **slots)
    yield Question(text, f"difference(number({first}), number({second}))", gap)
    if not rate:
        yield _in_percent(d.say(words.PERCENT_UNDATED, **slots), old, new, 1.5)
    high = d.chance(0.5)
    backward["higher"] = "higher" if high else "lower"
    text = d.say("Was <what> <higher> <prep> <a> than <prep> <b>", **backward)
    program = f"{'exceeds' if high else 'falls_below'}({new.leaf}, {old.leaf})"
    yield Question(text, program, yes_or_no((new.value > old.value) == high), 0.5)


def _in_percent(text: str, old: Amount, new: Amount, weight: float) -> Question:
    """A change has a sign, and a fall has none."""
    change = (new.value - old.value) * 100 / old.value
    answer = change if "change" in text.replace("?", "").split() else abs(change)
    return Question(text, f"percent_change({old.leaf}, {new.leaf})", answer, weight)


def stated_change(d: Draft) -> Iterator[Question]:
    """The passage gives the change and one end, so the change is read and the other end found."""
    figure, style = _figure(d)
    while style.suffix:
        figure, style = _figure(d)
    _, prep, (before, after) = names.times(d, 2)
    step, known = sorted((style.draw(d), style.draw(d)), key=lambda amount: amount.value)
    up, knows_new = d.chance(0.55), d.chance(0.6)
    slots = {"what": figure, "prep": prep, "t": before, "u": after, **_direction(d, up)}
    patterns = words.STATED_WITH_NEW if knows_new else words.STATED_WITH_OLD
    sentence = d.say(patterns, n=known, step=step, up="up" if up else "down", **slots)
    other, other_style = _figure(d)
    decoy = f"{other} was {other_style.draw(d)} {prep} {after}" if other != figure else ""
    d.write(names.with_asides(d, [sentence], decoy))

    slots |= _direction(d, up)
    text = d.say(
        words.CHANGE_FORWARD + words.CHANGE_UNDATED, much="how much", a=before, b=after, **slots
    )
    yield Question(text, step.leaf, step.value, 2)
    given, sought = (after, before) if knows_new else (before, after)
    ask = "What was <what> <prep> <a>"
    yield Question(d.say(ask, a=slot("A", given), **slots), known.leaf, known.value)
    text = d.say(ask, a=sought, **slots)
    if up == knows_new:
        yield Question(text, f"subtract({known.leaf}, {step.leaf})", known.value - step.value, 2)
    else:
        yield Question(text, added([known, step]), known.value + step.value, 2)
