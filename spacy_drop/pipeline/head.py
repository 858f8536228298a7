"""What the four trainable components after the encoder have in common."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer
from torch import Tensor, nn

from ..ml.heads import Head
from .encoder import DropEncoder
from .storage import Stored, inherit, load_weights, save_weights
from .workspace import Encoding, TrainingBatch, Workspace, needed, training_batch_of, workspace_of

Result = TypeVar("Result")
Loss = tuple[Tensor, Callable[[Tensor], None]]
"""Summed over the batch, with the model's backward pass."""


class HeadPipe(Stored, TrainablePipe, Generic[Result]):
    model: Head

    def __init__(self, nlp: Language, name: str, model: Model[Any, Any]) -> None:
        super().__init__(nlp.vocab, model, name)

    def result(self, doc: Doc, work: Workspace, encoding: Encoding) -> Result:
        raise NotImplementedError

    def annotate(self, doc: Doc, work: Workspace, result: Result) -> None:
        """Put the result in the workspace, and what is plain of it on the Doc."""
        raise NotImplementedError

    def loss(self, batch: TrainingBatch) -> Loss:
        raise NotImplementedError

    def settings(self) -> dict[str, list[str]]:
        """The names that a new network has outputs for. They are saved with it."""
        return {}

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # One at a time: the heads are cheap, and padding to a long neighbour is not.
        return cast(Iterator[Doc], super().pipe(stream, batch_size=1))

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Workspace, Result] | None]:
        return [self._predicted(doc) for doc in docs]

    def _predicted(self, doc: Doc) -> tuple[Workspace, Result] | None:
        if not (work := workspace_of(doc, self.name)):
            return None
        encoding = needed(work.encoding, "drop_encoder", self.name)
        with torch.no_grad(), encoding.model.answering():
            return work, self.result(doc, work, encoding)

    def set_annotations(
        self, docs: Sequence[Doc], scores: list[tuple[Workspace, Result] | None]
    ) -> None:
        for doc, scored in zip(docs, scores, strict=True):
            if scored:
                self.annotate(doc, *scored)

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
        loss, backprop = self.loss(training_batch_of(examples[0].predicted, self.name))
        if not loss.isfinite():
            raise FloatingPointError(
                f"The loss of {self.name} is {loss.item()}. Lower the learn rate."
            )
        backprop(loss)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + loss.item()
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Weights that are there already are kept."""
        if self.model.shims:
            return
        encoders = [
            own for _, own in (nlp.components if nlp else ()) if isinstance(own, DropEncoder)
        ]
        base = needed(next(iter(encoders), None), "drop_encoder", self.name).model.network.base
        self.cfg = {"width": base.config.hidden_size, **self.settings()}
        self.model.build(**self.cfg)
        # Whatever scores the ends of a span starts as the base model's SQuAD head.
        for name, module in self.model.network.named_modules():
            if name.endswith("bounds"):
                module.load_state_dict(base.qa_outputs.state_dict())

    def extend(self, settings: Mapping[str, Sequence[str]]) -> None:
        """Gain outputs for the names that it lacks, and keep all that it has learned."""
        names = {
            key: [*dict.fromkeys([*self.cfg.get(key, ()), *own])] for key, own in settings.items()
        }
        self._rebuild({**self.cfg, **names})

    def _rebuild(self, cfg: dict[str, Any]) -> None:
        if cfg != self.cfg:
            older, self.cfg = self.model.network, cfg
            self.model.build(**cfg)
            inherit(self.model.network, self._weights_of(older))

    def _weights_of(self, older: nn.Module) -> Mapping[str, Tensor]:
        return older.state_dict()

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        save_weights(self.model.network, folder, exclude)

    def restore(self, folder: Path, version: int) -> None:
        self.model.build(**self.cfg)
        load_weights(self.model.network, folder, version)
