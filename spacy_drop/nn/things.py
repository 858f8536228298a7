"""`count` and `span` over a set of things."""

import torch
from torch import Tensor, nn

from ..examples import Pick
from ..mentions import Extent
from .alignment import Alignment
from .attention import Fit, Found
from .batch import NEVER, EncodedBatch
from .sets import log_odds_by_size

MAX_SIZE = 20
"""Sizes with a prior of their own. Larger sets share the last one's."""
MAX_LENGTH = 24
_SIZES_KEPT = 4
_IN_QUESTION = -8.0
"""Added to the gates of the question's words, which name the things and are none of them."""


class Things(nn.Module):
    """A distribution over sets of spans: a gate on each first piece, and a prior on the size."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, inner)
        self.fit = Fit(inner, 1)
        self.bounds = nn.Linear(width, 2)
        self.mix = nn.Parameter(torch.tensor([0.3, 0.2, -3.0]))
        self.size = nn.Sequential(
            nn.Linear(2 * inner, inner), nn.GELU(), nn.Linear(inner, MAX_SIZE + 1)
        )
        self.ending = nn.Linear(inner, inner, bias=False)
        self.length = nn.Parameter(-0.3 * torch.arange(MAX_LENGTH))

    def forward(self, batch: EncodedBatch, found: Found, b: int, slot: int) -> "Gated":
        """For one slot of one problem: few programs need it, so it is run on demand."""
        alignment = batch.alignments[b]
        hidden, summary = batch.unpadded[b], found.slots[b]
        states, bounds = self.project(hidden), self.bounds(hidden)
        attention = found.passage[b, slot, : len(alignment)]
        cues = (bounds[:, 0], (attention - attention.max()).clamp(min=-8))
        gates = self.fit(states[None], summary[None])[0, slot, :, 0]
        gates = gates + self.mix[0] * cues[0] + self.mix[1] * cues[1] + self.mix[2]
        gates = gates + batch.span_bounds[b, : len(alignment), 0] + found.kept[b, : len(alignment)]
        gates = gates + _IN_QUESTION * ~batch.in_passage[b, : len(alignment)]
        gates = gates.masked_fill(torch.arange(len(alignment), device=gates.device) == 0, NEVER)
        sizes = self.size(torch.cat([states[0], summary[slot]]))
        ends = 0.5 * bounds[:, 1] + batch.span_bounds[b, : len(alignment), 1]
        return Gated(self, alignment, states, gates, sizes, ends)


class Gated:
    """The distribution of `Things` for one slot of one problem."""

    def __init__(
        self,
        net: Things,
        alignment: Alignment,
        states: Tensor,
        gates: Tensor,
        sizes: Tensor,
        ends: Tensor,
    ) -> None:
        self.net, self.alignment, self.states, self.gates, self.ends = (
            net,
            alignment,
            states,
            gates,
            ends,
        )
        largest = MAX_SIZE if torch.is_grad_enabled() else max(MAX_SIZE, int((gates > 0).sum()) + 2)
        self.prior = sizes[torch.arange(largest + 1).clamp(max=MAX_SIZE)]
        self.by_size = log_odds_by_size(gates, largest) + self.prior

    def lengths(self, first: int) -> Tensor:
        """The log probability of each last piece, from `first` on."""
        runs = self.alignment.runs
        stop = first + int((runs[first : first + MAX_LENGTH] == runs[first]).sum())
        match = self.states[first:stop] @ self.net.ending(self.states[first])
        logits: Tensor = match * self.states.shape[-1] ** -0.5 + self.ends[first:stop]
        return (logits + self.net.length[: stop - first]).log_softmax(0)

    def log_prob(self, pick: Pick) -> Tensor:
        score = self.prior[min(len(pick.groups) + pick.drawn, MAX_SIZE)]
        for group in pick.groups:
            score = score + torch.stack([self._log_odds(place) for place in group]).logsumexp(0)
        if pick.drawn:
            pool = sorted({self.alignment.pieces(word)[0] for word in pick.pool})
            gates = self.gates[pool] if pool else self.gates[: self.alignment.first_of_question]
            score = score + log_odds_by_size(gates, pick.drawn)[-1]
        return score - self.by_size.logsumexp(0)

    def _log_odds(self, place: Extent) -> Tensor:
        first, last = self.alignment.pieces(place)
        lengths = self.lengths(first)
        return self.gates[first] + lengths[min(last - first, len(lengths) - 1)]

    def likeliest(self) -> list[tuple[float, list[Extent]]]:
        """For each likely size, its chance and the best spans that do not overlap."""
        chances, sizes = (part.tolist() for part in self.by_size.softmax(0).topk(_SIZES_KEPT))
        spans: list[Extent] = []
        for first in self.gates.argsort(descending=True).tolist():
            if len(spans) >= max(sizes) or first == 0:
                break
            span = self.alignment.extent(first, first + int(self.lengths(first).argmax()))
            if span.end > span.start and not any(span.overlaps(other) for other in spans):
                spans.append(span)
        return [
            (chance, sorted(spans[:size], key=lambda span: span.start))
            for chance, size in zip(chances, sizes, strict=True)
            if size <= len(spans)
        ]
