"""The template classifier, which is also the module network's programmer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..mentions import Extent
from ..programs.grammar import SLOTS, parse
from ..programs.lessons import Lesson
from ..text.case import Case
from .layout import Layout
from .sheet import NEVER, Sheet, rows

_SLOT_LOSS = 0.3
_BUCKETS = 8192
_VOTE = 12.0
"""Each word is seen seldom, so its weights must move that much faster than the others."""
_BY_TRAIT = (("score.2.weight", 0, 0.0), ("score.2.bias", 0, -8.0), ("wording", 1, 0.0))
"""The weights that have an axis of traits, and what they hold for a trait that is new."""


@dataclass(frozen=True)
class Plan:
    programs: Tensor
    """(B, programs): log probabilities."""
    slots: Tensor
    """(B, S, Q): each slot's log attention over the question."""
    condition: Tensor
    """(B, Q): the same for `filter`. What it lacks of 1 is the chance of no condition."""
    names: Sequence[str]


class Programmer(nn.Module):
    def __init__(self, width: int, inner: int, programs: Sequence[str]) -> None:
        super().__init__()
        self.names = list(programs)
        owned = [set(parse(name).traits()) for name in programs]
        self.trait_names = traits = sorted(set().union(*owned))
        self.traits = nn.Buffer(
            torch.tensor([[float(trait in own) for own in owned] for trait in traits]),
            persistent=False,
        )
        self.attention = nn.Linear(width, len(SLOTS) + 1)
        self.condition = nn.Linear(width, 1)
        self.no_condition = nn.Parameter(torch.tensor([4.0]))
        self.score = nn.Sequential(
            nn.Linear(2 * width, inner), nn.GELU(), nn.Linear(inner, len(traits))
        )
        # A reader's top layer has all but lost which word stood where, and "shortest" against
        # "longest" is all that tells two programs apart. So the words vote directly too.
        self.wording = nn.Parameter(torch.zeros(_BUCKETS, len(traits)))

    @torch.no_grad()
    def inherit(self, older: "Programmer") -> None:
        """Take the weights of one that knows fewer programs. New operations start unlikely."""
        for name, _, fill in _BY_TRAIT:
            self.get_parameter(name).fill_(fill)
        self.load_state_dict(self.overlaid(older))

    def overlaid(self, older: "Programmer") -> dict[str, Tensor]:
        """The weights of one that knows fewer programs, with ours for the traits that it lacks."""
        if not set(older.trait_names) <= set(self.trait_names):
            raise ValueError("The earlier pipeline knows programs that the later one lacks.")
        weights = older.state_dict()
        places = [self.trait_names.index(trait) for trait in older.trait_names]
        for name, axis, _ in _BY_TRAIT:
            own = self.get_parameter(name).detach()
            weights[name] = own.index_copy(axis, own.new_tensor(places).long(), weights[name])
        return weights

    def forward(self, sheet: Sheet) -> Plan:
        question = rows(sheet.hidden, sheet.question_pieces)
        logits = self.attention(question).masked_fill(sheet.question_pieces[..., None] == 0, NEVER)
        attention = logits.transpose(1, 2).log_softmax(-1)
        pooled = (attention[:, -1:].exp() @ question)[:, 0]
        scores = self.score(torch.cat([sheet.hidden[:, 0], pooled], -1))
        phrases = [_phrases(layout.case) for layout in sheet.layouts]
        offsets = torch.tensor([0, *map(len, phrases[:-1])], device=scores.device).cumsum(0)
        buckets = offsets.new_tensor([bucket for own in phrases for bucket in own])
        votes = functional.embedding_bag(buckets, self.wording, offsets, mode="sum")
        scores = (scores + _VOTE * votes) @ self.traits
        condition = self.condition(question)[..., 0].masked_fill(sheet.question_pieces == 0, NEVER)
        condition = torch.cat([condition, self.no_condition.expand(len(condition), 1)], 1)
        condition = condition.log_softmax(-1)[:, :-1]
        return Plan(scores.log_softmax(-1), attention[:, :-1], condition, self.names)


def _phrases(case: Case) -> list[int]:
    """The hashes of the question's words, pairs of words and openings."""
    found = [word.of(case.text).lower() for word in case.words if word.start >= case.question.start]
    words = ["0" if word[0].isdigit() else word for word in found]
    phrases = {
        *words,
        *map(" ".join, pairwise(words)),
        *(f"^{' '.join(words[:n])}" for n in (1, 3)),
    }
    return sorted(crc32(phrase.encode()) % _BUCKETS for phrase in phrases)


def plan_loss(plan: Plan, sheet: Sheet, lessons: Sequence[Lesson]) -> Tensor:
    """The rules' supervision: a program that reaches the answer, its slots and its condition."""
    loss = plan.programs.new_zeros(())
    for b, (lesson, layout) in enumerate(zip(lessons, sheet.layouts, strict=True)):
        beliefs: dict[int, float] = {}
        for grounding in lesson.groundings:
            beliefs.setdefault(plan.names.index(grounding.program), grounding.weight)
        weighted = plan.programs[b, list(beliefs)] + loss.new_tensor(list(beliefs.values()))
        loss = loss - weighted.logsumexp(0)
        for slot, words in enumerate(lesson.slots[: len(SLOTS)]):
            if words:
                loss = loss - _SLOT_LOSS * _evenly(plan.slots[b, slot], words, layout)
        if lesson.condition:
            loss = loss - _SLOT_LOSS * _evenly(plan.condition[b], lesson.condition, layout)
        else:
            loss = loss - _SLOT_LOSS * (1.0001 - plan.condition[b].exp().sum()).log()
    return loss


def _evenly(attention: Tensor, words: Extent, layout: Layout) -> Tensor:
    """At most 0, when all of a log attention is spread evenly over the words."""
    first, last = (max(piece - layout.first_of_question, 0) for piece in layout.pieces(words))
    return attention[first : last + 1].mean() + math.log(last + 1 - first)
