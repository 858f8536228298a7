"""Writes new questions about a passage's lists, in the format of `docs/written-examples.md`."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ...problems.problem import Problem
from ...programs.selection import RANKS, THRESHOLDS
from . import wording
from .lists import Share, ShareList, lowest_age

_ROUND_LIMITS = ("0.5", "1", "2", "3", "5", "8", "10", "12", "15", "20", "25", "30", "40", "50")
_INFINITIVES = {"had": "have", "spoke": "speak", "belonged": "belong", "came": "come"}
_MOST_NAMED = 4


@dataclass(frozen=True)
class Asker:
    """Each kind of question gives a `Q` line, or None if this draw has no clear answer."""

    problem: Problem
    found: ShareList
    rng: random.Random
    total: Share | None
    """The whole that the percentages are of, if the example's passage gives it."""

    def rank(self) -> str | None:
        rank = self.rng.choice([*RANKS, "max", "second_max", "second_max", "min"])
        share, blanks = self._ranked(rank), wording.rank_blanks(rank)
        if not share or not share.label or not self.found.in_percent:
            return None
        program = f"{rank}({self._all})"
        if self.rng.random() < 0.12:
            return self._line(wording.RANKED_NUMBER, program, share.number.value, **blanks)
        return self._holders(wording.RANK, program, [share], **blanks)

    def threshold(self) -> str | None:
        name = self.rng.choice([*wording.LIMITS, "above", "above", "below", "below"])
        low, high = sorted((self._limit(), self._limit()))
        limit = low if name == "between" else self.rng.choice((low, high))

        def meets(share: Share) -> bool:
            value = share.number.value
            return low <= value <= high if name == "between" else THRESHOLDS[name](value, limit)

        kept = [share for share in self.found.shares if meets(share)]
        on_the_edge = name == "between" and any(s.number.value in (low, high) for s in kept)
        if low == high or on_the_edge or any(map(meets, self.found.asides)):
            return None
        unit = self.rng.choice(("%", "%", "%", " percent")) if self.found.in_percent else ""
        blanks = {"limit": f"{{t {limit:f}{unit}}}", "upper": f"{{u {high:f}{unit}}}"}
        blanks["condition"] = wording.LIMITS[name]
        program = f"{name}({self._all}, number(t){', number(u)' * (name == 'between')})"
        if not self.found.in_percent:
            return self._holders(wording.KEPT_HEADS, program, kept, **blanks)
        if kept and self.rng.random() < 0.4:
            return self._line(wording.KEPT_COUNTED, f"count({program})", len(kept), **blanks)
        return self._holders(wording.KEPT, program, kept, **blanks)

    def few(self) -> str | None:
        name, end = self.rng.choice((("top", "max"), ("top", "max"), ("bottom", "min")))
        ranks = (end, f"second_{end}", f"third_{end}")[: self.rng.choice((2, 2, 3))]
        best = [self._ranked(rank) for rank in ranks]
        kept = [share for share in self.found.shares if share in best]
        if len(kept) < len(ranks) or not self.found.in_percent:
            return None
        program = f"{name}({self._all}, number(t))"
        blanks = {"few": f"{{t {('two', 'three')[len(kept) - 2]}}}", **wording.rank_blanks(end)}
        if self._adds_up and self.rng.random() < 0.2:
            return self._line(wording.FEW_ADDED, f"sum({program})", _size(kept), **blanks)
        return self._holders(wording.FEW, program, kept, **blanks)

    def gap_of_ranks(self) -> str | None:
        rank, other = self.rng.choice(
            (("max", "min"), ("max", "second_max"), ("second_min", "min"))
        )
        a, b = self._ranked(rank), self._ranked(other)
        if not a or not b or not self.found.in_percent:
            return None
        program = f"difference({rank}({self._all}), {other}({self._all}))"
        blanks = {"other": wording.rank_blanks(other)["rank"], **wording.rank_blanks(rank)}
        return self._line(wording.GAP_OF_RANKS, program, _size([a]) - _size([b]), **blanks)

    def choice(self) -> str | None:
        a, b = self.rng.sample(self._named, 2)
        name = self.rng.choice(("larger", "smaller"))
        winner = a if (_size([a]) > _size([b])) == (name == "larger") else b
        templates: Sequence[str] = wording.CHOICE
        if self.found.topic == "headcount":
            templates = wording.CHOICE_HEADS
        blanks = self._pair([a], [b], name == "larger")
        blanks |= {"verb": _verb(a), "a_link": _link(a), "b_link": _link(b)}
        alike = _verb(a) == _verb(b) and self.found.topic != "headcount"
        if alike and self.rng.random() < 0.3:
            templates = wording.CHOICE_OF_PEOPLE
        program = f"{name}({_amount([a])}, {_amount([b])})"
        return self._line(templates, program, self._name(winner), **blanks)

    def gap(self) -> str | None:
        a, *b = self._some(3 if self._adds_up and self.rng.random() < 0.35 else 2)
        first, second = ([a], b) if self.rng.random() < 0.75 else (b, [a])
        gap = _size(first) - _size(second)
        if not b or not gap or (gap < 0 and self.rng.random() < 0.5):
            return None
        templates: Sequence[str] = wording.GAP if self.found.in_percent else wording.GAP_COUNTS
        if self.found.topic == "headcount":
            templates = wording.GAP_HEADS
        program = f"difference({_amount(first)}, {_amount(second)})"
        return self._line(templates, program, abs(gap), **self._pair(first, second, gap > 0))

    def size(self) -> str | None:
        shares = self._some(self.rng.choice((1, 2, 2, 2, 3)) if self._adds_up else 1)
        if self.found.topic == "headcount":
            return None
        templates = wording.SHARE if self.found.in_percent else wording.COUNT
        together = "(|| combined| in total)" if len(shares) > 1 else ""
        blanks = {"a_is": self._is(shares), "together": together}
        return self._line(templates, _amount(shares), _size(shares), **blanks)

    def rest(self) -> str | None:
        shares = self._some(self.rng.choice((1, 2)) if self._adds_up else 1)
        if not self.found.in_percent:
            return None
        verb = _INFINITIVES.get(_verb(shares[0]))
        are_not = f"(did not|didn't) {verb}" if verb else "(were not|were not|weren't|are not)"
        blanks = {"are_not": are_not, "a": self._joined(shares)}
        program = f"complement({_amount(shares)})"
        return self._line(wording.REST, program, 100 - _size(shares), **blanks)

    def part(self) -> str | None:
        share = self.rng.choice(self._named)
        if not self.total or not self.found.in_percent or share.count:
            return None
        program = f"percent_of({_amount([share])}, {_amount([self.total])})"
        answer = _size([share]) * _size([self.total]) / 100
        return self._line(wording.PART, program, answer, a_is=self._is([share]))

    @property
    def _named(self) -> list[Share]:
        return [share for share in self.found.shares + self.found.asides if share.label]

    @property
    def _all(self) -> str:
        return f"numbers({' '.join(mark_name('n', share) for share in self.found.shares)})"

    @property
    def _adds_up(self) -> bool:
        """Whether no one is in two groups."""
        return self.found.topic not in ("household", "headcount")

    def _ranked(self, rank: str) -> Share | None:
        """The group of this rank, unless a tie or an aside puts it in doubt."""
        answers: set[Share] = set()
        for shares in (self.found.shares, self.found.shares + self.found.asides):
            value = sorted(share.number.value for share in shares)[RANKS[rank]]
            answers |= {share for share in shares if share.number.value == value}
        too_few = rank.startswith("third") and len(self.found.shares) < 4
        return answers.pop() if len(answers) == 1 and not too_few else None

    def _limit(self) -> Decimal:
        values = [share.number.value for share in self.found.shares]
        near = self.rng.choice(values) * self.rng.randint(60, 140) / 100
        if not self.found.in_percent:
            return Decimal(round(int(near), 1 - len(str(int(near)))))
        if near >= 2 and self.rng.random() < 0.3:
            return Decimal(min(int(near), 95))
        return min(map(Decimal, _ROUND_LIMITS), key=lambda limit: abs(limit - near))

    def _some(self, size: int) -> list[Share]:
        """Groups to name together. An aside overlaps the others, so it is never added to them."""
        pool = [s for s in self._named if s in self.found.shares or size == 1 or not self._adds_up]
        if self.found.topic == "age" and self.rng.random() < 0.5:
            return self.rng.choice((pool[:size], pool[::-1][:size]))
        shares = self.rng.sample(pool, size)
        # Groups that are added share one verb in the question.
        verbs = set(map(_verb, shares))
        return shares if len(verbs) == 1 or not self._adds_up else shares[:1]

    def _name(self, share: Share) -> str:
        label = share.label.of(self.problem.text) if share.label else ""
        if self.found.topic in ("ancestry", "language"):
            return label.removesuffix(" people").removesuffix(" language")
        return f"between {label}" if share.link.startswith("between") else label

    def _joined(self, shares: Sequence[Share]) -> str:
        """What follows the verb, as "from Asia or from Africa" or "under 45"."""
        if self.found.topic == "age" and len(shares) > 1 and (band := self._band(shares)):
            return band
        return " or ".join(_link(share) + self._name(share) for share in shares)

    def _band(self, shares: Sequence[Share]) -> str | None:
        """One name for the youngest or the oldest few age bands."""
        bands, size = self.found.shares, len(shares)
        ages = [lowest_age(band.label.of(self.problem.text)) for band in bands if band.label]
        if size >= len(bands) or _size(bands) < 98:
            return None
        if set(shares) == set(bands[:size]):
            return f"(under|under the age of|younger than) {ages[size]}"
        if set(shares) == set(bands[-size:]):
            return f"{ages[-size]} (or older|and older|years of age or older|and over)"
        return None

    def _is(self, shares: Sequence[Share]) -> str:
        return f"{_verb(shares[0])} {self._joined(shares)}"

    def _pair(self, a: Sequence[Share], b: Sequence[Share], more: bool) -> dict[str, str]:
        combined = ["( combined|)" if len(side) > 1 else "" for side in (a, b)]
        same_verb = _verb(a[0]) == _verb(b[0])
        return {
            "a": self._name(a[0]),
            "b": self._name(b[0]),
            "a_is": self._is(a) + combined[0],
            "b_is": self._is(b) + combined[1],
            "b_too": (self._joined(b) if same_verb else self._is(b)) + combined[1],
            "more": "more" if more else "(fewer|fewer|less)",
            "larger": "(larger|larger|bigger)" if more else "smaller",
        }

    def _holders(
        self, templates: Sequence[str], program: str, kept: Sequence[Share], **blanks: str
    ) -> str | None:
        labels = [share.label.of(self.problem.text) for share in kept if share.label]
        if not 0 < len(labels) == len(kept) <= min(_MOST_NAMED, len(self.found.shares) - 1):
            return None
        program = f"relocate({program}, {' '.join(mark_name('h', share) for share in kept)})"
        return self._line(templates, program, " ; ".join(labels), **blanks)

    def _line(self, templates: Sequence[str], program: str, answer: object, **blanks: str) -> str:
        group = self.rng.choice(wording.GROUPS[self.found.topic])
        homes = self.found.topic == "household"
        blanks |= {
            "group": group,
            "groups": wording.plural(group),
            "people": "households" if homes else "(people|people|people|residents)",
            "whole": "households" if homes else "(population|population|total population|people)",
        }
        question = wording.worded(self.rng.choice(templates), self.rng, **blanks)
        return f"Q {question} | {program} | {answer}"


KINDS: dict[Callable[[Asker], str | None], float] = {
    Asker.rank: 5,
    Asker.threshold: 7,
    Asker.few: 1.5,
    Asker.gap_of_ranks: 0.7,
    Asker.choice: 2,
    Asker.gap: 3.5,
    Asker.size: 2,
    Asker.rest: 1.5,
    Asker.part: 0.7,
}
"""How often each is tried. Those that real labels ground worst, or that often fail, weigh most."""


def _verb(share: Share) -> str:
    verb = "had" if share.verb == "have" else share.verb
    return verb if verb in _INFINITIVES else "were"


def _link(share: Share) -> str:
    """The name of an age band has its own "between"."""
    return "" if share.link.startswith("between") else share.link


def mark_name(prefix: str, share: Share) -> str:
    return f"{prefix}{share.number.start}"


def _amount(shares: Sequence[Share]) -> str:
    marks = " ".join(mark_name("n", share) for share in shares)
    return f"sum(numbers({marks}))" if len(shares) > 1 else f"number({marks})"


def _size(shares: Sequence[Share]) -> Decimal:
    return sum((share.number.value for share in shares), Decimal(0))
