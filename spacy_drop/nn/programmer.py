"""The template classifier, which is also the module network's programmer."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ..programs.grammar import SLOTS, parse
from ..programs.lessons import Lesson
from .sheet import NEVER, Sheet, rows

_SLOT_LOSS = 0.3


@dataclass(frozen=True)
class Plan:
    programs: Tensor
    """(B, programs): log probabilities."""
    slots: Tensor
    """(B, S, Q): each slot's log attention over the question."""
    names: Sequence[str]


class Programmer(nn.Module):
    def __init__(self, width: int, inner: int, programs: Sequence[str]) -> None:
        super().__init__()
        self.names = list(programs)
        owned = [set(parse(name).traits()) for name in programs]
        traits = sorted(set().union(*owned))
        self.traits = nn.Buffer(
            torch.tensor([[float(trait in own) for own in owned] for trait in traits]),
            persistent=False,
        )
        self.attention = nn.Linear(width, len(SLOTS) + 1)
        self.score = nn.Sequential(
            nn.Linear(2 * width, inner), nn.GELU(), nn.Linear(inner, len(traits))
        )

    def forward(self, sheet: Sheet) -> Plan:
        question = rows(sheet.hidden, sheet.question_pieces)
        logits = self.attention(question).masked_fill(sheet.question_pieces[..., None] == 0, NEVER)
        attention = logits.transpose(1, 2).log_softmax(-1)
        pooled = (attention[:, -1:].exp() @ question)[:, 0]
        scores = self.score(torch.cat([sheet.hidden[:, 0], pooled], -1)) @ self.traits
        return Plan(scores.log_softmax(-1), attention[:, :-1], self.names)


def plan_loss(plan: Plan, sheet: Sheet, lessons: Sequence[Lesson]) -> Tensor:
    """The rules' supervision: some program that reaches the answer, and the slots' words."""
    loss = plan.programs.new_zeros(())
    for b, (lesson, layout) in enumerate(zip(lessons, sheet.layouts, strict=True)):
        beliefs: dict[int, float] = {}
        for grounding in lesson.groundings:
            beliefs.setdefault(plan.names.index(grounding.program), grounding.weight)
        weighted = plan.programs[b, list(beliefs)] + loss.new_tensor(list(beliefs.values()))
        loss = loss - weighted.logsumexp(0)
        for slot, words in enumerate(lesson.slots):
            if words:
                first, last = (piece - layout.first_of_question for piece in layout.pieces(words))
                inside = plan.slots[b, slot, max(first, 0) : max(last, 0) + 1]
                evenly = inside.mean() + loss.new_tensor(len(inside)).log()
                loss = loss - _SLOT_LOSS * evenly
    return loss
