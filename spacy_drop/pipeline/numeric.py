"""`nmn_numeric`: runs the likely programs as neural modules, and computes their results exactly."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..programs.forms import formed
from ..programs.grammar import parse
from ..programs.interpreter import run
from ..programs.lessons import Lesson
from .candidates import Candidate, candidates, quoted
from .head import HeadPipe
from .pointer import pointed
from .source import Source, needed


class NumericModules(HeadPipe):
    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        template, case = needed(doc, "template", self.name), source.case
        pair = pointed(doc, self.name)
        options = pair and (case.from_question(pair[0]), case.from_question(pair[1]))
        device = next(self.model.network.parameters()).device
        attention = torch.tensor([template["attention"]], device=device)
        _, leaves = self.model.predict(([doc], (attention[:, :-1], attention[:, -1])))
        slots = [quoted(words) for words in template["slots"]]
        condition = template["condition"] and quoted(template["condition"])
        found: list[Candidate] = []
        for name in template["chances"]:
            if name != "span":  # which is the reader's
                program = parse(name)
                outcomes = formed(run(program, partial(leaves.picks, 0), case, options), case)
                found += candidates(outcomes, name, program.render(slots, condition), source)
        return {"program": {"candidates": found}}

    def loss(
        self, docs: Sequence[Doc], lessons: Sequence[Lesson]
    ) -> tuple[Tensor, Callable[[Tensor], None]]:
        shared = self.encoder.sheet(docs, True).shared
        if not {"plan", "reading"} <= set(shared):
            raise ValueError(
                f"{self.name} learns together with drop_template_classifier and span_qa. "
                "Put them before it, and freeze all three or none."
            )
        plan = shared["plan"]
        (_, leaves), backprop = self.model.begin_update((docs, (plan.slots, plan.condition)))
        return leaves.loss(plan, shared["reading"], lessons), backprop


@Language.factory(
    "nmn_numeric",
    default_config={"model": {"@architectures": "spacy_drop.ModuleNetwork.v1"}},
    assigns=["doc._.program"],
)
def make_numeric_modules(nlp: Language, name: str, model: Model[Any, Any]) -> NumericModules:
    return NumericModules(nlp, name, model)
