"""The module network: the leaves of every template, and the composer of other programs."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor, nn

from ..examples import Pick, TrainingExample
from ..mentions import Extent
from ..problems.samples import counterparts, stand_in
from ..programs.composition import is_composable
from ..programs.leaves import mentions_for, value_of
from ..programs.operations import Type
from ..programs.trees import LEAVES
from ..programs.values import Value
from .attention import Additions, Filter, Find, FindMention, Found, Mentions
from .batch import EncodedBatch
from .classifier import Plan
from .composer import Composer
from .composing import Composition
from .labels import MentionBatch
from .relocate import Relocate
from .sets import likeliest_lines, likeliest_sets, set_log_prob
from .spans import best_spans, span_log_prob
from .things import Gated, Things

_AUXILIARY_LOSS = 0.05
_MENTIONS_KEPT = 6
_COMPOSER_WIDTH = 160


class ModuleNetwork(nn.Module):
    def __init__(
        self, width: int, inner: int, additions: Additions, steps: Sequence[str] = ()
    ) -> None:
        """With no `steps`, as in weights of format 1, there is no composer."""
        super().__init__()
        self.find = Find(width, inner)
        self.filter = Filter(inner)
        self.find_num = FindMention(width, inner, additions)
        self.find_date = FindMention(width, inner, additions)
        self.things = Things(width, inner)
        self.relocate = Relocate(width, inner, additions)
        self.composer = Composer(width, min(inner, _COMPOSER_WIDTH), steps) if steps else None

    def forward(self, batch: EncodedBatch, plan: Plan) -> "Leaves":
        return Leaves(self, batch, plan)


class Leaves:
    """The modules' outputs for a batch. Each is computed when first needed, and then shared."""

    def __init__(self, net: ModuleNetwork, batch: EncodedBatch, plan: Plan) -> None:
        self.net, self.batch, self.plan = net, batch, plan
        self._kinds: dict[bool, MentionBatch] = {}
        self._mentions: dict[bool, Mentions] = {}
        self._things: dict[tuple[int, int], Gated] = {}

    @cached_property
    def found(self) -> Found:
        found = self.net.find(self.batch, self.plan)
        filtered: Found = self.net.filter(self.batch, found, self.plan.condition)
        return filtered

    @cached_property
    def compositions(self) -> list[Composition]:
        """One for each problem, or none if there is no composer."""
        if (composer := self.net.composer) is None:
            return []
        materials = composer(self.batch, [self._kind(False), self._kind(True)])
        pairs = zip(materials, self.batch.alignments, strict=True)
        return [Composition(composer, material, own.structure) for material, own in pairs]

    def mentions(self, leaf: str) -> Mentions:
        dates = LEAVES[leaf].member is Type.DATE
        if dates not in self._mentions:
            module = self.net.find_date if dates else self.net.find_num
            self._mentions[dates] = module(self.batch, self.found, self._kind(dates))
        return self._mentions[dates]

    def things(self, b: int, slot: int) -> Gated:
        if (b, slot) not in self._things:
            self._things[b, slot] = self.net.things(self.batch, self.found, b, slot)
        return self._things[b, slot]

    def _kind(self, dates: bool) -> MentionBatch:
        if dates not in self._kinds:
            self._kinds[dates] = MentionBatch.of(self.batch, dates)
        return self._kinds[dates]

    def picks(
        self, b: int, reading: Tensor | None, leaf: str, slot: int, anchor: Extent | None
    ) -> list[tuple[float, Value | None]]:
        """The likeliest picks of a leaf, for the interpreter."""
        problem = self.batch.alignments[b].problem
        picked = self._picked(b, reading, leaf, slot, anchor)
        return [(chance, value_of(leaf, extents, problem)) for chance, extents in picked]

    def picks_by_line(
        self, b: int, reading: Tensor | None, leaf: str, slot: int, anchor: Extent | None
    ) -> list[tuple[float, Value | None]]:
        """As `picks`, but a set of numbers is a whole column or row of a table."""
        if leaf != "numbers":
            return self.picks(b, reading, leaf, slot, anchor)
        structure = self.batch.alignments[b].structure
        mentions = mentions_for(leaf, structure.problem)
        gates = self.mentions(leaf).gates[b, slot, : len(mentions)]
        return [
            (chance, value_of(leaf, [mentions[at] for at in line], structure.problem))
            for chance, line in likeliest_lines(gates, list(map(structure.cell_of, mentions)))
        ]

    def _picked(
        self, b: int, reading: Tensor | None, leaf: str, slot: int, anchor: Extent | None
    ) -> Sequence[tuple[float, Sequence[Extent]]]:
        alignment = self.batch.alignments[b]
        if leaf == "things":
            return self.things(b, slot).likeliest()
        if anchor and not alignment.problem.shows(anchor):
            # A row that was left out has its holder where the rows shown for it have theirs.
            like = stand_in(anchor, alignment.problem)
            return [
                (chance, counterparts(spans, anchor, alignment.problem))
                for chance, spans in self._picked(b, reading, leaf, slot, like)
            ]
        if LEAVES[leaf] is Type.TEXT:
            if leaf == "holder" or reading is None:
                reading = self.net.relocate(self.batch, self.found, b, anchor).bounds
            return [(p, [span] if span else []) for p, span in best_spans(reading, alignment)]
        mentions, scores = mentions_for(leaf, alignment.problem), self.mentions(leaf)
        if LEAVES[leaf].is_list:
            sets = likeliest_sets(scores.gates[b, slot, : len(mentions)])
            return [(chance, [mentions[at] for at in members]) for chance, members in sets]
        best = scores.one[b, slot, : len(mentions) + 1].topk(min(_MENTIONS_KEPT, len(mentions) + 1))
        pairs = zip(best.values.exp().tolist(), best.indices.tolist(), strict=True)
        return [(chance, [mentions[at - 1]] if at else []) for chance, at in pairs]

    def loss(self, reading: Tensor, examples: Sequence[TrainingExample]) -> Tensor:
        """Minus the log probability of the answers, summed over programs and groundings.

        `reading` is the (B, T, 2) output of the span network, which the leaf `span` picks with.
        """
        auxiliary = self.mentions("number").auxiliary + self.mentions("date").auxiliary
        loss = _AUXILIARY_LOSS * auxiliary
        for b, example in enumerate(examples):
            known: dict[tuple[str, int, Pick], Tensor] = {}
            ways = []
            for grounding in example.groundings:
                if grounding.program not in self.plan.names:
                    continue
                score = self.plan.programs[b, self.plan.names[grounding.program]] + grounding.weight
                for slot, key in enumerate(
                    zip(grounding.tree.leaves, grounding.picks, strict=True)
                ):
                    leaf, pick = key
                    if (leaf, slot, pick) not in known:
                        known[leaf, slot, pick] = self._log_prob(b, leaf, slot, pick, reading[b])
                    score = score + known[leaf, slot, pick]
                ways.append(score)
            if ways:
                loss = loss - torch.stack(ways).logsumexp(0)
            # The composer learns from templates' examples too, and so gives a second opinion.
            composable = [g for g in example.groundings if is_composable(g.tree) and not g.declines]
            if composable and self.compositions:
                loss = loss + self.compositions[b].loss(composable)
        return loss

    def _log_prob(self, b: int, leaf: str, slot: int, pick: Pick, reading: Tensor) -> Tensor:
        alignment = self.batch.alignments[b]
        if leaf == "things":
            return self.things(b, slot).log_prob(pick)
        if leaf == "span":
            return span_log_prob(reading, alignment, pick.groups[0] if pick.groups else ())
        if leaf == "holder":
            score = reading.new_zeros(())
            for anchor, places in zip(pick.anchors, pick.groups, strict=True):
                moved = self.net.relocate(self.batch, self.found, b, anchor)
                score = score + span_log_prob(moved.bounds, alignment, places)
                score = score - _AUXILIARY_LOSS * moved.auxiliary
            return score
        mentions, scores = mentions_for(leaf, alignment.problem), self.mentions(leaf)
        if LEAVES[leaf].is_list:
            return set_log_prob(scores.gates[b, slot, : len(mentions)], pick, mentions)
        indices = [mentions.index(one) + 1 for group in pick.groups for one in group]
        return scores.one[b, slot, indices or [0]].logsumexp(0)
