"""Probabilities of sets whose members are each gated by a logit."""

import torch
from torch import Tensor
from torch.nn import functional

from ..programs.lessons import MentionPick
from .sheet import NEVER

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


def set_log_prob(logits: Tensor, pick: MentionPick) -> Tensor:
    """The log probability of all the sets that `pick` describes."""
    either = functional.softplus(logits)
    drawn = log_odds_by_size(logits[list(pick.pool)], pick.drawn)[-1]
    return logits[list(pick.chosen)].sum() + drawn + either[list(pick.free)].sum() - either.sum()


def likeliest_sets(logits: Tensor) -> list[tuple[float, list[int]]]:
    """Sets of indices with their chances, which add up to at most 1."""
    unsure = logits.abs().argsort()[:_UNSURE]
    chances = dict(zip(unsure.tolist(), logits[unsure].sigmoid().tolist(), strict=True))
    sets = [(1.0, [i for i in (logits > 0).nonzero()[:, 0].tolist() if i not in chances])]
    for index, p in chances.items():
        both = ((c * q, members + extra) for c, members in sets for q, extra in _ways(index, p))
        sets = [(chance, members) for chance, members in both if chance > 1e-3]
    return [(chance, sorted(members)) for chance, members in sets]


def _ways(index: int, chance: float) -> list[tuple[float, list[int]]]:
    return [(chance, [index]), (1 - chance, [])]
