"""Things to count or name: lists, and events that repeat."""

from collections.abc import Iterator, Mapping, Sequence

from . import names
from .draft import Draft, Mark, listed
from .questions import Question, count, leaf, slot, span, spans
from .vocabulary import collections as words


def compare_counts(
    d: Draft, groups: Mapping[str, Sequence[Mark]], gap: str, choice: str, **slots: object
) -> Iterator[Question]:
    """Ask which of two groups has more things, and by how many."""
    x, y = d.sample(list(groups), 2)
    margin = len(groups[x]) - len(groups[y])
    if not margin:
        return
    both = f"(count({leaf('things', groups[x])}), count({leaf('things', groups[y])}))"
    slots |= {"a": slot("A", x), "b": slot("B", y)}
    text = d.say(gap, more="more" if margin > 0 else "fewer", **slots)
    yield Question(text, f"difference{both}", abs(margin), 0.8)
    high = d.chance(0.65)
    text = d.say(choice, more="more" if high else "fewer", **slots)
    yield Question(text, ("larger" if high else "smaller") + both, x if (margin > 0) == high else y)


def enumerations(d: Draft) -> Iterator[Question]:
    topic = d.choice(words.LISTS)
    pool = d.shuffled(topic.items.split(","))
    if len(pool) == 1:
        pool = [names.named(d, pool[0]) for _ in range(24)]
    sizes = [d.choice((2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14))]
    sizes += [d.randint(1, 5)] * d.chance(0.6)
    slots = {"things": topic.noun, "verb": topic.verb}
    groups: dict[str, list[Mark]] = {}
    sentences = []
    for size in sizes:
        who = names.named(d, topic.owner)
        items = groups[who] = [d.mark(pool.pop()) for _ in range(min(size, len(pool) - 3))]
        if not items:
            del groups[who]
            continue
        cut = d.randint(2, len(items) - 1) if len(items) > 3 and d.chance(0.3) else len(items)
        sentence = d.say(topic.statement, who=who, items=listed(items[:cut]))
        if items[cut:]:
            sentence += d.say(". It later added <items>", items=listed(items[cut:]))
        elif d.chance(0.3):
            sentence += d.say(", [but not|though not] <x>", x=pool.pop())
        sentences.append(sentence)
    d.write(names.with_asides(d, d.shuffled(sentences)))

    for who, items in groups.items():
        yield count(d.say(words.HOW_MANY, who=slot("A", who), **slots), items, 3)
        if len(items) < 7:
            yield spans(
                d.say("[Which|What] <things> did <who> <verb>", who=who, **slots), items, 1.5
            )
    if len(groups) > 1:
        yield from compare_counts(d, groups, words.MORE_THAN, words.WHO_MORE, **slots)
    text = d.say("[Which|What] <things> did <who> <verb>", who=names.named(d, topic.owner), **slots)
    yield Question(text, "span(?)", "-")


def repeated_events(d: Draft) -> Iterator[Question]:
    owner, base, past, miss = d.choice(words.REPEATED)
    owners = [names.named(d, owner) for _ in range(d.randint(2, 3))]
    start = d.randint(1950, 2000)
    years = d.sample(range(start, start + 24), 24)
    groups: dict[str, list[Mark]] = {}
    subjects: dict[str, Mark] = {}
    sentences = []
    for who in owners:
        size = d.choice((1, 2, 2, 3, 3, 4, 5, 6, 7)) if groups else d.randint(2, 9)
        times = groups[who] = [d.mark(str(y)) for y in sorted(years.pop() for _ in range(size))]
        subjects[who] = d.mark(who)
        pattern = words.AGAIN if size > 1 and d.chance(0.4) else words.EACH_TIME
        sentence = d.say(
            pattern,
            who=subjects[who],
            did=past,
            years=listed(times),
            first=times[0],
            rest=listed(times[1:] or times),
        )
        sentences.append(
            sentence
            + (f", but {miss} in {years.pop()}" if len(years) > 15 and d.chance(0.5) else "")
        )
    d.write(names.with_asides(d, d.shuffled(sentences)))

    for who, times in groups.items():
        yield count(d.say(words.HOW_OFTEN, who=slot("A", who), do=base), times, 1.5)
        if 1 < len(times) < 6:
            yield spans(f"In which years did {who} {base}", times, 0.6)
    who, times = d.choice(list(groups.items()))
    yield span(f"Who {past} in {d.choice(times).text}", subjects[who], 0.7)
    if len(times) > 1:
        name, word, year = d.choice(
            (("earliest", "first", times[0]), ("latest", "last", times[-1]))
        )
        text = d.say(f"[When|In what year] did {{A {who}}} {word} {base}")
        yield Question(text, f"{name}({leaf('dates', times)})", year.ref)
        limit = int(d.choice(times).text) + d.choice((-1, 0, 1))
        side = d.choice(("before", "after"))
        kept = [t for t in times if (int(t.text) - limit) * (1 if side == "after" else -1) > 0]
        yield count(f"How many times did {who} {base} {side} {limit}", kept)
    yield from compare_counts(d, groups, words.MORE_OFTEN, words.WHO_MORE_OFTEN, do=base)
