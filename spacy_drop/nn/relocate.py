"""`relocate`, with the three additions carried over to it as in the paper's appendix."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..mentions import Extent
from .attention import Additions, Found, Nearness, Side
from .batch import NEVER, EncodedBatch, rows

_RELATIONS, _TABLE_GAIN = 4, 4.0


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
        self.table = nn.Parameter(torch.zeros(inner + 1, _RELATIONS))

    def forward(self, batch: EncodedBatch, found: Found, b: int, anchor: Extent) -> Relocated:
        at, _ = batch.alignments[b].pieces(anchor)
        states = found.states[b]
        keys = states.T * states.shape[-1] ** -0.5

        def scored(queries: Tensor) -> Tensor:
            return torch.matmul(queries.unflatten(-1, (2, -1)), keys)

        offset = torch.arange(len(states), device=states.device) - at
        same = batch.sentences[b] == batch.sentences[b, at]
        near = torch.stack([nearness(offset, same) for nearness in self.nearness])
        prior = (0.5 * self.bounds(batch.hidden[b]) + batch.span_bounds[b]).T + 2 * near
        passed = batch.passed[b]
        prior = prior + self.side(states[at], offset > 0, passed - passed[at])
        prior = prior + scored(self.fit(found.slots[b, 0]))
        prior = prior + self._in_table(batch, found, b, anchor)
        prior = prior.masked_fill(~batch.in_passage[b], NEVER)

        scores = scored(self.bilinear(states[at]))  # equation 1
        if self.additions.positional_constraint:
            scores = scores * same  # equations 8 and 9
        chances = from_passage = (scores + prior).softmax(-1)
        if weight := self.additions.question_weight:
            asked = scored(self.bilinear(rows(found.states, batch.question_pieces)[b]))  # 4
            aligned = found.question[b, 0].exp()[:, None, None] * (asked + prior).softmax(-1)
            chances = (1 - weight) * chances + weight * aligned.sum(0)  # equations 5 to 7
        inside = (from_passage * self.additions.close(offset, same)).sum(-1)  # 10 and 11
        return Relocated((chances + 1e-20).log().T, -(inside + 1e-20).log().mean())

    def _in_table(self, batch: EncodedBatch, found: Found, b: int, anchor: Extent) -> Tensor:
        """(T,): a bias for the anchor's row, its row's and column's labels, and its heading."""
        alignment = batch.alignments[b]
        problem = alignment.problem
        row = problem.sentences[problem.sentence_of(anchor)]
        in_row = (row,) if alignment.structure.cell_of(anchor) else ()
        row_labels, column_labels, headings = alignment.structure.labels(anchor)
        places = (in_row, row_labels, column_labels, headings[-1:])
        related = found.states.new_tensor(np.stack([alignment.within(own) for own in places]))
        bias = _TABLE_GAIN * (found.slots[b, 0] @ self.table[1:] + self.table[0]) @ related
        return functional.pad(bias, (0, found.states.shape[1] - len(alignment)))
