"""The gradient of some examples, as one vector that can pass between processes."""

from collections.abc import Iterator, Sequence
from typing import cast

import torch
from spacy.language import Language
from spacy.training import Example
from torch import Tensor

from ..pipeline.encoder import GOLD, DropEncoder
from ..problems.shortlist import WHOLE

Losses = dict[str, float]
"""Each component's, summed over the examples."""
_AT_ONCE = {"cpu": 4000, "cuda": 12_000}
"""Characters of examples of like length. More would outgrow the processor's cache."""


def learn(nlp: Language, examples: Sequence[Example], frozen: Sequence[str]) -> Losses:
    """Add the examples' gradients to those of the weights."""
    encoder = cast(DropEncoder, nlp.get_pipe("drop_encoder"))
    losses: Losses = {}
    for part in _parts(examples, _AT_ONCE[encoder.model.network.hint_offsets.device.type]):
        nlp.update(part, sgd=False, exclude=frozen, losses=losses)  # type: ignore[arg-type]
        encoder.backward()
    return losses


def cost(example: Example) -> int:
    """About how many characters of it the encoder will read."""
    data, budget, _ = example.reference.user_data[GOLD]
    return len(data["question"]) + min(len(data["passage"]), budget or WHOLE)


def _parts(examples: Sequence[Example], characters: int) -> Iterator[Sequence[Example]]:
    """In falling order of cost, so that the first of a part decides its padding."""
    examples = sorted(examples, key=cost, reverse=True)
    while examples:
        size = max(characters // cost(examples[0]), 1)
        yield examples[:size]
        examples = examples[size:]


class Weights:
    """All that a pipeline trains, laid end to end."""

    def __init__(self, nlp: Language) -> None:
        models = [pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model")]
        networks = [model.network for model in models if hasattr(model, "network")]
        self.own: list[Tensor] = [
            weight for net in networks for weight in net.parameters() if weight.requires_grad
        ]
        self.sizes = [weight.numel() for weight in self.own]

    @torch.no_grad()
    def write(self, vector: Tensor) -> None:
        for weight, part in self._beside(vector):
            part.copy_(weight)

    @torch.no_grad()
    def read(self, vector: Tensor) -> None:
        for weight, part in self._beside(vector):
            weight.copy_(part)

    def move_gradient(self, vector: Tensor) -> None:
        """Leaves the weights with none."""
        for weight, part in self._beside(vector):
            if weight.grad is None:
                part.zero_()
            else:
                part.copy_(weight.grad)
            weight.grad = None

    def set_gradient(self, vector: Tensor) -> None:
        for weight, part in self._beside(vector):
            weight.grad = part.to(weight.device)

    def _beside(self, vector: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        for weight, part in zip(self.own, vector.split(self.sizes), strict=True):
            yield weight, part.view_as(weight)
