"""Questions on a play-by-play report of American football."""

from collections.abc import Iterator, Sequence

from . import questions as q
from .draft import Amount, Draft, Mark
from .games import QUARTERS, Play, article, final_score, make_team, play_game
from .lists import compare_counts
from .questions import Question, added, leaf, slot, total
from .vocabulary import football as words


def report(d: Draft) -> Iterator[Question]:
    teams = [make_team(d, nickname) for nickname in d.sample(words.TEAMS, 2)]
    plays, sentences = play_game(d, teams)
    result, about_result = final_score(d, teams, plays)
    d.write([*sentences, result])
    yield from about_result
    for name, (kinds, singular, many) in words.SCORES.items():
        chosen = [play for play in plays if play.kind in kinds]
        slots = {"one": d.say(singular), "many": d.say(many)}
        if not chosen:
            yield q.count(d.say(words.COUNT, where="", **slots), [], 0.3)
            yield Question(
                d.say(words.RANK, longest="longest", of="the", where="", **slots),
                "max(numbers(?))",
                0,
            )
            continue
        yield from _about_plays(d, chosen, "the", "", slots)
        yield from _about_players(d, name, chosen, slots)
        quarter, by_half = d.choice(plays).quarter, d.chance(0.55)
        width = 2 if by_half else 1
        where = f"in the {QUARTERS[quarter // width]} {'half' if by_half else 'quarter'}"
        within = [play for play in chosen if play.quarter // width == quarter // width]
        yield q.count(
            d.say(words.COUNT, where=where, **slots),
            [p.event for p in within],
            1.2 if within else 0.3,
        )
        if 1 < len(within) < len(chosen):
            yield from _about_plays(d, within, "the", where, slots)
    kicks = [play.event for play in plays if play.kind == "field goal"]
    groups = {"field goals": kicks, "touchdowns": [p.event for p in plays if p.event not in kicks]}
    if all(groups.values()):
        yield from compare_counts(d, groups, words.MORE_SCORES, words.WHICH_SCORES)


def _about_plays(
    d: Draft, plays: Sequence[Play], of: str, where: str, slots: dict[str, str]
) -> Iterator[Question]:
    """Questions on the lengths of some plays. `of` is "the", or a player's name with 's."""
    yards = [play.yards for play in plays]
    numbers, slots = leaf("numbers", yards), {**slots, "of": of, "where": where}
    rank = q.some_rank(d, len(plays)) if len(plays) > 1 else d.choice((q.MAX, q.MIN))
    text = d.say(words.RANK, longest=_longest(rank), **slots)
    yield Question(
        text, f"{rank.name}({numbers})", rank.pick(yards).value, 2.5 if yards[1:] else 0.3
    )
    if of == "the" and not where:
        yield q.count(d.say(words.COUNT, **slots), [play.event for play in plays], 1.5)
    if len(plays) < 2:
        return
    yield Question(d.say(words.TOTAL, **slots), added(yards), total(yards), 1.2)
    yield Question(d.say(words.MEAN, **slots), f"mean({numbers})", total(yards) / len(yards), 0.25)
    yield q.unanswerable(d.say("What was the median length of <of> <many> <where>", **slots), 0.3)
    x, y = d.choice(
        [(q.MAX, q.MIN)] * 3 + [(q.MIN, q.MAX)] + [(q.MAX, q.SECOND_MAX)] * (len(plays) > 2)
    )
    text = d.say(
        words.GAP, a=_longest(x), b=_longest(y), longer="longer" if x.high else "shorter", **slots
    )
    program = f"difference({x.name}({numbers}), {y.name}({numbers}))"
    yield Question(text, program, abs(x.pick(yards).value - y.pick(yards).value), 1.5)
    if of == "the":
        yield from _over_threshold(d, yards, slots)


def _longest(rank: q.Rank) -> str:
    return rank.prefix + ("longest" if rank.high else "shortest")


def _over_threshold(d: Draft, yards: list[Amount], slots: dict[str, str]) -> Iterator[Question]:
    numbers = leaf("numbers", yards)
    value = max(5, int(d.choice(yards).value) // 5 * 5 + d.choice((0, 5)))
    name = d.choice([*q.THRESHOLDS, "above", "below"])
    limit = d.amount(value, str(value))
    kept = [n for n in yards if q.THRESHOLDS[name][0](n.value, limit.value)]
    condition = d.say(words.CONDITIONS[name], t=slot("B", limit))
    program = f"{name}({numbers}, {limit.leaf})"
    yield Question(d.say(words.COUNT_IF, c=condition, **slots), f"count({program})", len(kept), 1.6)
    if len(kept) > 1:
        text = d.say(words.TOTAL_IF, c=condition, **slots)
        yield Question(text, f"sum({name}({numbers}, {limit.leaf}))", total(kept), 0.5)
    start = max(1, value // 10 * 10)
    low, high = (d.amount(n, str(n)) for n in (start, value // 10 * 10 + d.choice((10, 20))))
    text = d.say(words.COUNT_IF, c=f"between {slot('B', low)} and {slot('C', high)} yards", **slots)
    inside = sum(low.value <= n.value <= high.value for n in yards)
    yield Question(text, f"count(between({numbers}, {low.leaf}, {high.leaf}))", inside, 0.6)


def _about_players(
    d: Draft, name: str, plays: Sequence[Play], slots: dict[str, str]
) -> Iterator[Question]:
    throws = name == "pass" and d.chance(0.55)
    verb, past = words.VERBS["throw" if throws else name]
    slots = {**slots, "verb": verb, "verbed": past}

    def actor(play: Play) -> Mark:
        return play.passer if throws and play.passer else play.scorer

    by_player: dict[str, list[Play]] = {}
    for play in plays:
        by_player.setdefault(actor(play).text, []).append(play)
    play = d.choice(plays)
    length = int(play.yards.value)
    yield q.span(
        d.say(f"[Who|Which player] <verbed> {article(length)} {length}-yard <one>", **slots),
        actor(play),
        0.5,
    )
    absent = next(n for n in range(length + 1, 99) if f" {n}}}" not in d.passage)
    yield Question(d.say(f"Who <verbed> the {absent}-yard <one>", **slots), "span(?)", "-", 0.5)

    player, own = d.choice(list(by_player.items()))
    called = player if d.chance(0.55) else player.split()[-1]
    text = d.say("How many {A <many> did <x> <verb>}[| in the game]", x=called, **slots)
    yield q.count(text, [play.event for play in own], 1.2)
    if len(plays) < 2:
        return
    if len(own) > 1:
        yield from _about_plays(d, own, f"{called}'s", "", slots)
    yards = [play.yards for play in plays]
    rank = q.some_rank(d, len(plays))
    best = actor(next(play for play in plays if play.yards == rank.pick(yards)))
    text = d.say(words.WHO, longest=_longest(rank), **slots)
    yield Question(
        text, f"relocate({rank.name}({leaf('numbers', yards)}), {best.ref})", best.ref, 2.5
    )
    word, play = d.choice((("first", plays[0]), ("[last|final]", plays[-1])))
    yield q.span(
        d.say(f"[Who|Which player] <verbed> the {word} <one>[| of the game]", **slots), actor(play)
    )
    if len(by_player) > 1:
        marks = [actor(own[0]) for own in by_player.values()]
        yield q.spans(d.say("[Which|What] players <verbed> <many>", **slots), marks)
        events = {player: [play.event for play in own] for player, own in by_player.items()}
        yield from compare_counts(d, events, words.MORE_BY_PLAYER, words.WHICH_PLAYER, **slots)
        yield from _rivals(d, by_player, slots)


def _rivals(
    d: Draft, by_player: dict[str, list[Play]], slots: dict[str, str]
) -> Iterator[Question]:
    x, y = d.sample(list(by_player), 2)
    xs, ys = ([play.yards for play in by_player[player]] for player in (x, y))
    slots = {**slots, "a": slot("A", x), "b": slot("B", y)}
    if margin := total(xs) - total(ys):
        text = d.say(words.MORE_YARDS, more="more" if margin > 0 else "fewer", **slots)
        yield Question(text, f"difference({added(xs)}, {added(ys)})", abs(margin), 0.7)
    rank = d.choice((q.MAX, q.MAX, q.MIN))
    both = ", ".join(f"{rank.name}({leaf('numbers', side)})" for side in (xs, ys))
    text = d.say(
        "Who <verbed> the <longer> <one>, <a> or <b>",
        longer="longer" if rank.high else "shorter",
        **slots,
    )
    winner = x if rank.pick(xs + ys) in xs else y
    yield Question(text, f"{'larger' if rank.high else 'smaller'}({both})", winner, 0.5)
