"""The heads as Thinc models: each is one torch network."""

from collections.abc import Callable
from typing import Any

import torch
from thinc.api import Model, PyTorchShim
from thinc.model import empty_init
from torch import Tensor, nn

from .pickling import PickledWhole


class Head(PickledWhole, Model[Any, Any]):
    """Takes the network's arguments, an `EncodedBatch` first. Its backward pass takes a loss."""

    def __init__(self, name: str, make: Callable[..., nn.Module]) -> None:
        super().__init__(name, _forward, init=empty_init)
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
