"""Adds to a mention's vector what its row, column and headings say."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .alignment import LABEL_KINDS, Alignment, MentionPieces
from .batch import EncodedBatch, rows
from .hints import HINTS

_HINT_GAIN = 4.0


@dataclass(frozen=True)
class MentionBatch:
    """`MentionPieces`, padded, with the hints of each mention's first piece."""

    bounds: Tensor
    labels: Tensor
    asked: Tensor
    hints: Tensor

    @classmethod
    def of(cls, batch: EncodedBatch, dates: bool) -> "MentionBatch":
        def own(alignment: Alignment) -> MentionPieces:
            return alignment.dates if dates else alignment.numbers

        return cls(
            batch.padded(lambda a: own(a).bounds),
            batch.padded(lambda a: own(a).labels),
            batch.padded(lambda a: own(a).asked).float(),
            batch.padded(lambda a: a.hints[own(a).bounds[:, 0]]),
        )


class LabelContext(nn.Module):
    """It starts at zero, and so changes nothing in weights that were trained without it."""

    def __init__(self, inner: int) -> None:
        super().__init__()
        self.labels = nn.Parameter(torch.zeros(inner, LABEL_KINDS * inner))
        self.asked = nn.Parameter(torch.zeros(inner, (LABEL_KINDS + 1) * inner))
        self.hints = nn.Parameter(torch.zeros(sum(HINTS), inner))
        self.offsets = nn.Buffer(torch.tensor((0, *HINTS[:-1])).cumsum(0), persistent=False)

    def forward(self, batch: EncodedBatch, states: Tensor, mentions: MentionBatch) -> Tensor:
        """From (B, T, inner) states to (B, M + 1, inner)."""
        labels = batch.padded(lambda alignment: alignment.labels) @ states
        labels = rows(labels, mentions.labels.flatten(1)).view(*mentions.labels.shape[:2], -1)
        # The question's own states for the shared words tell "from 2023" from "to 2024".
        weights = mentions.asked / mentions.asked.sum(-1, keepdim=True).clamp(min=1).sqrt()
        asked = (weights.flatten(1, 2) @ rows(states, batch.question_pieces)).view(
            *labels.shape[:2], -1
        )
        hints = (mentions.hints + self.offsets).flatten(0, 1)
        hinted = functional.embedding_bag(hints, self.hints, mode="sum").view(*labels.shape[:2], -1)
        return labels @ self.labels.T + asked @ self.asked.T + _HINT_GAIN * hinted
