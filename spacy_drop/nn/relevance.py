"""Scores each sentence for holding evidence, so that a long document can be narrowed."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..programs.lessons import Lesson
from .layout import Layout


class Relevance(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(1, width))
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, hidden: Tensor, layout: Layout) -> Tensor:
        """From (T, width) states to a logit for each sentence of the passage."""
        return by_sentence(self.of_pieces(hidden), layout)

    def of_pieces(self, hidden: Tensor) -> Tensor:
        """(T, 1)"""
        return functional.linear(hidden, self.weight, self.bias)


def by_sentence(pieces: Tensor, layout: Layout) -> Tensor:
    passage = slice(1, layout.first_of_question)
    sentences = torch.from_numpy(layout.sentences[passage] - 1).clamp(min=0).to(pieces.device)
    logits = pieces.new_zeros(len(layout.case.sentences) - 1)
    return logits.scatter_reduce(0, sentences, pieces[passage, 0], "mean", include_self=False)


def relevance_loss(logits: Tensor, layout: Layout, lesson: Lesson) -> Tensor:
    """Over the sentences that every grounding uses, and those that none does."""
    if any(grounding.drawn_from_anywhere for grounding in lesson.groundings):
        return logits.new_zeros(())
    case = layout.case
    used = [
        {case.sentence_of(extent) for extent in grounding.evidence(case)}
        for grounding in lesson.groundings
    ]
    always, ever = set.intersection(*used), set.union(*used)
    known = [i for i in range(len(logits)) if i in always or i not in ever]
    targets = logits.new_tensor([i in always for i in known])
    return functional.binary_cross_entropy_with_logits(logits[known], targets, reduction="sum")
