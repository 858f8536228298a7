"""Averages a pipeline's weights with those of the pipeline that its training started from."""

import torch
from spacy.language import Language

from ..nn.programmer import Programmer
from ..pipeline.encoder import DropEncoder
from ..pipeline.head import HeadPipe


@torch.no_grad()
def average(later: Language, earlier: Language, share: float) -> None:
    """Move `later` by `share` of the way back. What only it has learnt keeps its weights."""
    for name, component in later.pipeline:
        if not isinstance(component, DropEncoder | HeadPipe):
            continue
        own, other = component.model.network, earlier.get_pipe(name).model.network  # type: ignore[attr-defined]
        if isinstance(component, DropEncoder):
            own, other = component.model.network.trained, other.trained
        weights = own.overlaid(other) if isinstance(own, Programmer) else other.state_dict()
        for key, weight in own.named_parameters():
            if weights[key].shape != weight.shape:
                raise ValueError(f"The two pipelines differ in the size of {name}.")
            weight.lerp_(weights[key], share)
