"""`span_qa`: marks the span that answers the question, and reads the subquestions."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from ..decomposition.subanswers import Spans
from ..extensions import record, write
from ..mentions import Extent
from ..ml.encoder import PairEncoder
from ..ml.heads import Head
from ..ml.squad_reader import HuggingFaceReader
from ..ml.threads import allowed, torch_on
from ..nn.spans import best_spans, span_log_prob
from .head import HeadPipe, Loss
from .source import Source
from .subanswers import Subanswers
from .workspace import Encoding, TrainingBatch, Workspace

Reader = Callable[[str, str], Sequence[tuple[float, tuple[int, int] | None]]]
"""From a question and a passage to spans, by character, with their chances. None is no answer."""
_SHORT_PASSAGE = 400
"""In characters. Below it a pass costs little, so subquestions are read for the user to see."""
_READING, _SURE = 0.3, 0.8
"""The base model is asked if `span` is that likely a program, and the best span no likelier."""
_READER = "reader"


class SpanQA(HeadPipe[tuple[Tensor, Subanswers]]):
    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model[Any, Any],
        reader: Reader | None,
        always: bool,
        base_weight: float,
    ) -> None:
        super().__init__(nlp, name, model)
        self.reader, self.always, self.base_weight = reader, always, base_weight

    def result(self, doc: Doc, work: Workspace, encoding: Encoding) -> tuple[Tensor, Subanswers]:
        source, decomposition = work.source, work.decomposition
        if self.reader:
            read = partial(_read_by, self.reader, source)
        else:
            read = partial(_read, encoding.model, self.model, source)
        short = source.problem.passage.end < _SHORT_PASSAGE
        wanted = self.always or short or decomposition is None or decomposition.overrides
        questions = record(doc).get("subquestions", ())
        subanswers = Subanswers(questions, decomposition, read, source, work.options, wanted)
        return self._bounds(work, encoding), subanswers

    def annotate(self, doc: Doc, work: Workspace, result: tuple[Tensor, Subanswers]) -> None:
        work.reading, work.subanswers = result
        write(doc, subanswers=result[1].to_data() if result[1].wanted else [])

    def _bounds(self, work: Workspace, encoding: Encoding) -> Tensor:
        """Training on other tasks blurs plain reading, so in doubt the base model has a say."""
        batch = encoding.batch
        bounds: Tensor = self.model.predict((batch,))[0]
        reading = work.choice.chances.get("span", 0.0) if work.choice else 0.0
        if not self.base_weight or reading < _READING:
            return bounds
        if best_spans(bounds, batch.alignments[0])[0][0] > _SURE:
            return bounds
        base = encoding.model.read_plainly(work.source.problem) + batch.span_bounds[0]
        # Only on which span it is. The base model finds none wherever the wording differs much.
        spans = bounds[1:].lerp(base[1:].log_softmax(0), self.base_weight).log_softmax(0)
        return torch.cat([bounds[:1], spans + bounds[1:].logsumexp(0)])

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        super().save(folder, exclude)
        if isinstance(self.reader, HuggingFaceReader) and "base" not in exclude:
            self.reader.save(folder / _READER)
            (folder / _READER / "name").write_text(self.reader.name, encoding="utf8")

    def restore(self, folder: Path, version: int) -> None:
        super().restore(folder, version)
        if isinstance(self.reader, HuggingFaceReader):
            # The config may name another model than the one that was saved.
            label = folder / _READER / "name"
            saved = label.is_file() and label.read_text(encoding="utf8") == self.reader.name
            self.reader.load(folder / _READER if saved else None)

    def loss(self, batch: TrainingBatch) -> Loss:
        bounds, backprop = self.model.begin_update((batch.encoded,))
        batch.reading, loss = bounds, bounds.new_zeros(())
        for own, alignment, example in zip(
            bounds, batch.encoded.alignments, batch.examples, strict=True
        ):
            # Where `span` is the only program, the module network's loss covers this one.
            if example.reading and any(g.program != "span" for g in example.groundings):
                loss = loss - 0.5 * span_log_prob(own, alignment, example.reading)
        return loss, backprop


def _read(encoder: PairEncoder, head: Head, source: Source, question: str) -> Spans:
    with torch.no_grad(), encoder.answering():
        (encoded,) = encoder.read([source.shortlister(question)])
        spans = best_spans(head.predict((encoded.as_batch(),))[0], encoded.alignment)
    return _in_passage(spans, source)


def _read_by(reader: Reader, source: Source, question: str) -> Spans:
    with torch_on(allowed()):
        found = reader(question, source.problem.document.text)
    return _in_passage(
        [(float(p), Extent(*map(int, at)) if at else None) for p, at in found], source
    )


def _in_passage(spans: Spans, source: Source) -> Spans:
    """The passage's offsets are the same whatever the question."""
    return [
        (p, span if span and span.start < span.end and source.problem.passage.holds(span) else None)
        for p, span in sorted(spans, key=lambda pick: -pick[0])
    ] or [(1.0, None)]
