"""A padded batch of encoded problems, which every head reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .alignment import Alignment

NEVER = -1e4
"""The logit of the impossible. Finite, so that no gradient is NaN."""
MID_WORD = -15.0
"""Added to the logit of a span that would start or end inside a word."""


@dataclass(frozen=True, eq=False)
class EncodedBatch:
    hidden: Tensor
    """(B, T, width of the encoder)"""
    alignments: Sequence[Alignment]

    def padded(self, column: Callable[[Alignment], NDArray[Any]]) -> Tensor:
        """With zeros, along every axis."""
        arrays = [column(alignment) for alignment in self.alignments]
        shape = np.max([array.shape for array in arrays], axis=0)
        stacked = np.zeros((len(arrays), *shape), dtype=arrays[0].dtype)
        for row, array in zip(stacked, arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
        return torch.from_numpy(stacked).to(self.hidden.device)

    @cached_property
    def unpadded(self) -> list[Tensor]:
        """Each problem's rows of `hidden`. Taken apart once, their gradients are joined once."""
        pairs = zip(self.hidden.unbind(), self.alignments, strict=True)
        return [hidden[: len(alignment)] for hidden, alignment in pairs]

    @cached_property
    def mask(self) -> Tensor:
        """(B, T): the pieces that are not padding."""
        return self.padded(lambda own: np.ones(len(own), dtype=bool))

    @cached_property
    def in_passage(self) -> Tensor:
        """(B, T)"""
        passage = self.padded(lambda own: np.arange(len(own)) < own.first_of_question)
        passage[:, 0] = False
        return passage

    @cached_property
    def question_pieces(self) -> Tensor:
        """(B, Q): indices into T, and 0 for padding."""
        return self.padded(lambda own: np.arange(own.first_of_question, len(own)))

    @cached_property
    def sentences(self) -> Tensor:
        """(B, T)"""
        return self.padded(lambda own: own.sentences)

    @cached_property
    def passed(self) -> Tensor:
        """(B, T, 2)"""
        return self.padded(lambda own: own.passed)

    @cached_property
    def span_bounds(self) -> Tensor:
        """(B, T, 2): added to start and end logits, so that spans are whole words or piece 0."""
        whole = self.padded(lambda own: np.stack([own.opens_word, own.closes_word], 1))
        whole[:, 0] = True
        return torch.where(whole, 0.0, MID_WORD).masked_fill(~self.mask[..., None], NEVER)


def rows(states: Tensor, index: Tensor) -> Tensor:
    """`states[b, index[b]]` for each b."""
    return states[torch.arange(len(states), device=states.device)[:, None], index]


def distance_bucket(offset: Tensor, reach: int) -> Tensor:
    """Signed distances on a log scale, from 0 to 2 * reach."""
    size = torch.log2(offset.abs() + 1.0).ceil().clamp(max=reach).long()
    return reach + offset.sign() * size
