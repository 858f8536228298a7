"""What the four trainable components have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer
from torch import Tensor

from ..extensions import write
from ..ml.heads import Head
from ..programs.lessons import Lesson
from .encoder import DropEncoder, lessons_of
from .source import Source
from .storage import Stored, load_weights, save_weights


class HeadPipe(Stored, TrainablePipe):
    model: Head

    def __init__(self, nlp: Language, name: str, model: Model[Any, Any]) -> None:
        super().__init__(nlp.vocab, model, name)

    def results(self, doc: Doc, source: Source) -> dict[str, Any]:
        """What to write on one Doc."""
        raise NotImplementedError

    def loss(
        self, docs: Sequence[Doc], lessons: Sequence[Lesson]
    ) -> tuple[Tensor, Callable[[Tensor], None]]:
        """The loss, summed over the batch, and the model's backward pass."""
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        """Arguments of a new network, which are saved with it."""
        return {}

    @property
    def encoder(self) -> DropEncoder:
        return cast(DropEncoder, self.model.listener.upstream)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # One at a time: the heads are cheap, and padding to a long neighbour is not.
        return cast(Iterator[Doc], super().pipe(stream, batch_size=1))

    def predict(self, docs: Iterable[Doc]) -> list[dict[str, Any]]:
        sources = [(doc, Source.of(doc, self.name)) for doc in docs]
        with torch.no_grad(), self.encoder.model.answering():
            return [self.results(doc, source) if source else {} for doc, source in sources]

    def set_annotations(self, docs: Sequence[Doc], scores: list[dict[str, Any]]) -> None:
        for doc, results in zip(docs, scores, strict=True):
            write(doc, **results)
        self.encoder.release(docs, self.name)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples, losses = list(examples), {} if losses is None else losses
        if not examples:
            return losses
        loss, backprop = self.loss(
            [example.predicted for example in examples], lessons_of(examples)
        )
        if not loss.isfinite():
            raise FloatingPointError(
                f"The loss of {self.name} is {loss.item()}. Lower the learn rate."
            )
        backprop(loss / len(examples))
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + loss.item()
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        base = self.encoder.model.network.base
        self.cfg = {"width": base.config.hidden_size, **self.settings()}
        self.model.build(**self.cfg)
        # Whatever scores the ends of a span starts as the base model's SQuAD head.
        for name, module in self.model.network.named_modules():
            if name.endswith("bounds"):
                module.load_state_dict(base.qa_outputs.state_dict())

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        save_weights(self.model.network, folder)

    def restore(self, folder: Path) -> None:
        self.model.build(**self.cfg)
        load_weights(self.model.network, folder)
