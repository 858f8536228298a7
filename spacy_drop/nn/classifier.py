"""The template classifier, which is also the module network's programmer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..examples import Grounding, TrainingExample
from ..mentions import Extent
from ..problems.problem import Problem
from ..programs.composition import is_composable
from ..programs.trees import COMPOSED, Program, parse
from .alignment import Alignment
from .batch import NEVER, EncodedBatch, rows

SLOTS = 3
"""The most leaves in a template, a holder apart. Longer programs are composed."""
_SLOT_LOSS, _UNMATCHED_LOSS = 0.3, 0.3
_BUCKETS = 8192
_VOTE = 12.0
"""Each word is seen seldom, so its weights must move that much faster than the others."""
_BY_TRAIT = (("score.2.weight", 0, 0.0), ("score.2.bias", 0, -3.0), ("wording", 1, 0.0))
"""The weights that have an axis of traits, and what they hold for a trait that is new."""


@dataclass(frozen=True)
class Plan:
    programs: Tensor
    """(B, programs): log probabilities."""
    slots: Tensor
    """(B, S, Q): each slot's log attention over the question."""
    condition: Tensor
    """(B, Q): the same for `filter`. What it lacks of 1 is the chance of no condition."""
    unmatched: Tensor
    """(B, Q): the logit that the passage has nothing for a piece of the question."""
    names: Mapping[str, int]

    def place_of(self, grounding: Grounding) -> int | None:
        """A program that is no template counts as `composed`, if it can be.

        The composer cannot pick nothing, so one that lacks an operand counts as `unanswerable`.
        """
        if grounding.program in self.names:
            return self.names[grounding.program]
        if grounding.declines:
            return self.names.get("unanswerable")
        return self.names.get(COMPOSED) if is_composable(grounding.tree) else None


def fits_slots(program: Program) -> bool:
    """Whether it can be a template. A holder is described by the first slot."""
    return len(program.leaves) - (program.operation == "relocate") <= SLOTS and all(
        node.operation != "relocate" for node in program.walk() if node is not program
    )


class Classifier(nn.Module):
    """Scores each program as the sum of its traits, so that like programs share evidence."""

    def __init__(self, width: int, inner: int, programs: Sequence[str]) -> None:
        super().__init__()
        self.names = {name: place for place, name in enumerate(programs)}
        owned = [set(_traits(parse(name))) for name in programs]
        self.trait_names = traits = sorted(set().union(*owned))
        self.traits = nn.Buffer(
            torch.tensor([[float(trait in own) for own in owned] for trait in traits]),
            persistent=False,
        )
        self.declining = nn.Buffer(
            torch.tensor([float(name == "unanswerable") for name in programs]), persistent=False
        )
        self.attention = nn.Linear(width, SLOTS + 1)
        self.condition = nn.Linear(width, 1)
        self.no_condition = nn.Parameter(torch.tensor([4.0]))
        self.score = nn.Sequential(
            nn.Linear(2 * width, inner), nn.GELU(), nn.Linear(inner, len(traits))
        )
        # A reader's top layer has all but lost which word stood where, and "shortest" against
        # "longest" is all that tells two programs apart. So the words vote directly too.
        self.wording = nn.Parameter(torch.zeros(_BUCKETS, len(traits)))
        self.unmatched = nn.Parameter(torch.zeros(width))
        self.doubt = nn.Parameter(torch.tensor([-4.0, 0.0]))

    def overlaid(self, other: "Classifier", fresh: bool = False) -> dict[str, Tensor]:
        """The weights of one that knows other programs, with ours for the traits that it lacks.

        If ours are `fresh`, those traits start unlikely.
        """
        weights, theirs = other.state_dict(), {t: i for i, t in enumerate(other.trait_names)}
        pairs = [(i, theirs[trait]) for i, trait in enumerate(self.trait_names) if trait in theirs]
        here, there = torch.tensor(pairs, device=self.traits.device).T
        for name, axis, fill in _BY_TRAIT:
            own = self.get_parameter(name).detach()
            own = torch.full_like(own, fill) if fresh else own
            weights[name] = own.index_copy(axis, here, weights[name].index_select(axis, there))
        return weights

    @torch.no_grad()
    def score_like(self, name: str, other: "Classifier", theirs: str) -> None:
        """Give a program the scores that another network gives its own, through a lone trait."""
        own, model = self.traits[:, self.names[name]], other.traits[:, other.names[theirs]]
        lone = int((own * (self.traits.sum(1) == 1)).argmax())
        for parameter, axis, _ in _BY_TRAIT:
            ours, wanted = (net.get_parameter(parameter).movedim(axis, -1) for net in (self, other))
            ours[..., lone] += wanted @ model - ours @ own

    def forward(self, batch: EncodedBatch) -> Plan:
        question = rows(batch.hidden, batch.question_pieces)
        logits = self.attention(question).masked_fill(batch.question_pieces[..., None] == 0, NEVER)
        attention = logits.transpose(1, 2).log_softmax(-1)
        pooled = (attention[:, -1:].exp() @ question)[:, 0]
        scores = self.score(torch.cat([batch.hidden[:, 0], pooled], -1))
        phrases = [_phrases(alignment.problem) for alignment in batch.alignments]
        offsets = torch.tensor([0, *map(len, phrases[:-1])], device=scores.device).cumsum(0)
        buckets = offsets.new_tensor([bucket for own in phrases for bucket in own])
        votes = functional.embedding_bag(buckets, self.wording, offsets, mode="sum")
        scores = (scores + _VOTE * votes) @ self.traits
        condition = self.condition(question)[..., 0].masked_fill(batch.question_pieces == 0, NEVER)
        condition = torch.cat([condition, self.no_condition.expand(len(condition), 1)], 1)
        condition = condition.log_softmax(-1)[:, :-1]
        unmatched = question @ self.unmatched + self.doubt[0]
        unmatched = unmatched.masked_fill(batch.question_pieces == 0, NEVER)
        doubt = self.doubt[1] * unmatched.amax(-1, keepdim=True).clamp(min=-4)
        programs = (scores + doubt * self.declining).log_softmax(-1)
        return Plan(programs, attention[:, :-1], condition, unmatched, self.names)


def _traits(program: Program, path: str = "") -> Iterator[str]:
    yield f"{path}{program.operation}"
    if path:
        yield f"*{program.operation}"
    for place, argument in enumerate(program.arguments):
        yield from _traits(argument, f"{path}{place}.")


def _phrases(problem: Problem) -> list[int]:
    """The hashes of the question's words, pairs of words and openings."""
    found = [
        word.of(problem.text).lower()
        for word in problem.words
        if word.start >= problem.question.start
    ]
    words = ["0" if word[0].isdigit() else word for word in found]
    phrases = {
        *words,
        *map(" ".join, pairwise(words)),
        *(f"^{' '.join(words[:n])}" for n in (1, 3)),
    }
    return sorted(crc32(phrase.encode()) % _BUCKETS for phrase in phrases)


def plan_loss(plan: Plan, batch: EncodedBatch, examples: Sequence[TrainingExample]) -> Tensor:
    """The rules' supervision: a program that reaches the answer, its slots and its condition."""
    loss = plan.programs.new_zeros(())
    for b, (example, alignment) in enumerate(zip(examples, batch.alignments, strict=True)):
        beliefs: dict[int, float] = {}
        for grounding in example.groundings:
            if (place := plan.place_of(grounding)) is not None:
                beliefs.setdefault(place, grounding.weight)
        if beliefs:
            weighted = plan.programs[b, list(beliefs)] + loss.new_tensor(list(beliefs.values()))
            loss = loss - weighted.logsumexp(0)
        if example.unmatched or not any(grounding.declines for grounding in example.groundings):
            loss = loss + _UNMATCHED_LOSS * _unmatched_loss(plan.unmatched[b], example, alignment)
        for slot, words in enumerate(example.slots[:SLOTS]):
            if words:
                loss = loss - _SLOT_LOSS * _evenly(plan.slots[b, slot], words, alignment)
        if example.condition:
            loss = loss - _SLOT_LOSS * _evenly(plan.condition[b], example.condition, alignment)
        else:
            loss = loss - _SLOT_LOSS * (1.0001 - plan.condition[b].exp().sum()).log()
    return loss


def _evenly(attention: Tensor, words: Extent, alignment: Alignment) -> Tensor:
    """At most 0, when all of a log attention is spread evenly over the words."""
    first, last = (max(piece - alignment.first_of_question, 0) for piece in alignment.pieces(words))
    return attention[first : last + 1].mean() + math.log(last + 1 - first)


def _unmatched_loss(logits: Tensor, example: TrainingExample, alignment: Alignment) -> Tensor:
    targets = logits.new_tensor(alignment.within(example.unmatched)[alignment.first_of_question :])
    own = logits[: len(targets)]
    return functional.binary_cross_entropy_with_logits(own, targets, reduction="sum")
