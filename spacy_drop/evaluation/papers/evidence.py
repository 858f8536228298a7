"""What our system shows for each module of Subramanian et al. 2020, and how well that agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import cast

import torch
from spacy.language import Language

from ...mentions import Extent
from ...pipeline.numeric import NumericModules
from .deciding import Worked

FILTER = "after-filter-events"
_NUMBERS, _DATES = ("number", "numbers"), ("date", "dates")
_EVENTS = (*_NUMBERS, *_DATES, "things")
STEPS = {
    "find-events": _EVENTS,
    FILTER: _EVENTS,
    "find-one-event": _DATES,
    "find-two-events": (*_NUMBERS, *_DATES),
    "find-nums": _NUMBERS,
    "ground-two-nums": _NUMBERS,
    "ground-two-dates": _DATES,
    "after-max-event": ("max",),
    "after-min-event": ("min",),
    "relocate": ("holder", "span"),
}
"""Their modules, and the operations of ours whose evidence stands for each."""
_BY_SENTENCE = ("find-one-event", "find-two-events")
"""These mark an event's words, and our steps show only its date or number."""
_OPEN = 0.5


@dataclass(frozen=True)
class Agreement:
    has_step: bool
    precision: float
    recall: float

    @classmethod
    def of(cls, found: Sequence[Extent] | None, wanted: Sequence[Extent]) -> "Agreement":
        """`found` is None if the program lacks the step, which is a miss."""
        if found is None:
            return cls(False, 0.0, 0.0)
        if not found or not wanted:
            return cls(True, float(not found and not wanted), float(not found and not wanted))
        return cls(True, _share(found, wanted), _share(wanted, found))

    @property
    def exact(self) -> bool:
        return self.precision == self.recall == 1


def shown(one: Worked, module: str) -> list[Extent] | None:
    """The evidence of the steps that stand for `module`, if the program has any."""
    reasoning, source = one.reasoning, one.work and one.work.source
    steps = [step for step in reasoning.steps if step.operation in STEPS[module]]
    if not source or not steps or (module == FILTER and not _filters(one)):
        return None
    found = [Extent(item.start, item.end) for step in steps for item in step.evidence]
    if module not in _BY_SENTENCE:
        return list(dict.fromkeys(found))
    sentences = (source.evidence(sentence) for sentence in source.problem.sentences)
    extents = (Extent(sentence.start, sentence.end) for sentence in sentences if sentence)
    return [sentence for sentence in extents if any(map(sentence.overlaps, found))]


def kept_by_filter(nlp: Language, one: Worked, events: Sequence[Extent]) -> list[Extent] | None:
    """Those of `events` on whose words the gate of `filter` is open, on average."""
    work = one.work
    if not (work and work.encoding and work.choice and _filters(one)):
        return None
    # The gate is in no record, so the modules are run again.
    model = cast(NumericModules, nlp.get_pipe("nmn_numeric")).model
    batch = work.encoding.batch
    with torch.no_grad():
        gates = model.predict((batch, work.choice.plan)).found.kept[0].exp().tolist()
    (alignment,) = batch.alignments
    pieces = [
        (Extent(piece.start, piece.end), gates[i])
        for i in range(1, alignment.first_of_question)
        if (piece := work.source.evidence(alignment.extent(i, i)))
    ]
    return [
        event
        for event in events
        if fmean([gate for piece, gate in pieces if piece.overlaps(event)] or [0.0]) > _OPEN
    ]


def _filters(one: Worked) -> bool:
    return 'filter("' in (one.reasoning.program or "")


def _share(these: Sequence[Extent], others: Sequence[Extent]) -> float:
    return fmean(any(map(span.overlaps, others)) for span in these)
