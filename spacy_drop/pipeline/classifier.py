"""`drop_template_classifier`: scores the programs, and finds the words that fill their slots."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import cast

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor, nn

from ..extensions import write
from ..nn.alignment import Alignment
from ..nn.classifier import Classifier, plan_loss
from ..programs.forms import EXPECTED
from ..programs.operations import OPERATIONS
from ..programs.trees import COMPOSED, LEAVES, Program, parse
from .candidates import Choice
from .head import HeadPipe, Loss
from .workspace import Encoding, TrainingBatch, Workspace

_KEPT = 5
_MIN_CHANCE = 0.03
_SHOWN_SHARE = 0.3
"""A slot is shown as the words that have at least this share of its top attention."""
_POINTS = "points(things, things)"
_SPELLED_OUT = "add(product(count(things), 7), product(count(things), 3))"
"""Format 1 had an operation for this program."""


class TemplateClassifier(HeadPipe[Choice]):
    def settings(self) -> dict[str, list[str]]:
        return {"programs": [program.name for program in _plainest_programs()]}

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        programs: Sequence[str] = (),
    ) -> None:
        """`programs` become templates, beside the plainest use of each operation."""
        super().initialize(get_examples, nlp=nlp)
        self.extend({"programs": programs})

    def _weights_of(self, older: nn.Module) -> Mapping[str, Tensor]:
        return cast(Classifier, self.model.network).overlaid(cast(Classifier, older), fresh=True)

    def restore(self, folder: Path, version: int) -> None:
        super().restore(folder, version)
        if version == 1 and _POINTS in self.cfg["programs"]:
            older = cast(Classifier, self.model.network)
            programs = [_SPELLED_OUT if name == _POINTS else name for name in self.cfg["programs"]]
            self._rebuild({**self.cfg, "programs": programs})
            cast(Classifier, self.model.network).score_like(_SPELLED_OUT, older, _POINTS)

    def result(self, doc: Doc, work: Workspace, encoding: Encoding) -> Choice:
        plan, (alignment,) = self.model.predict((encoding.batch,)), encoding.batch.alignments
        names, scores = self.cfg["programs"], plan.programs[0]
        if wanted := EXPECTED.get(work.source.expect or ""):
            barred = torch.tensor([not parse(name).type & wanted for name in names])
            barred[plan.names["unanswerable"]] = False
            scores = scores.masked_fill(barred.to(scores.device), -torch.inf).log_softmax(0)
        chances, indices = (part.tolist() for part in scores.exp().topk(_KEPT))
        condition, unmatched = plan.condition[0].exp(), plan.unmatched[0].sigmoid()
        return Choice(
            chances={
                names[index]: chance
                for index, chance in zip(indices, chances, strict=True)
                if chance >= min(_MIN_CHANCE, chances[0] / 2)
            },
            plan=plan,
            slots=[_words(attention, alignment) for attention in plan.slots[0].exp()],
            condition=_words(condition, alignment) if condition.sum() > 0.5 else None,
            unmatched=_words(unmatched, alignment),
            unmatched_chance=float(unmatched.max()),
        )

    def annotate(self, doc: Doc, work: Workspace, result: Choice) -> None:
        work.choice = result
        template = {
            "name": parse(next(iter(result.chances))).render(),
            "chances": dict(result.chances),
            "slots": result.slots,
            "condition": result.condition,
        }
        write(doc, template=template)

    def loss(self, batch: TrainingBatch) -> Loss:
        plan, backprop = self.model.begin_update((batch.encoded,))
        batch.plan = plan
        return plan_loss(plan, batch.encoded, batch.examples), backprop


def _plainest_programs() -> Iterator[Program]:
    """Each leaf alone, and each operation on the first leaves that fit it."""
    leaves = [leaf for leaf in LEAVES if leaf != "holder"]
    yield from map(Program, (COMPOSED, *leaves))
    for name, operation in OPERATIONS.items():
        fitting = (
            next(one for one in leaves if LEAVES[one] in wanted) for wanted in operation.takes
        )
        if name != "relocate":
            yield Program(name, tuple(map(Program, fitting)))


def _words(attention: Tensor, alignment: Alignment) -> str:
    strong = (attention >= _SHOWN_SHARE * attention.max()).nonzero()[:, 0]
    first, last = (int(strong[at]) + alignment.first_of_question for at in (0, -1))
    problem, extent = alignment.problem, alignment.extent(first, last)
    words = [word for word in problem.words if word.overlaps(extent)]
    return problem.text[words[0].start : words[-1].end] if words else ""
