"""Invented names, labels and the sentences that are there only to distract."""

from .draft import Draft
from .spelling import spelled
from .vocabulary import common
from .vocabulary.domains import DOMAINS


def _invented(d: Draft, endings: list[str]) -> str:
    while True:
        middle = d.choice(common.MIDDLES) if d.chance(0.25) else ""
        stem = d.choice(common.STEMS)
        if d.is_new(stem):
            return stem + middle + d.choice(endings)


def surname(d: Draft) -> str:
    if d.chance(0.45) and d.is_new(name := d.choice(common.SURNAMES)):
        return name
    return _invented(d, common.SURNAME_ENDINGS)


def person(d: Draft) -> str:
    return f"{d.choice(common.FIRST_NAMES)} {surname(d)}" if d.chance(0.6) else surname(d)


def place(d: Draft) -> str:
    if d.chance(0.3) and d.is_new(name := d.choice(common.CITIES)):
        return name
    prefix = d.say("[Port|New|East|San|Upper|Fort] ") + " " if d.chance(0.1) else ""
    return prefix + _invented(d, common.PLACE_ENDINGS)


def named(d: Draft, pattern: str) -> str:
    """Fill a pattern such as `<place> Hospital` with new names."""
    makers = {"place": place, "name": surname, "person": person}
    return d.say(pattern, **{key: make(d) for key, make in makers.items() if f"<{key}>" in pattern})


def times(d: Draft, size: int) -> tuple[str, str, list[str]]:
    """The name of a kind of period, its preposition, and some such periods in order."""
    start = d.randint(1950, 2020)
    years = [str(start + step) for step in range(9)]
    kinds = [("year", "in", years)] * 3 + [("month", "in", common.MONTHS)] * 2
    kinds += [("day", "on", common.WEEKDAYS)]
    if size <= 4:
        kinds += [("quarter", "in", common.QUARTERS), ("season", "in", common.SEASONS)]
    kind, preposition, labels = d.choice(kinds)
    return kind, preposition, [labels[i] for i in sorted(d.sample(range(len(labels)), size))]


def aside(d: Draft, patterns: tuple[str, ...] = common.ASIDES, **slots: object) -> str:
    """A sentence whose numbers no question needs."""
    return d.say(
        patterns,
        few=spelled(d, d.randint(2, 19)),
        many=spelled(d, d.randint(20, 900)),
        code=d.randint(100, 9999),
        year=d.randint(1890, 1949),
        percent=d.randint(2, 60),
        person=person(d),
        place=place(d),
        **slots,
    )


def _digression(d: Draft, sentences: list[str]) -> str:
    """A distractor, at times from a field that the other sentences do not touch."""
    domain = d.choice(DOMAINS)
    noun = d.choice(domain.nouns)
    if d.chance(0.65) or any(noun.split()[0] in sentence for sentence in sentences):
        return aside(d)
    pattern = "[meanwhile,|separately,|elsewhere,|] <who> <verbed> <many> <noun>"
    return aside(
        d, (pattern,), who=named(d, domain.owner), verbed=d.choice(domain.verbs)[1], noun=noun
    )


def with_asides(d: Draft, sentences: list[str], *extra: str) -> list[str]:
    """Scatter distractors among sentences, leaving those in their order."""
    result = list(sentences)
    for sentence in [
        *extra,
        *([_digression(d, sentences)] if not any(extra) or d.chance(0.35) else []),
    ]:
        result.insert(d.randint(0 if d.chance(0.3) else 1, len(result)), sentence)
    return result
