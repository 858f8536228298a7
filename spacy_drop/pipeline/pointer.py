"""`subtraction_pointer`: marks the two things that a question compares."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..mentions import Extent
from ..nn.pointers import best_pointers, pointer_loss
from ..programs.grammar import parse
from ..programs.lessons import Lesson
from .head import HeadPipe
from .source import Source, needed


class SubtractionPointer(HeadPipe):
    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        programs = needed(doc, "template", self.name)["chances"]
        if not any(parse(name).compares for name in programs):
            return {"pointers": None}
        sheet, scores = self.model.predict(([doc], ()))
        layout, case = sheet.layouts[0], source.case
        pieces, chance = best_pointers(scores[0])
        p1, p2, p3, p4 = (piece + layout.first_of_question for piece in pieces)
        pair = (layout.extent(p1, p2), layout.extent(p3, p4))
        pointers = {
            "offsets": [at for e in map(case.to_question, pair) for at in (e.start, e.end)],
            "entities": [extent.of(case.text) for extent in pair],
            "chance": chance,
        }
        return {"pointers": pointers}

    def loss(
        self, docs: Sequence[Doc], lessons: Sequence[Lesson]
    ) -> tuple[Tensor, Callable[[Tensor], None]]:
        (sheet, scores), backprop = self.model.begin_update((docs, ()))
        return pointer_loss(scores, sheet, lessons), backprop


def pointed(doc: Doc, component: str) -> tuple[Extent, Extent] | None:
    """The two things compared, by their offsets in the cleaned question."""
    pointers = needed(doc, "pointers", component)
    return pointers and (Extent(*pointers["offsets"][:2]), Extent(*pointers["offsets"][2:]))


@Language.factory(
    "subtraction_pointer",
    default_config={"model": {"@architectures": "spacy_drop.FourPointers.v1"}},
    assigns=["doc._.pointers"],
)
def make_pointer(nlp: Language, name: str, model: Model[Any, Any]) -> SubtractionPointer:
    return SubtractionPointer(nlp, name, model)
