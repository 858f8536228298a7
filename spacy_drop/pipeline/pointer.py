"""`subtraction_pointer`: marks the two things that a question compares."""

from spacy.tokens import Doc

from ..extensions import write
from ..nn.pointers import best_pointers, pointer_loss
from ..programs.answers import Options
from ..programs.trees import COMPOSED, parse
from .head import HeadPipe, Loss
from .workspace import Encoding, TrainingBatch, Workspace, needed

Pointed = tuple[Options, float] | None


class SubtractionPointer(HeadPipe[Pointed]):
    def result(self, doc: Doc, work: Workspace, encoding: Encoding) -> Pointed:
        programs = needed(work.choice, "drop_template_classifier", self.name).chances
        offered = COMPOSED in programs and " or " in work.source.problem.asked
        if not offered and not any(parse(name).compares for name in programs):
            return None
        (alignment,) = encoding.batch.alignments
        pieces, chance = best_pointers(self.model.predict((encoding.batch,))[0])
        p1, p2, p3, p4 = (piece + alignment.first_of_question for piece in pieces)
        return (alignment.extent(p1, p2), alignment.extent(p3, p4)), chance

    def annotate(self, doc: Doc, work: Workspace, result: Pointed) -> None:
        if result is None:
            return write(doc, pointers=None)
        (work.options, work.options_chance), problem = result, work.source.problem
        pointers = {
            "offsets": [at for e in map(problem.to_question, result[0]) for at in (e.start, e.end)],
            "entities": [extent.of(problem.text) for extent in result[0]],
            "chance": result[1],
        }
        write(doc, pointers=pointers)

    def loss(self, batch: TrainingBatch) -> Loss:
        scores, backprop = self.model.begin_update((batch.encoded,))
        return pointer_loss(scores, batch.encoded, batch.examples), backprop
