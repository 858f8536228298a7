"""The network that marks a span, and the scoring and decoding of spans."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..mentions import Extent
from .alignment import Alignment
from .batch import EncodedBatch

MAX_SPAN = 40
"""In word pieces."""
_CORNERS = 12
_PER_PIECE = 0.93
"""Ends are scored apart from starts, so this keeps a span from joining two rival answers.
Tuned between DROP, which wants 0.9, and SQuAD, which wants 0.95."""
_ASKS_EXPLANATION = re.compile(
    r"\b(?:why|reasons?|caused?|led to|dr[io]ven?|due to|attribut\w+|includ\w+|consists?|compris\w+"
    r"|represents?|refers?|relates?|happens?|how (?:is|are|was|were|do|does|did))\b",
    re.IGNORECASE,
)
"""Such an answer may be twice as long, and loses nothing by its length."""


class SpanBounds(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.bounds = nn.Linear(width, 2)

    def forward(self, batch: EncodedBatch) -> Tensor:
        """(B, T, 2): the log probability that the answer starts, and ends, at each piece."""
        logits: Tensor = self.bounds(batch.hidden) + batch.span_bounds
        return logits.log_softmax(1)


def span_log_prob(bounds: Tensor, alignment: Alignment, places: Sequence[Extent]) -> Tensor:
    """The log probability, by (T, 2) `bounds`, of any of `places`, or of no span if it is empty."""
    pieces = sorted({alignment.pieces(place) for place in places}) or [(0, 0)]
    firsts, lasts = zip(*pieces, strict=True)
    return (bounds[list(firsts), 0] + bounds[list(lasts), 1]).logsumexp(0)


def best_spans(bounds: Tensor, alignment: Alignment) -> list[tuple[float, Extent | None]]:
    """The likeliest spans with their chances, best first. None is "no span"."""
    top = bounds[: len(alignment)].topk(min(_CORNERS, len(alignment)), dim=0)
    starts, ends = torch.stack([top.values.exp(), top.indices], -1).transpose(0, 1).tolist()
    explains = _ASKS_EXPLANATION.search(alignment.problem.asked)
    per_piece, longest = (1.0, 2 * MAX_SPAN) if explains else (_PER_PIECE, MAX_SPAN)
    spans = [
        (
            p * q * per_piece ** (last - first),
            alignment.extent(int(first), int(last)) if first else None,
        )
        for p, first in starts
        for q, last in ends
        if 0 <= last - first < longest and alignment.runs[int(first)] == alignment.runs[int(last)]
    ]
    spans.sort(key=lambda span: -span[0])
    # Starts and ends are scored apart, so some of the mass falls on pairs that are no span.
    mass = sum(chance for chance, _ in spans)
    return [(chance / mass, span) for chance, span in spans[:_CORNERS]] if mass else [(1.0, None)]
