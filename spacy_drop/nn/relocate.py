"""`relocate`, with the three additions carried over to it as in the paper's appendix."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ..mentions import Extent
from .attention import Additions, Found, Nearness, Side
from .sheet import NEVER, Sheet, rows


@dataclass(frozen=True)
class Relocated:
    bounds: Tensor
    """(T, 2) log probabilities, as the reader gives."""
    auxiliary: Tensor


class Relocate(nn.Module):
    """relocate(Q, P) → P: from a mention to whoever or whatever has it, as a span's two ends."""

    def __init__(self, width: int, inner: int, additions: Additions) -> None:
        super().__init__()
        self.additions = additions
        self.bounds = nn.Linear(width, 2)
        self.fit = nn.Linear(inner, 2 * inner)
        self.bilinear = nn.Linear(inner, 2 * inner, bias=False)
        self.nearness = nn.ModuleList([Nearness(), Nearness()])
        self.side = Side(inner)

    def forward(self, sheet: Sheet, found: Found, b: int, anchor: Extent) -> Relocated:
        at, _ = sheet.layouts[b].pieces(anchor)
        states = found.states[b]
        keys = states.T * states.shape[-1] ** -0.5

        def scored(queries: Tensor) -> Tensor:
            return torch.matmul(queries.unflatten(-1, (2, -1)), keys)

        offset = torch.arange(len(states), device=states.device) - at
        same = sheet.sentences[b] == sheet.sentences[b, at]
        near = torch.stack([nearness(offset, same) for nearness in self.nearness])
        prior = (0.5 * self.bounds(sheet.hidden[b]) + sheet.span_bounds[b]).T + 2 * near
        passed = sheet.padded(lambda layout: layout.passed)[b]
        prior = prior + self.side(states[at], offset > 0, passed - passed[at])
        prior = prior + scored(self.fit(found.slots[b, 0]))
        prior = prior.masked_fill(~sheet.in_passage[b], NEVER)

        scores = scored(self.bilinear(states[at]))  # equation 1
        if self.additions.positional_constraint:
            scores = scores * same  # equations 8 and 9
        chances = from_passage = (scores + prior).softmax(-1)
        if weight := self.additions.question_weight:
            asked = scored(self.bilinear(rows(found.states, sheet.question_pieces)[b]))  # 4
            aligned = found.question[b, 0].exp()[:, None, None] * (asked + prior).softmax(-1)
            chances = (1 - weight) * chances + weight * aligned.sum(0)  # equations 5 to 7
        inside = (from_passage * self.additions.close(offset, same)).sum(-1)  # 10 and 11
        return Relocated((chances + 1e-20).log().T, -(inside + 1e-20).log().mean())
