"""The heads as Thinc models: each is one torch network."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import torch
from spacy.util import registry
from thinc.api import Model, PyTorchShim
from torch import Tensor, nn

from ..nn.attention import Additions
from ..nn.classifier import Classifier
from ..nn.modules import ModuleNetwork
from ..nn.pointers import Pointers
from ..nn.spans import SpanBounds


class Head(Model[Any, Any]):
    """Takes the network's arguments, an `EncodedBatch` first. Its backward pass takes a loss."""

    def __init__(self, name: str, make: Callable[..., nn.Module]) -> None:
        super().__init__(name, _forward)
        self._make = make

    def build(self, width: int, **settings: Any) -> None:
        self.shims[:] = [PyTorchShim(self._make(width, **settings))]

    @property
    def network(self) -> nn.Module:
        if not self.shims:
            raise ValueError(
                f"The {self.name} model has no weights. Use spacy_drop.add_to(nlp) for the trained "
                "components, or call nlp.initialize() to train new ones."
            )
        network: nn.Module = self.shims[0]._model
        return network


def _forward(
    model: Head, arguments: tuple[Any, ...], is_train: bool
) -> tuple[Any, Callable[[Tensor], None]]:
    # Not through the shim, which walks the network twice to set a mode that nothing here reads.
    with torch.set_grad_enabled(is_train):
        output = model.network(*arguments)

    def backprop(loss: Tensor) -> None:
        # The graph is kept, since the module network's loss runs through the classifier's too.
        if loss.requires_grad:
            loss.backward(retain_graph=True)

    return output, backprop


@registry.architectures("spacy_drop.TemplateClassifier.v1")
def build_template_classifier(inner: int = 256) -> Model[Any, Any]:
    return Head("template_classifier", partial(Classifier, inner=inner))


@registry.architectures("spacy_drop.FourPointers.v1")
def build_four_pointers() -> Model[Any, Any]:
    return Head("four_pointers", Pointers)


@registry.architectures("spacy_drop.SpanReader.v1")
def build_span_reader() -> Model[Any, Any]:
    return Head("span_reader", SpanBounds)


@registry.architectures("spacy_drop.ModuleNetwork.v1")
def build_module_network(
    inner: int = 256,
    question_aware: bool = True,
    passage_weight: float = 0.5,
    positional_constraint: bool = True,
    auxiliary_loss: Literal["sentence", "window"] = "sentence",
) -> Model[Any, Any]:
    """`passage_weight` is λ of equation 7, and counts only if `question_aware`."""
    question_weight = 1 - passage_weight if question_aware else 0.0
    additions = Additions(question_weight, positional_constraint, auxiliary_loss)
    return Head("module_network", partial(ModuleNetwork, inner=inner, additions=additions))
