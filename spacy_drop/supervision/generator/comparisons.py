"""The questions that any set of labelled numbers allows, in the wording of its scenario."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from . import questions as q
from .draft import MISSING, Amount, Draft, Mark, listed
from .questions import Question, added, leaf, slot, total
from .spelling import BILLION, MILLION, Style
from .vocabulary.common import SMALL_NUMBERS
from .vocabulary.wordings import DEGREES, Wording


@dataclass(frozen=True, slots=True)
class Row:
    label: Mark
    amount: Amount


@dataclass(frozen=True, slots=True)
class Table:
    """Labelled numbers of one kind, and how to ask about them."""

    d: Draft
    rows: Sequence[Row]
    wording: Wording
    slots: Mapping[str, object]
    style: Style
    degrees: Mapping[str, tuple[str, str]] | None = None
    """Words for a high and a low value, such as taller and shorter, beyond the usual ones."""

    def ask(
        self,
        key: str,
        program: str,
        answer: Decimal | int | str,
        weight: float = 1.0,
        *,
        high: bool = True,
        prefix: str = "",
        **slots: object,
    ) -> Iterator[Question]:
        """Word a question, unless this kind of table has no wording for it."""
        if key not in self.wording:
            return
        degrees = {**DEGREES, **(self.degrees or {})}
        words = {name: prefix + pair[not high] for name, pair in degrees.items()}
        text = self.d.say(self.wording[key], **{**words, **self.slots, **slots})
        if "SCALE" in text:
            name, scale = self._scale()
            text = text.replace("SCALE ", name)
            answer = answer / scale if isinstance(answer, Decimal) else answer
        yield Question(text, program, answer, weight)

    def _scale(self) -> tuple[str, int]:
        largest = max(row.amount.value for row in self.rows)
        if self.style.step < 100_000 or largest < MILLION or self.d.chance(0.4):
            return "", 1
        billions = largest >= BILLION and self.d.chance(0.5)
        return ("billion ", BILLION) if billions else ("million ", MILLION)

    def two(self, high: bool | None = None) -> tuple[Row, Row]:
        """Two rows; if `high` is given, it says whether the first is the larger."""
        rows = self.d.sample(self.rows, 2)
        if high is not None:
            rows.sort(key=lambda row: row.amount.value, reverse=high)
        return rows[0], rows[1]


def _labels(x: Row, y: Row) -> dict[str, str]:
    return {"a": slot("A", x.label.text), "b": slot("B", y.label.text)}


def _group(letter: str, rows: Sequence[Row]) -> str:
    return slot(letter, listed(row.label.text for row in rows))


def _gap(t: Table, x: Row, y: Row, high: bool, weight: float) -> Iterator[Question]:
    program = f"difference({x.amount.leaf}, {y.amount.leaf})"
    answer = abs(x.amount.value - y.amount.value)
    yield from t.ask("gap", program, answer, weight, high=high, prefix="", **_labels(x, y))


def _choice(t: Table, x: Row, y: Row, weight: float) -> Iterator[Question]:
    high = t.d.chance(0.55)
    program = f"{'larger' if high else 'smaller'}({x.amount.leaf}, {y.amount.leaf})"
    answer = (x if (x.amount.value > y.amount.value) == high else y).label.text
    yield from t.ask("choice", program, answer, weight, high=high, prefix="", **_labels(x, y))


def about_pairs(t: Table) -> Iterator[Question]:
    """Questions that name one or two rows."""
    d = t.d
    high = d.chance(0.7)
    yield from _gap(t, *t.two(high), high, 3)
    yield from _choice(t, *t.two(), 2)

    row = d.choice(t.rows)
    yield from t.ask("read", row.amount.leaf, row.amount.value, a=slot("A", row.label.text))

    row = d.choice(t.rows)
    goal = _limit(t, row.amount.value * 2)
    if goal.value > row.amount.value:
        program, gap = f"difference({row.amount.leaf}, {goal.leaf})", goal.value - row.amount.value
        yield from t.ask("goal", program, gap, 0.5, a=slot("A", row.label.text), t=slot("B", goal))

    (x, y), high = t.two(), d.chance(0.5)
    program = f"{'exceeds' if high else 'falls_below'}({x.amount.leaf}, {y.amount.leaf})"
    truth = q.yes_or_no((x.amount.value > y.amount.value) == high)
    yield from t.ask("whether", program, truth, 0.8, high=high, prefix="", **_labels(x, y))

    x, y = t.two(True)
    if y.amount.value > 0:
        program, ratio = f"ratio({x.amount.leaf}, {y.amount.leaf})", x.amount.value / y.amount.value
        yield from t.ask("ratio", program, ratio, 0.5, high=True, prefix="", **_labels(x, y))

    rows = d.sample(t.rows, d.randint(2, min(3, len(t.rows))))
    amounts = [row.amount for row in rows]
    yield from t.ask("sum", added(amounts), total(amounts), 2, a=_group("A", rows))


def about_absent(t: Table, label: str) -> Iterator[Question]:
    """Questions that name a row which the passage lacks."""
    absent = Row(Mark("?", label), MISSING)
    x, y = t.d.shuffled([absent, t.d.choice(t.rows)])
    yield from _gap(t, x, y, t.d.chance(0.7), 2)
    yield from _choice(t, x, y, 0.7)
    yield from t.ask("read", MISSING.leaf, 0, a=slot("A", label))


def about_all(t: Table, stated_total: Amount | None = None) -> Iterator[Question]:
    """Questions that range over every row."""
    d, amounts = t.d, [row.amount for row in t.rows]
    numbers, whole, size = leaf("numbers", amounts), total(amounts), len(amounts)
    n = SMALL_NUMBERS[size]
    if stated_total:
        yield from t.ask("total", stated_total.leaf, stated_total.value, 6, n=n)
    else:
        yield from t.ask("total", added(amounts), whole, 1.6, n=n)
    yield from t.ask("mean", f"mean({numbers})", whole / size, 1.1, n=n)
    yield from t.ask("unknown", "unanswerable()", "-", 0.9, n=n)

    row = d.choice(t.rows)
    if whole > 0:
        program = f"share({row.amount.leaf}, {added([stated_total] if stated_total else amounts)})"
        share = row.amount.value * 100 / whole
        yield from t.ask("share", program, share, 0.8, a=slot("A", row.label.text))

    row = d.choice(t.rows)
    yield from t.ask("holder", f"span({row.label.ref})", row.label.ref, 0.7, n=row.amount.text)

    rank = q.some_rank(d, size)
    best = next(row for row in t.rows if row.amount == rank.pick(amounts))
    program = f"relocate({rank.name}({numbers}), {best.label.ref})"
    yield from t.ask("who", program, best.label.ref, 2, high=rank.high, prefix=rank.prefix)
    if size < 3:
        return
    rank = q.some_rank(d, size)
    program, value = f"{rank.name}({numbers})", rank.pick(amounts).value
    yield from t.ask("rank", program, value, 1.2, high=rank.high, prefix=rank.prefix)
    program = f"difference(max({numbers}), min({numbers}))"
    yield from t.ask("range", program, q.MAX.pick(amounts).value - q.MIN.pick(amounts).value, 0.7)
    yield from _against_group(t)
    yield from _thresholds(t)


def _against_group(t: Table) -> Iterator[Question]:
    one, *rest = t.d.sample(t.rows, 3)
    others = [row.amount for row in rest]
    gap = one.amount.value - total(others)
    program = f"difference({one.amount.leaf}, {added(others)})"
    a, b = slot("A", one.label.text), _group("B", rest)
    if gap:
        yield from t.ask("gap_sum", program, abs(gap), 0.7, high=gap > 0, a=a, b=b)


def _limit(t: Table, value: Decimal) -> Amount:
    """A threshold near a value: usually a round number, sometimes the value itself."""
    unit = Decimal(10) ** max(value.adjusted() - t.d.choice((0, 1)), 0)
    return t.style.of(t.d, value if t.d.chance(0.2) else value // unit * unit or value)


def _thresholds(t: Table) -> Iterator[Question]:
    d, amounts = t.d, [row.amount for row in t.rows]
    numbers = leaf("numbers", amounts)
    name = d.choice([*q.THRESHOLDS, "above", "below"])
    meets, pattern = q.THRESHOLDS[name]
    limit = _limit(t, d.choice(amounts).value)
    kept = [row for row in t.rows if meets(row.amount.value, limit.value)]
    unit = t.slots.get("limit_unit", "")
    condition = d.say(pattern, t=f"{slot('B', limit)} {unit}")
    yield from t.ask(
        "count", f"count({name}({numbers}, {limit.leaf}))", len(kept), 1.3, c=condition
    )
    if 1 < len(kept) < len(amounts):
        condition = d.say(pattern, t=f"{limit.text} {unit}")
        named = q.spans("", [row.label for row in kept])
        yield from t.ask("which", named.program, named.answer, 2, c=condition)

    low, high = sorted((_limit(t, a.value) for a in d.sample(amounts, 2)), key=lambda a: a.value)
    # Readers differ on whether a range holds its ends, so no value lies on one.
    if low.value < high.value and not {low.value, high.value} & {a.value for a in amounts}:
        program = f"count(between({numbers}, {low.leaf}, {high.leaf}))"
        inside = sum(low.value <= a.value <= high.value for a in amounts)
        condition = f"between {slot('B', low)} and {slot('C', high)} {unit}"
        yield from t.ask("count", program, inside, 1, c=condition)
