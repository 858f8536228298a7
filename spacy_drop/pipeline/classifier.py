"""`drop_template_classifier`: scores the programs, and finds the words that fill their slots."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..nn.layout import Layout
from ..nn.programmer import Programmer, plan_loss
from ..programs.grammar import all_programs, parse
from ..programs.lessons import Lesson
from .head import HeadPipe
from .source import Source

_KEPT = 4
_MIN_CHANCE = 0.03
_SHOWN_SHARE = 0.3
"""A slot is shown as the words that have at least this share of its top attention."""


class TemplateClassifier(HeadPipe):
    def settings(self) -> dict[str, Any]:
        return {"programs": list(all_programs())}

    def add_new_programs(self) -> None:
        """Before training on: lessons may use programs that the grammar has gained since."""
        known, older = self.cfg["programs"], self.model.network
        if new := [name for name in all_programs() if name not in known]:
            self.cfg["programs"] = [*known, *new]
            self.model.build(**self.cfg)
            cast(Programmer, self.model.network).inherit(cast(Programmer, older))

    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        sheet, plan = self.model.predict(([doc], ()))
        chances, indices = (part.tolist() for part in plan.programs[0].exp().topk(_KEPT))
        kept = {
            plan.names[index]: chance
            for index, chance in zip(indices, chances, strict=True)
            if chance >= min(_MIN_CHANCE, chances[0])
        }
        condition = plan.condition[0].exp()
        template = {
            "name": parse(plan.names[indices[0]]).render(),
            "chances": kept,
            "slots": [_words(attention, sheet.layouts[0]) for attention in plan.slots[0].exp()],
            "condition": _words(condition, sheet.layouts[0]) if condition.sum() > 0.5 else None,
            "attention": [*plan.slots[0].tolist(), plan.condition[0].tolist()],
        }
        return {"template": template}

    def loss(
        self, docs: Sequence[Doc], lessons: Sequence[Lesson]
    ) -> tuple[Tensor, Callable[[Tensor], None]]:
        (sheet, plan), backprop = self.model.begin_update((docs, ()))
        sheet.shared["plan"] = plan
        return plan_loss(plan, sheet, lessons), backprop


def _words(attention: Tensor, layout: Layout) -> str:
    strong = (attention >= _SHOWN_SHARE * attention.max()).nonzero()[
        :, 0
    ] + layout.first_of_question
    extent = layout.extent(int(strong[0]), int(strong[-1]))
    words = [word for word in layout.case.words if word.overlaps(extent)]
    return layout.case.text[words[0].start : words[-1].end] if words else ""


@Language.factory(
    "drop_template_classifier",
    default_config={"model": {"@architectures": "spacy_drop.TemplateClassifier.v1"}},
    assigns=["doc._.template"],
)
def make_template_classifier(
    nlp: Language, name: str, model: Model[Any, Any]
) -> TemplateClassifier:
    return TemplateClassifier(nlp, name, model)
