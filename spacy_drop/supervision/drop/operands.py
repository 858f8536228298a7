"""The ways to ground one operand, each with its value and the rules' belief in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, pairwise

from ...examples import Pick
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from ...programs.leaves import value_of
from ...programs.operations import OPERATIONS
from ...programs.selection import RANKS, THRESHOLDS
from ...programs.trees import Program
from ...programs.values import Quantity, Several, Undefined, Value
from ...text.units import UNITS
from ...text.words import STOP_WORDS
from .. import cues
from .affinity import affinity_of, term
from .scores import Score, about_scores, one_score, scores_in

CLOSENESS = 5.0
"""The log odds of a mention beside the question's words over one in another sentence."""
MAX_COUNT = 20
_MAX_SETS = 200
_COUNTED = re.compile(
    r"how many (?:(?:more|fewer|less|total|different|of|the) )*(\w+(?: \w+){0,2})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Way:
    value: Value
    picks: tuple[Pick, ...]
    weight: float


class Operand:
    """Grounds sub-programs, for an operand that the words `described` name."""

    def __init__(
        self, problem: Problem, described: Extent | None, other: Extent | None = None
    ) -> None:
        self.problem, self.described = problem, described
        self.affinity = affinity_of(problem)
        rival = self.affinity.terms(other) if other else frozenset()
        self._whole = self.affinity.terms(problem.question) - rival
        self._own = self.affinity.terms(described) - rival if described else frozenset()
        self._near = [self.nearness(mention) for mention in problem.numbers]
        self._about_scores = about_scores(problem)
        self._beliefs = [self._belief(index) for index in range(len(problem.numbers))]
        self._ways: dict[Program, list[Way]] = {}
        self._in_passage = [i for i, m in enumerate(problem.numbers) if problem.passage.holds(m)]

    def nearness(self, mention: Extent) -> float:
        whole = self.affinity.of(mention, self._whole)
        return 0.7 * self.affinity.of(mention, self._own) + 0.3 * whole if self._own else whole

    def ways(self, program: Program) -> list[Way]:
        """The likeliest first."""
        if program not in self._ways:
            self._ways[program] = sorted(self._search(program), key=lambda way: -way.weight)
        return self._ways[program]

    def _search(self, program: Program) -> list[Way]:
        name = program.operation
        if name == "number":
            return [self._one(i) for i in range(len(self.problem.numbers))]
        if name == "date":
            return list(self._dates())
        if name in RANKS:
            return list(self._ranked(RANKS[name]))
        if program.leaves == ("things",):
            return list(self._counts())
        if program.leaves == ("numbers",):
            return self._sets(name)
        return list(self._kept(name))

    def _quantity(self, index: int) -> Quantity:
        mention = self.problem.numbers[index]
        return Quantity(mention.value, mention.unit, (mention,))

    def _at(self, indices: Iterable[int]) -> tuple[Extent, ...]:
        return tuple(self.problem.numbers[index] for index in indices)

    def _pick(self, *indices: int) -> Pick:
        return Pick.of(*self._at(indices))

    def _belief(self, index: int) -> float:
        mention = self.problem.numbers[index]
        question = self.problem.asked.lower()
        unlikely = {"amount": 0.0, "ordinal": 3.0, "year": 4.0, "day": 4.0}[mention.kind]
        if mention.kind == "year" and "year" in question:
            unlikely = 1.0
        if mention.kind == "ordinal" and re.search("centur|rank|place|week", question):
            unlikely = 0.0
        if mention.unit == "yard" and not re.search("yard|long|short|far|distan", question):
            unlikely += 6.0
        if mention.unit != "yard" and "many yards" in question:
            unlikely += 2.0
        if self._about_scores and mention.unit not in ("point", "points"):
            unlikely += 0.0 if self._in_score(index) else 7.0
        return CLOSENESS * self._near[index] - unlikely

    def _in_score(self, index: int) -> bool:
        numbers = self.problem.numbers[max(index - 1, 0) : index + 2]
        return any(one_score(self.problem, a, b) for a, b in pairwise(numbers))

    def _one(self, index: int) -> Way:
        return Way(self._quantity(index), (self._pick(index),), self._beliefs[index])

    def _dates(self) -> Iterator[Way]:
        for mention in self.problem.dates:
            if self.problem.passage.holds(mention):
                belief = CLOSENESS * self.nearness(mention)
            else:
                belief = CLOSENESS / 2
            if value := value_of("date", [mention], self.problem):
                yield Way(value, (Pick.of(mention),), belief)

    def _peers(self) -> list[list[int]]:
        """The passage's amounts, grouped by unit of measure."""
        groups = defaultdict(list)
        for index in self._in_passage:
            if (mention := self.problem.numbers[index]).kind == "amount":
                groups[_measure(mention)].append(index)
        return list(groups.values())

    def _ranked(self, place: int) -> Iterator[Way]:
        ahead = place if place >= 0 else -place - 1
        for group in self._peers():
            order = sorted(group, key=lambda i: self.problem.numbers[i].value, reverse=place < 0)
            for at, index in enumerate(order[ahead:], ahead):
                rivals = sum(self._near[i] >= self._near[index] - 0.02 for i in order[:at])
                pool, free = self._at(order[:at] if ahead else ()), self._at(order[at + 1 :])
                pick = replace(self._pick(index), pool=pool, drawn=ahead, free=free)
                belief = self._beliefs[index] - min(max(rivals - ahead, 0), 3) * 0.7
                yield Way(self._quantity(index), (pick,), belief)

    def _sets(self, name: str) -> list[Way]:
        scored = {}
        for group in self._peers():
            for members, cost in self._subsets(group):
                scored[members] = sum(self._beliefs[i] for i in members) / len(members) - cost
                if self._about_scores:
                    ends = self.problem.numbers[members[0]], self.problem.numbers[members[-1]]
                    scored[members] += 1.0 if one_score(self.problem, *ends) else -5.0
        best = sorted(scored, key=lambda members: -scored[members])[:_MAX_SETS]
        return [
            Way(value, (self._pick(*members),), scored[members])
            for members in best
            if (value := self._applied(name, members)) is not None
        ]

    def _subsets(self, group: Sequence[int]) -> Iterator[tuple[tuple[int, ...], float]]:
        """Likely sets, with a cost for how easily each would hit an answer by accident."""
        nearest = sorted(group, key=lambda i: -self._near[i])
        for size, among, cost in ((2, 25, 0.5), (3, 10, 2.0), (4, 7, 3.0)):
            for members in combinations(sorted(nearest[:among]), size):
                yield members, cost
        for size in range(2, 9):
            for at in range(len(group) - size + 1):
                yield tuple(group[at : at + size]), 0.0 if size == 2 else 1.0
        for size in range(2, min(len(group), 12) + 1):
            yield tuple(sorted(nearest[:size])), -0.5

    def _applied(self, name: str, members: Sequence[int]) -> Value | None:
        try:
            return OPERATIONS[name](Several(tuple(map(self._quantity, members))))
        except Undefined:
            return None

    def _kept(self, name: str) -> Iterator[Way]:
        """A count or sum of the numbers that meet the question's condition."""
        condition = cues.threshold(self.problem)
        if condition is None:
            return
        limits = [limit.value for limit in condition[1]]
        unit = _measure(condition[1][-1])
        limit_picks = tuple(map(Pick.of, condition[1]))
        for group in self._peers():
            if unit and _measure(self.problem.numbers[group[0]]) != unit:
                continue
            kept = [i for i in group if _meets(condition[0], self.problem.numbers[i].value, limits)]
            kept.sort(key=lambda i: -self._near[i])
            free = self._at(i for i in group if i not in kept)
            for size in range(min(len(kept), MAX_COUNT) + 1):
                value: Value | None = Quantity(Decimal(size))
                pick = Pick((), self._at(kept), size, free)
                if name == "sum":
                    value = self._applied(name, kept[:size])
                    pick = replace(self._pick(*kept[:size]), free=free)
                near = max(self._near[i] for i in group)
                if value is not None:
                    yield Way(value, (pick, *limit_picks), CLOSENESS * near + 2.0)

    def _counts(self) -> Iterator[Way]:
        """Any count up to the limit, pinned to the counted noun where the passage repeats it."""
        plays, nouns = self._counted_plays(), self._counted_nouns()
        for size in range(MAX_COUNT + 1):
            pool = plays if len(plays) >= size else [*plays, *nouns]
            pool = pool if len(pool) >= size else []
            belief = (3.0 if pool else 2.5) - 0.2 * size
            yield Way(Quantity(Decimal(size)), (Pick((), tuple(pool), size),), belief)

    def _counted_plays(self) -> list[Extent]:
        """The spans that stand for the scores of the kind counted."""
        noun = self._counted_noun()
        if noun not in (term("field"), term("touchdown")):
            return []
        return [score.thing for score in self._scores() if score.kicked == (noun == term("field"))]

    def _scores(self) -> list[Score]:
        return [
            s for sentence in self.problem.sentences[:-1] for s in scores_in(self.problem, sentence)
        ]

    def _counted_nouns(self) -> list[Extent]:
        """Where the passage repeats the noun, outside the scores that have a span already."""
        if (noun := self._counted_noun()) is None:
            return []
        told = [score.told for score in self._scores()] if self._counted_plays() else []
        return [
            word
            for word in self.problem.words
            if self.problem.passage.holds(word)
            and term(word.of(self.problem.text)) == noun
            and not any(word.overlaps(at) for at in told)
        ]

    def _counted_noun(self) -> str | None:
        match = _COUNTED.search(self.problem.asked)
        named = self.described.of(self.problem.text) if self.described else ""
        phrase = f"{named} {match[1] if match else ''}".lower().split()
        # Plays are told one by one, each under its name. Other things are listed by their own.
        return next((term(w) for w in phrase if term(w) in _PLAYS and w not in STOP_WORDS), None)


_PLAYS = frozenset(map(term, ("field", "touchdown", "interception", "fumble")))


def _measure(mention: NumberMention) -> str | None:
    return mention.unit if mention.unit in UNITS else None


def _meets(condition: str, value: Decimal, limits: Sequence[Decimal]) -> bool:
    if condition == "between":
        return min(limits) <= value <= max(limits)
    return THRESHOLDS[condition](value, limits[0])
