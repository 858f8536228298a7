"""Who did how much of what, and when: tables of counts in one or two dimensions."""

from collections.abc import Iterator

from . import names
from .comparisons import Row, Table, about_absent, about_all, about_pairs
from .draft import Draft, listed
from .questions import Question, total
from .spelling import count_style
from .vocabulary import statements, wordings
from .vocabulary.domains import DOMAINS, Domain

AXES = ("who", "what", "when")


def verbs(d: Draft, domain: Domain) -> dict[str, str]:
    """The forms of one of the domain's verbs; a second draw often gives a paraphrase."""
    base, past, participle = d.choice(domain.verbs)
    return {"verb": base, "verbed": past, "done": participle}


def activity(d: Draft) -> Iterator[Question]:
    domain = d.choice(DOMAINS)
    style = count_style(d, domain.size)
    axis = d.choice((*AXES, "when", "when"))
    across = d.choice([other for other in AXES if other != axis])
    two_way = d.chance(0.35)
    size = min(d.choice((2, 3) if two_way else (2, 3, 3, 4, 4, 5, 6)), 4 if axis == "what" else 6)
    period, prep, whens = names.times(d, size + 1)
    if d.chance(0.25):
        period, prep, whens = "location", "in", [names.place(d) for _ in whens]
    labels = {
        "who": [names.named(d, domain.owner) for _ in whens],
        "what": d.shuffled(domain.nouns),
        "when": whens if d.chance(0.6) else d.shuffled(whens),
    }
    spare = labels[axis].pop(d.randrange(len(labels[axis])))
    kind = {"who": domain.kind, "what": "category", "when": period}

    def context(at: dict[str, str]) -> dict[str, object]:
        place = {name: at.get(name, labels[name][0]) for name in AXES}
        explicit = "when" in at or d.chance(0.5)
        then = f"{prep} {place['when']}"
        return {**place, **verbs(d, domain), "prep": prep, "at": then, "then": then * explicit}

    sentences: list[str] = []
    series: dict[str, list[Row]] = {}
    for key in labels[across][: 1 + two_way]:
        series[key] = [Row(d.mark(label), style.draw(d)) for label in labels[axis][:size]]
        sentences += _state(d, axis, series[key], context({across: key}))
    key, rows = d.choice(list(series.items()))
    stated = None
    sentences = d.shuffled(sentences)
    if not two_way and axis != "what" and d.chance(0.18):
        stated = style.of(d, total(row.amount for row in rows))
        sentence = d.say(statements.TOTALS[axis], n=stated, **context({}))
        sentences.insert(d.choice((0, len(sentences))), sentence)
    other = {"other": labels["what"][-1], "rival": names.named(d, domain.owner)}
    decoys: tuple[str, ...] = statements.DECOYS
    if axis != "who" and not (two_way and across == "who") and d.chance(0.5):
        who, (first, *rest) = labels["who"][0], sentences
        sentences = [first]
        sentences += [sentence.replace(who, f"the {domain.kind}") for sentence in rest]
    elif axis == "when" and not two_way:
        decoys += statements.OTHER_DECOYS
    decoy = d.say(decoys, n=style.draw(d), **other, **context({})) if d.chance(0.6) else ""
    d.write(names.with_asides(d, sentences, decoy))

    def table(along: str, members: list[Row], at: dict[str, str]) -> Table:
        slots = {**context(at), "kind": kind[along], "kinds": plural(kind[along])}
        return Table(d, members, wordings.ACTIVITY[along], slots, style)

    main = table(axis, rows, {across: key})
    yield from about_pairs(main)
    yield from about_all(main, stated)
    yield from about_absent(main, spare)
    if two_way:
        index = d.randrange(len(rows))
        column = [Row(d.mark(name), members[index].amount) for name, members in series.items()]
        yield from about_pairs(table(across, column, {axis: rows[index].label.text}))


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "ch")) else "s")


def _state(d: Draft, axis: str, rows: list[Row], slots: dict[str, object]) -> list[str]:
    """Put the rows into sentences, one or several at a time."""

    def fill(patterns: str | tuple[str, ...], row: Row, **more: object) -> str:
        own: dict[str, object] = {axis: row.label, "n": row.amount}
        if axis == "when":
            own["at"] = f"{slots['prep']} {row.label}"
        return d.say(patterns, **{**slots, **own, **more})

    sentences = []
    while rows:
        taken = d.choice((1, 2, 2, 3, len(rows), len(rows)))
        (first, *rest), rows = rows[:taken], rows[taken:]
        if not rest:
            sentences.append(fill(statements.SINGLE, first))
        elif axis != "what" and d.chance(0.12):
            group = listed(row.label for row in [first, *rest])
            amounts = listed(row.amount for row in [first, *rest])
            sentences.append(fill(statements.RESPECTIVELY[axis], first, group=group, ns=amounts))
        else:
            frame, head, tail = d.choice(statements.RUNS[axis])
            tail = d.choice(tail.split(" / "))
            parts = [fill(head, first), *(fill(tail, row) for row in rest)]
            link = d.say(statements.LINKS[axis]) if len(parts) == 2 and d.chance(0.4) else ""
            run = (
                f"{parts[0]}, {link} {parts[1]}" if link and "verbed" not in tail else listed(parts)
            )
            sentences.append(fill(frame, first, run=run))
    return sentences
