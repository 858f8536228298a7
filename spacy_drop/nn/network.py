"""The module network: the leaves of every program, for training and for answering."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..mentions import Extent
from ..programs.grammar import parse
from ..programs.lessons import Lesson, MentionPick, Pick
from ..programs.values import Moment, Phrase, Quantity, Several, Value
from .attention import Additions, Filter, Find, FindMention, Found, Mentions
from .programmer import Plan
from .reader import best_spans, span_log_prob
from .relocate import Relocate
from .sets import likeliest_sets, set_log_prob
from .sheet import Sheet
from .things import Gated, Things

_AUXILIARY_LOSS = 0.05
_MENTIONS_KEPT = 6


class ModuleNetwork(nn.Module):
    def __init__(self, width: int, inner: int, additions: Additions) -> None:
        super().__init__()
        self.find = Find(width, inner)
        self.filter = Filter(inner)
        self.find_num = FindMention(width, inner, additions)
        self.find_date = FindMention(width, inner, additions)
        self.things = Things(width, inner)
        self.relocate = Relocate(width, inner, additions)

    def forward(self, sheet: Sheet, slots: Tensor, condition: Tensor) -> "Leaves":
        """The arguments are those of a `Plan`."""
        return Leaves(self, sheet, self.filter(sheet, self.find(sheet, slots), condition))


class Leaves:
    """The modules' outputs for a batch. Each is computed when first needed, and then shared."""

    def __init__(self, net: ModuleNetwork, sheet: Sheet, found: Found) -> None:
        self.net, self.sheet, self.found = net, sheet, found
        self._mentions: dict[bool, Mentions] = {}
        self._things: dict[tuple[int, int], Gated] = {}

    def mentions(self, leaf: str) -> Mentions:
        dated = leaf.startswith("date")
        if dated not in self._mentions:
            module = self.net.find_date if dated else self.net.find_num
            bounds = self.sheet.padded(lambda layout: layout.dates if dated else layout.numbers)
            self._mentions[dated] = module(self.sheet, self.found, bounds)
        return self._mentions[dated]

    def things(self, b: int, slot: int) -> Gated:
        if (b, slot) not in self._things:
            self._things[b, slot] = self.net.things(self.sheet, self.found, b, slot)
        return self._things[b, slot]

    def loss(self, plan: Plan, reading: Tensor, lessons: Sequence[Lesson]) -> Tensor:
        """Minus the log probability of the answers, summed over programs and groundings.

        `reading` is the reader's (B, T, 2) output, which the program `span` answers with.
        """
        loss = _AUXILIARY_LOSS * (
            self.mentions("number").auxiliary + self.mentions("date").auxiliary
        )
        for b, lesson in enumerate(lessons):
            known: dict[tuple[str, int, Pick], Tensor] = {}
            ways = []
            for grounding in lesson.groundings:
                score = plan.programs[b, plan.names.index(grounding.program)] + grounding.weight
                leaves = parse(grounding.program).leaves
                for slot, (leaf, pick) in enumerate(zip(leaves, grounding.picks, strict=True)):
                    if (leaf, slot, pick) not in known:
                        known[leaf, slot, pick] = self._log_prob(b, leaf, slot, pick, reading[b])
                    score = score + known[leaf, slot, pick]
                ways.append(score)
            loss = loss - torch.stack(ways).logsumexp(0)
        return loss

    def _log_prob(self, b: int, leaf: str, slot: int, pick: Pick, reading: Tensor) -> Tensor:
        if isinstance(pick, MentionPick):
            if leaf.endswith("s"):
                return set_log_prob(self._gates(b, leaf, slot), pick)
            return self.mentions(leaf).one[b, slot, pick.chosen[0] + 1 if pick.chosen else 0]
        if leaf == "things":
            return self.things(b, slot).log_prob(pick)
        layout = self.sheet.layouts[b]
        if leaf == "span":
            return span_log_prob(reading, layout, pick.groups[0] if pick.groups else ())
        score = reading.new_zeros(())
        for anchor, places in zip(pick.anchors, pick.groups, strict=True):
            moved = self.net.relocate(self.sheet, self.found, b, anchor)
            score = score + span_log_prob(moved.bounds, layout, places)
            score = score - _AUXILIARY_LOSS * moved.auxiliary
        return score

    def _gates(self, b: int, leaf: str, slot: int) -> Tensor:
        case = self.sheet.layouts[b].case
        return self.mentions(leaf).gates[
            b, slot, : len(case.dates if leaf == "dates" else case.numbers)
        ]

    def picks(
        self, b: int, leaf: str, slot: int, anchor: Extent | None
    ) -> Sequence[tuple[float, Value | None]]:
        """The likeliest picks of a leaf, for the interpreter."""
        layout = self.sheet.layouts[b]
        case = layout.case

        def value(index: int) -> Value:
            if leaf.startswith("date"):
                return Moment.of(case.dates[index], case.text)
            return Quantity.of(case.numbers[index])

        if leaf == "things":
            return [
                (chance, Several(tuple(Phrase.of(span, case.text) for span in spans)))
                for chance, spans in self.things(b, slot).likeliest()
            ]
        if leaf == "holder":
            spans = best_spans(self.net.relocate(self.sheet, self.found, b, anchor).bounds, layout)
            return [(p, Phrase.of(span, case.text) if span else None) for p, span in spans]
        if leaf.endswith("s"):
            sets = likeliest_sets(self._gates(b, leaf, slot))
            return [(chance, Several(tuple(map(value, members)))) for chance, members in sets]
        one = self.mentions(leaf).one[
            b, slot, : len(layout.dates if leaf == "date" else layout.numbers)
        ]
        chances, indices = (part.tolist() for part in one.exp().topk(min(_MENTIONS_KEPT, len(one))))
        return [(p, value(i - 1) if i else None) for p, i in zip(chances, indices, strict=True)]
