"""Runs the composer: along a known program for its loss, and by beam search for an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

from ..examples import Grounding, Pick
from ..mentions import Extent
from ..programs.composition import CONSTANTS, MOST_STEPS, OF_TWO, SINGLE_LEAVES, gathers
from ..programs.operations import OPERATIONS
from ..programs.trees import Program
from .composer import Choices, Composer, Material, State
from .operands import Operand
from .sets import likeliest_sets, set_log_prob
from .structure import Structure

_MENTIONS_KEPT = 12
_BEAM, _LEAST_CHANCE = 4, 0.02
_RELEVANCE_LOSS = 0.3
_GROUNDINGS_FOLLOWED = 3

Reference = tuple[int, ...]
"""The places where one operand may be: among the mentions, then the constants, then the results."""


@dataclass(frozen=True)
class _Step:
    name: str
    operands: tuple[Reference, ...] = ()
    members: Pick | None = None


@dataclass(frozen=True, eq=False)
class Composition:
    """The composer's work on one problem."""

    net: Composer
    material: Material
    structure: Structure

    @cached_property
    def _mentions(self) -> list[Extent]:
        return [*self.structure.problem.numbers, *self.structure.problem.dates]

    @cached_property
    def _numbers(self) -> Tensor:
        return self.material.mentions[: len(self.structure.problem.numbers)]

    def _gates(self, choices: Choices, step: int) -> Tensor:
        relevance = self.material.relevance[: len(self._numbers)]
        return self.net.gates(self._numbers, choices.focus, step) + relevance

    def _start(self, needed: Sequence[int] = ()) -> tuple[list[int], State]:
        best = self.material.relevance.argsort(descending=True).tolist()
        kept = sorted([*dict.fromkeys([*needed, *best])][: max(_MENTIONS_KEPT, len(set(needed)))])
        leaves = [SINGLE_LEAVES[at >= len(self._numbers)] for at in kept]
        read = [
            Operand.read(leaf, [self._mentions[at]], self.structure)
            for leaf, at in zip(leaves, kept, strict=True)
        ]
        return kept, self.net.start(self.material, kept, read)

    def _on_pair(self, state: State, choices: Choices, step: int, i: int, j: int) -> State | None:
        name, used = self.net.steps[step], [i] if i == j else [i, j]
        operands = [state.operands[at] for at in used]
        result = operands[0] if name in SINGLE_LEAVES else Operand.result(name, operands)
        return self.net.after(state, step, used, choices.joint[i, j], result) if result else None

    def _on_set(self, state: State, step: int, members: list[int]) -> State | None:
        if not members:
            return None
        numbers = Operand.read("numbers", [self._mentions[at] for at in members], self.structure)
        result = Operand.result(self.net.steps[step], [numbers])
        vector = self._numbers[members].mean(0)
        return self.net.after(state, step, [], vector, result) if result else None

    def likeliest(self) -> list[tuple[float, Grounding]]:
        finished: list[tuple[float, Grounding]] = []
        beam = [(1.0, self._start()[1])] if self._mentions else []
        for _ in range(MOST_STEPS):
            ways = [way for chance, state in beam for way in self._expanded(chance, state)]
            finished += [(p, state.operands[-1].grounding) for p, state, last in ways if last]
            beam = sorted(((p, s) for p, s, last in ways if not last), key=lambda way: -way[0])
            beam = beam[:_BEAM]
        return finished

    def _expanded(self, chance: float, state: State) -> Iterator[tuple[float, State, bool]]:
        choices = self.net.choices(state, self.material)
        flat = torch.cat([choices.pairs.flatten(), choices.sets.flatten()]).topk(_BEAM + 1)
        chances = (chance * flat.values.exp()).tolist()
        for rank, (p, index) in enumerate(zip(chances, flat.indices.tolist(), strict=True)):
            if rank and p < _LEAST_CHANCE:
                return
            index, last = divmod(index, 2)
            pair, step = divmod(index, len(self.net.steps))
            i, j = divmod(pair, len(state.operands))
            if i < len(state.operands):
                following = [(p, self._on_pair(state, choices, step, i, j))]
            else:
                sets = sorted(likeliest_sets(self._gates(choices, step)), reverse=True)[:2]
                following = [(p * q, self._on_set(state, step, members)) for q, members in sets]
            yield from ((q, new, bool(last)) for q, new in following if new)

    def loss(self, groundings: Sequence[Grounding]) -> Tensor:
        """Minus the log probability of any of these composable groundings."""
        ways: dict[tuple[_Step, ...], float] = {}
        for grounding in groundings:
            if len(ways) < _GROUNDINGS_FOLLOWED and (steps := self._steps(grounding)):
                ways.setdefault(steps, grounding.weight)
        count, relevance = len(self._mentions), self.material.relevance
        read = [at for way in ways for step in way for places in step.operands for at in places]
        kept, start = self._start([at for at in read if at < count])
        places = {at: place for place, at in enumerate(kept)}
        places |= {count + n: len(kept) + n for n in range(len(CONSTANTS) + MOST_STEPS * 2)}
        first = self.net.choices(start, self.material)
        scores = [self._followed(way, start, first, places) + w for way, w in ways.items()]
        if not scores:
            return relevance.new_zeros(())
        used = {extent for grounding in groundings[:1] for extent in grounding.evidence()}
        maybe = {extent for grounding in groundings for extent in grounding.evidence()} - used
        targets, known = relevance.new_tensor(
            [(m in used, m not in maybe) for m in self._mentions]
        ).T
        selection = functional.binary_cross_entropy_with_logits(
            relevance, targets, known, reduction="sum"
        )
        return _RELEVANCE_LOSS * selection - torch.stack(scores).logsumexp(0)

    def _followed(
        self, steps: Sequence[_Step], start: State, choices: Choices, places: dict[int, int]
    ) -> Tensor:
        score, state = start.memory.new_zeros(()), start
        for number, own in enumerate(steps, 1):
            step, last = self.net.steps.index(own.name), int(number == len(steps))
            if own.members:
                mentions = self._mentions[: len(self._numbers)]
                members = set_log_prob(self._gates(choices, step), own.members, mentions)
                score = score + choices.sets[step, last] + members
                chosen = [mentions.index(member) for member in own.members.chosen]
                following = None if last else self._on_set(state, step, chosen)
            else:
                pairs = _pairs(own, places)
                firsts, seconds = map(list, zip(*pairs, strict=True))
                score = score + choices.pairs[firsts, seconds, step, last].logsumexp(0)
                following = None if last else self._on_pair(state, choices, step, *pairs[0])
            if following is None:
                break
            state, choices = following, self.net.choices(following, self.material)
        return score

    def _steps(self, grounding: Grounding) -> tuple[_Step, ...]:
        """None of them, if a set's members are not known or a step takes one operand twice."""
        steps: list[_Step] = []
        picks, index = iter(grounding.picks), {m: at for at, m in enumerate(self._mentions)}

        def made(step: _Step) -> Reference:
            if step.name in OPERATIONS and OPERATIONS[step.name].symmetric:
                step = _Step(step.name, tuple(sorted(step.operands)))
            if step not in steps:
                steps.append(step)
            return (len(index) + len(CONSTANTS) + steps.index(step),)

        def reference(node: Program) -> Reference:
            if node.is_constant:
                return (len(index) + CONSTANTS.index(int(node.operation)),)
            if node.operation in SINGLE_LEAVES:
                return tuple(index[mention] for mention in next(picks).groups[0])
            if not gathers(node.operation):
                return made(_Step(node.operation, tuple(map(reference, node.arguments))))
            pick = next(picks)
            if node.operation in OF_TWO and len(pick.groups) == 2:
                pair = tuple(tuple(index[mention] for mention in group) for group in pick.groups)
                return made(_Step(OF_TWO[node.operation], pair))
            return made(_Step(node.operation, members=pick))

        if any(pick.drawn or not pick.groups for pick in grounding.picks):
            return ()
        whole = reference(grounding.tree)
        steps = steps or [_Step(grounding.program, (whole,))]
        twice = any(
            len(s.operands) == 2 and len({*s.operands[0], *s.operands[1]}) < 2 for s in steps
        )
        known = all(step.name in self.net.steps for step in steps)
        return tuple(steps) if known and not twice and len(steps) <= MOST_STEPS else ()


def _pairs(step: _Step, places: dict[int, int]) -> list[tuple[int, int]]:
    first, second = ([places[at] for at in step.operands[side]] for side in (0, -1))
    if len(step.operands) == 1:
        return [(at, at) for at in first]
    pairs = [(i, j) for i in first for j in second if i != j]
    if OPERATIONS[step.name].symmetric:
        return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))
    return pairs
