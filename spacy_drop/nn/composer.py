"""Builds a program of any depth a step at a time, as the deductive reasoner of Jie et al. (2022).

A step applies an operation to one or two operands, or to a set of numbers, and says whether it is
the last. Its result joins the operands. Every step has the same weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..programs.composition import CONSTANTS, SINGLE_LEAVES, gathers
from ..programs.operations import OPERATIONS, Type
from ..programs.trees import LEAVES
from ..programs.values import Moment
from .batch import NEVER, EncodedBatch, rows
from .labels import LabelContext, MentionBatch
from .operands import RELATIONS, TRAITS, Operand, relations, traits

_RELATION_GAIN = 3.0


@dataclass(frozen=True)
class Material:
    """What the composer reads of one problem. Its mentions are the numbers, and then the dates."""

    mentions: Tensor
    """(M, inner)"""
    relevance: Tensor
    """(M,): the logit of being an operand."""
    question: Tensor
    """(Q, inner)"""
    summary: Tensor
    """(inner,)"""


@dataclass(frozen=True)
class State:
    """A program that is partly built, with N operands to go on from."""

    operands: tuple[Operand, ...]
    vectors: Tensor
    """(N, inner)"""
    priors: Tensor
    """(N,)"""
    memory: Tensor
    """(inner,)"""
    pending: frozenset[int] = frozenset()
    """The results that no step has used yet. The last step must leave none."""


@dataclass(frozen=True)
class Choices:
    """Log probabilities of the next step. The last axis is: go on, or stop."""

    pairs: Tensor
    """(N, N, steps, 2), with steps on one operand along the diagonal."""
    sets: Tensor
    """(steps, 2)"""
    joint: Tensor
    """(N, N, inner)"""
    focus: Tensor
    """(inner,)"""


class Composer(nn.Module):
    def __init__(self, width: int, inner: int, steps: Sequence[str]) -> None:
        super().__init__()
        self.steps = list(steps)
        self.project = nn.Linear(width, inner)
        self.mention = nn.Linear(width, inner)
        self.context = LabelContext(inner)
        self.summary = nn.Linear(width + inner, inner)
        self.refine = _network(2 * inner, inner, inner)
        self.norm = nn.LayerNorm(inner)
        self.relevance = nn.Linear(inner, 1)
        self.constants = nn.Parameter(torch.randn(len(CONSTANTS), inner))
        self.traits = nn.Linear(TRAITS, inner, bias=False)
        self.attend = nn.Linear(inner, inner, bias=False)
        self.focus = nn.Linear(2 * inner, inner)
        self.sides = _network(2 * inner, inner, 4 * inner)
        self.relations = nn.Linear(RELATIONS, inner, bias=False)
        self.joint = nn.Linear(inner, inner)
        self.on_pair = nn.Linear(inner, 2 * len(steps))
        self.overall = _network(inner, inner, 2 * len(steps))
        self.gate = _network(3 * inner, inner, 1)
        self.step = nn.Parameter(0.5 * torch.randn(len(steps), inner))
        self.result = _network(inner, inner, inner)
        self.used = nn.Linear(2 * inner, inner)
        self.remember = nn.GRUCell(inner, inner)
        self.allowed = nn.Buffer(_allowed(steps), persistent=False)
        self.gathers = nn.Buffer(torch.tensor([*map(gathers, steps)]), persistent=False)

    def forward(self, batch: EncodedBatch, kinds: Sequence[MentionBatch]) -> list[Material]:
        """`kinds` are the numbers and the dates."""
        states, asked = self.project(batch.hidden), batch.question_pieces > 0
        question = rows(states, batch.question_pieces)
        mean = (question * asked[..., None]).sum(1) / asked.sum(1, keepdim=True)
        summary = self.summary(torch.cat([batch.hidden[:, 0], mean], -1))
        vectors = []
        for kind in kinds:
            ends = rows(batch.hidden, kind.bounds[..., 0]) + rows(batch.hidden, kind.bounds[..., 1])
            own = self.mention(ends / 2) + self.context(batch, states, kind)
            vectors.append(own + self.refine(torch.cat([own, own * summary[:, None]], -1)))
        materials = []
        for b, (numbers, dates) in enumerate(zip(*vectors, strict=True)):
            problem = batch.alignments[b].problem
            own = [numbers[1 : len(problem.numbers) + 1], dates[1 : len(problem.dates) + 1]]
            mentions = self.norm(torch.cat(own))
            relevance = self.relevance(mentions)[:, 0]
            materials.append(Material(mentions, relevance, question[b, asked[b]], summary[b]))
        return materials

    def start(self, material: Material, kept: list[int], read: Sequence[Operand]) -> State:
        """From the mentions `kept`, which `read` holds as operands, and the constants."""
        operands = (*read, *map(Operand.constant, CONSTANTS))
        vectors = torch.cat([material.mentions[kept], self.constants])
        vectors = vectors + self.traits(vectors.new_tensor(traits(operands)))
        priors = functional.pad(
            functional.logsigmoid(material.relevance[kept]), (0, len(CONSTANTS))
        )
        return State(operands, vectors, priors, material.summary.tanh())

    def choices(self, state: State, material: Material) -> Choices:
        attention = (
            material.question @ self.attend(state.memory) / len(state.memory) ** 0.5
        ).softmax(0)
        focus = self.focus(torch.cat([state.memory, attention @ material.question]))
        vectors, count = state.vectors, len(state.vectors)
        sides = self.sides(torch.cat([vectors, vectors * focus], -1))
        first, second, left, right = sides.chunk(4, -1)
        related = _RELATION_GAIN * self.relations(vectors.new_tensor(relations(state.operands)))
        joint = (
            (first + focus)[:, None] + second + (left + vectors)[:, None] * (right + vectors) / 4
        )
        joint = functional.gelu(self.joint(functional.gelu(joint + related)))
        overall = self.overall(focus).view(-1, 2)
        prior = (state.priors[:, None] + state.priors) / 2
        pairs = self.on_pair(joint).view(count, count, -1, 2) + overall + prior[..., None, None]
        pairs = pairs.masked_fill(~self._possible(state), NEVER)
        may_stop = torch.tensor([True, not state.pending], device=vectors.device)
        sets = overall.masked_fill(~(self.gathers[:, None] & may_stop), NEVER)
        total = torch.logaddexp(pairs.logsumexp((0, 1, 2, 3)), sets.logsumexp((0, 1)))
        return Choices(pairs - total, sets - total, joint, focus)

    def gates(self, numbers: Tensor, focus: Tensor, step: int) -> Tensor:
        """For each of (M, inner) numbers, the logit of belonging to the set that a step takes."""
        wanted = (focus + self.step[step]).expand_as(numbers)
        gates: Tensor = self.gate(torch.cat([numbers, wanted, numbers * wanted], -1))[:, 0]
        return gates

    def after(
        self, state: State, step: int, used: Sequence[int], joint: Tensor, result: Operand
    ) -> State:
        """`joint` is the vector of what the step took, and `used` its operands' places."""
        vector = self.norm(self.result(joint + self.step[step]))
        vector = vector + self.traits(vector.new_tensor(traits([result])))[0]
        places = torch.tensor(used, dtype=torch.long, device=vector.device)
        taken = state.vectors[places]
        change = self.used(torch.cat([taken, vector.expand_as(taken)], -1))
        return replace(
            state,
            operands=(*state.operands, result),
            vectors=torch.cat([state.vectors.index_add(0, places, change), vector[None]]),
            priors=functional.pad(state.priors, (0, 1)),
            memory=self.remember(vector, state.memory),
            pending=state.pending.difference(used) | {len(state.operands)},
        )

    def _possible(self, state: State) -> Tensor:
        """(N, N, steps, 2)"""
        device, count = state.vectors.device, len(state.operands)
        dated = torch.tensor(
            [int(isinstance(o.value, Moment)) for o in state.operands], device=device
        )
        constant = torch.tensor([not o.picks for o in state.operands], device=device)
        place = torch.arange(count, device=device)
        possible = self.allowed[dated[:, None], dated, (place[:, None] - place).sign() + 1]
        possible[constant[:, None] & constant] = False
        for pending in state.pending:
            possible[..., 1] &= ((place == pending)[:, None] | (place == pending))[..., None]
        if state.pending:
            possible[:, :, : len(SINGLE_LEAVES)] = False
        return possible


def _network(given: int, inner: int, gives: int) -> nn.Module:
    return nn.Sequential(nn.Linear(given, inner), nn.GELU(), nn.Linear(inner, gives))


def _allowed(steps: Sequence[str]) -> Tensor:
    """By whether each operand is a date, their order (before, same, after), step and stop."""
    allowed = torch.zeros(2, 2, 3, len(steps), 2, dtype=torch.bool)
    for index, name in enumerate(steps):
        if name in SINGLE_LEAVES:
            dated = int(LEAVES[name] is Type.DATE)
            allowed[dated, dated, 1, index, 1] = True
        elif not gathers(name):
            operation = OPERATIONS[name]
            first, last = (int(operation.takes[at] is Type.DATE) for at in (0, -1))
            orders = [1] if len(operation.takes) == 1 else [0] if operation.symmetric else [0, 2]
            goes_on = operation.gives in Type.NUMBER | Type.DATE
            allowed[first, last, orders, index] = torch.tensor([goes_on, True])
    return allowed
