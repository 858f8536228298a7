"""Probabilities of sets whose members are each gated by a logit."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

import torch
from torch import Tensor
from torch.nn import functional

from ..document import Cell
from ..examples import Pick
from ..mentions import Extent
from .batch import NEVER

_LINES = 4
_UNSURE = 6
"""The least certain gates are tried both ways. The others are taken as they lean."""


def log_odds_by_size(logits: Tensor, largest: int) -> Tensor:
    """For each size up to `largest`, the log of the summed odds of all sets of that size."""
    sums = [logits.new_zeros(())]
    prefix = logits.new_zeros(len(logits))
    for _ in range(min(largest, len(logits))):
        running = (prefix + logits).logcumsumexp(0)
        sums.append(running[-1])
        prefix = functional.pad(running[:-1], (1, 0), value=NEVER)
    return functional.pad(torch.stack(sums), (0, largest + 1 - len(sums)), value=NEVER)


def set_log_prob(logits: Tensor, pick: Pick, mentions: Sequence[Extent]) -> Tensor:
    """The log probability of all the sets that `pick` describes. Each mention has a logit."""
    index = {mention: at for at, mention in enumerate(mentions)}
    either = functional.softplus(logits)
    score = either[[index[one] for one in pick.free]].sum() - either.sum()
    score = score + logits[[index[group[0]] for group in pick.groups if len(group) == 1]].sum()
    for group in pick.groups:
        if len(group) > 1:
            score = score + logits[[index[one] for one in group]].logsumexp(0)
    if pick.drawn:
        score = score + log_odds_by_size(logits[[index[one] for one in pick.pool]], pick.drawn)[-1]
    return score


def likeliest_sets(logits: Tensor) -> list[tuple[float, list[int]]]:
    """Sets of indices with their chances, which add up to at most 1."""
    unsure = logits.abs().argsort()[:_UNSURE]
    chances = dict(zip(unsure.tolist(), logits[unsure].sigmoid().tolist(), strict=True))
    sets = [(1.0, [i for i in (logits > 0).nonzero()[:, 0].tolist() if i not in chances])]
    for index, p in chances.items():
        both = ((c * q, members + extra) for c, members in sets for q, extra in _ways(index, p))
        sets = [(chance, members) for chance, members in both if chance > 1e-3]
    return [(chance, sorted(members)) for chance, members in sets]


def likeliest_lines(logits: Tensor, cells: Sequence[Cell | None]) -> list[tuple[float, list[int]]]:
    """The whole columns and rows, without totals, on which most of the gates' chance falls."""
    lines = defaultdict[tuple[int, int | None, int | None], list[int]](list)
    for index, cell in enumerate(cells):
        if cell and not (cell.header or cell.total):
            lines[cell.table, cell.column, None].append(index)
            lines[cell.table, None, cell.row].append(index)
    chances = logits.sigmoid()
    held = [(float(chances[line].sum()) ** 2, line) for line in lines.values() if len(line) > 1]
    total = sum(weight for weight, _ in held)
    return [(weight / total, line) for weight, line in nlargest(_LINES, held) if weight]


def _ways(index: int, chance: float) -> list[tuple[float, list[int]]]:
    return [(chance, [index]), (1 - chance, [])]
