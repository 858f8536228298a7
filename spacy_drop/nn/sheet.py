"""A padded batch of encoded cases, which every head reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .layout import Layout

NEVER = -1e4
"""The logit of the impossible. Finite, so that no gradient is NaN."""
MID_WORD = -15.0
"""Added to the logit of a span that would start or end inside a word."""


@dataclass(frozen=True, eq=False)
class Sheet:
    hidden: Tensor
    """(B, T, width of the encoder)"""
    layouts: Sequence[Layout]
    shared: dict[str, Any] = field(default_factory=dict)
    """In training, the outputs of earlier heads that a later head's loss runs through."""

    def padded(self, column: Callable[[Layout], NDArray[Any]]) -> Tensor:
        rows = [torch.from_numpy(column(layout)) for layout in self.layouts]
        return pad_sequence(rows, batch_first=True).to(self.hidden.device)

    @cached_property
    def unpadded(self) -> list[Tensor]:
        """Each case's rows of `hidden`. Taken apart once, their gradients are put together once."""
        pairs = zip(self.hidden.unbind(), self.layouts, strict=True)
        return [hidden[: len(layout)] for hidden, layout in pairs]

    @cached_property
    def mask(self) -> Tensor:
        """(B, T): the pieces that are not padding."""
        return self.padded(lambda layout: np.ones(len(layout), dtype=bool))

    @cached_property
    def in_passage(self) -> Tensor:
        """(B, T)"""
        passage = self.padded(lambda layout: np.arange(len(layout)) < layout.first_of_question)
        passage[:, 0] = False
        return passage

    @cached_property
    def question_pieces(self) -> Tensor:
        """(B, Q): indices into T, and 0 for padding."""
        return self.padded(lambda layout: np.arange(layout.first_of_question, len(layout)))

    @cached_property
    def sentences(self) -> Tensor:
        """(B, T)"""
        return self.padded(lambda layout: layout.sentences)

    @cached_property
    def span_bounds(self) -> Tensor:
        """(B, T, 2): added to start and end logits, so that spans are whole words or piece 0."""
        whole = self.padded(lambda layout: np.stack([layout.opens_word, layout.closes_word], 1))
        whole[:, 0] = True
        return torch.where(whole, 0.0, MID_WORD).masked_fill(~self.mask[..., None], NEVER)


def rows(states: Tensor, index: Tensor) -> Tensor:
    """`states[b, index[b]]` for each b."""
    return states[torch.arange(len(states), device=states.device)[:, None], index]


def distance_bucket(offset: Tensor, reach: int) -> Tensor:
    """Signed distances on a log scale, from 0 to 2 * reach."""
    size = torch.log2(offset.abs() + 1.0).ceil().clamp(max=reach).long()
    return reach + offset.sign() * size
