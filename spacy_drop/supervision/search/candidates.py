"""Families of programs over a problem's figures, each as arrays of values and of chances."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations

import numpy as np
from scipy.special import log_softmax  # type: ignore[import-untyped, unused-ignore]

from .expressions import Expression
from .figures import Figure, kinship
from .targets import Floats

_FORMULAS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "add": np.add,
    "subtract": np.subtract,
    "product": np.multiply,
    "ratio": np.divide,
    "midpoint": lambda a, b: (a + b) / 2,
    "percent_change": lambda old, new: (new - old) / old,
}
_BEST_PAIRS = 250
"""How many pairs go on to be operands."""
_LONGEST_LINE, _LONGEST_FOR_GAPS = 24, 10
_RUN, _WHOLE_LINE = 2.0, 1.0


@dataclass(frozen=True)
class Family:
    """Percentages are held as fractions."""

    values: Floats
    chances: Floats
    """Logs of chances that add up to one."""
    build: Callable[[int], Expression]


class Candidates:
    def __init__(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        percent = np.array([figure.mention.unit == "%" for figure in figures])
        self.values = np.array([float(f.mention.value) for f in figures]) / np.where(
            percent, 100, 1
        )
        scales = {abs(f.mention.value) / f.written for f in figures if f.written}
        self.scales = {*map(float, scales), *(1000.0**n for n in (1, 2) if scales == {1})}
        self.relevance = np.array([figure.relevance for figure in figures])
        self.kinship = np.array([[kinship(a, b) for b in figures] for a in figures])
        np.fill_diagonal(self.kinship, -np.inf)
        self.pairs = self.relevance[:, None] + self.relevance + self.kinship

    def single(self) -> Family:
        return _family(self.values, 2 * self.relevance, self._leaf)

    def of_two(self, operation: str) -> Family:
        values = _FORMULAS[operation](self.values[:, None], self.values)
        return _family(values, self.pairs, lambda a, b: self._pair(operation, a, b))

    def of_three(self, outer: str, inner: str, pair_first: bool = True) -> Family:
        """`outer(inner(a, b), c)`, or with c first."""
        a, b = self._best
        pair, order = _FORMULAS[inner](self.values[a], self.values[b]), 1 if pair_first else -1
        values = _FORMULAS[outer](*(pair[:, None], self.values)[::order])
        scores = (
            self.pairs[a, b][:, None] + self.relevance + (self.kinship[a] + self.kinship[b]) / 2
        )

        def build(at: int, third: int) -> Expression:
            return Expression(outer, (self._pair(inner, a[at], b[at]), self._leaf(third))[::order])

        return _family(values, scores, build)

    def of_four(self, outer: str, inner: str) -> Family:
        """`outer(inner(a, b), inner(c, d))`, where a is akin to c, and b to d."""
        a, b = self._best
        pair, own = _FORMULAS[inner](self.values[a], self.values[b]), self.pairs[a, b]
        scores = own[:, None] + own + self.kinship[np.ix_(a, a)] + self.kinship[np.ix_(b, b)]
        scores[(a[:, None] == b) & (b[:, None] == a)] = -np.inf

        def build(*both: int) -> Expression:
            return Expression(outer, tuple(self._pair(inner, a[at], b[at]) for at in both))

        return _family(_FORMULAS[outer](pair[:, None], pair), scores, build)

    def of_set(self, mean: bool) -> Family:
        """The sum or the mean of three or more figures of a row, a column or a sentence."""
        sets, sums, scores = self._sets

        def build(at: int) -> Expression:
            total = self._total(sets[at])
            return Expression("ratio", (total, Expression(str(len(sets[at]))))) if mean else total

        return _family(sums / [len(one) for one in sets] if mean else sums, scores, build)

    def of_set_and_one(self, operation: str, set_first: bool = True) -> Family:
        (sets, sums, own), order = self._sets, 1 if set_first else -1
        best = np.argsort(-own)[: 2 * _BEST_PAIRS]
        akin = np.array([self.kinship[list(sets[at])].mean(axis=0) for at in best])
        values = _FORMULAS[operation](*(sums[best, None], self.values)[::order])

        def build(at: int, other: int) -> Expression:
            return Expression(operation, (self._total(sets[best[at]]), self._leaf(other))[::order])

        return _family(values, own[best, None] + self.relevance + akin.reshape(values.shape), build)

    @cached_property
    def _best(self) -> tuple[np.ndarray, ...]:
        best = np.argsort(-self.pairs, axis=None, kind="stable")[:_BEST_PAIRS]
        return np.unravel_index(best, self.pairs.shape)

    @cached_property
    def _sets(self) -> tuple[list[tuple[int, ...]], Floats, Floats]:
        lines = defaultdict[object, list[int]](list)
        for at, figure in enumerate(self.figures):
            percent = figure.mention.unit == "%"
            lines[figure.line, percent].append(at)
            if cell := figure.cell:
                lines[cell.table, cell.column, percent].append(at)
        found = {one: bonus for line in lines.values() for one, bonus in _subsets(line)}
        relevance, values = self.relevance.tolist(), self.values.tolist()
        scores = [2 * sum(relevance[at] for at in one) / len(one) + found[one] for one in found]
        return (
            list(found),
            np.array([sum(values[at] for at in one) for one in found]),
            np.array(scores),
        )

    def _leaf(self, at: int) -> Expression:
        return self.figures[at].leaf

    def _pair(self, operation: str, a: int, b: int) -> Expression:
        return Expression(operation, (self._leaf(a), self._leaf(b)))

    def _total(self, members: Sequence[int]) -> Expression:
        return reduce(lambda a, b: Expression("add", (a, b)), map(self._leaf, members))


def _subsets(line: Sequence[int]) -> Iterator[tuple[tuple[int, ...], float]]:
    line = line[:_LONGEST_LINE]
    for size in (3, 4) if len(line) <= _LONGEST_FOR_GAPS else ():
        yield from ((members, 0.0) for members in combinations(line, size))
    for start in range(len(line)):
        for end in range(start + 3, len(line) + 1):
            yield tuple(line[start:end]), _RUN + _WHOLE_LINE * (end - start == len(line))


def _family(values: Floats, scores: Floats, build: Callable[..., Expression]) -> Family:
    chances = log_softmax(scores, axis=None) if scores.size else scores
    return Family(
        values.ravel(), chances.ravel(), lambda at: build(*np.unravel_index(at, values.shape))
    )
