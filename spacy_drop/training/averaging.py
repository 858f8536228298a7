"""Averages a pipeline's weights with those of the pipeline that its training started from."""

from collections.abc import Mapping
from operator import gt
from typing import Any

import torch
from spacy.language import Language
from torch import Tensor, nn
from torch.nn import functional

from ..nn.classifier import Classifier
from ..pipeline.encoder import DropEncoder
from ..pipeline.head import HeadPipe


@torch.no_grad()
def average(later: Language, earlier: Language, share: float) -> None:
    """Move `later` by `share` of the way back to where its training started.

    A part that started at no effect, such as an adapter's extra rank, moves back towards none. The
    outputs for new programs and steps, and a composer that `earlier` lacks, stay as they are.
    """
    for name, component in later.pipeline:
        other: Any = earlier.get_pipe(name) if name in earlier.pipe_names else None
        if isinstance(component, DropEncoder | HeadPipe) and not _grew(component, other):
            raise ValueError(_not_from(name))
        if isinstance(component, DropEncoder):
            own = component.model.network.trained
            _move(own, _widened(other.model.network.trained, own), share, name)
        elif isinstance(component, HeadPipe):
            head, old = component.model.network, other.model.network
            weights = head.overlaid(old) if isinstance(head, Classifier) else old.state_dict()
            _move(head, weights, share, name)


def _grew(later: Any, earlier: Any) -> bool:
    """Whether the weights that both have mean the same. New steps go at the end of the list."""
    if type(later) is not type(earlier):
        return False
    steps = earlier.cfg.get("steps", [])
    same_base = later.cfg.get("fingerprint") == earlier.cfg.get("fingerprint")
    return bool(same_base and later.cfg.get("steps", [])[: len(steps)] == steps)


def _widened(earlier: nn.Module, later: nn.Module) -> dict[str, Tensor]:
    """Its weights, with each adapter's output from the ranks that it lacks at zero."""
    weights, own = earlier.state_dict(), later.state_dict()
    if weights.keys() != own.keys():
        raise ValueError(_not_from("the encoder's layers"))
    return {
        key: functional.pad(weight, (0, max(own[key].shape[1] - weight.shape[1], 0)))
        for key, weight in weights.items()
    }


def _move(network: nn.Module, weights: Mapping[str, Tensor], share: float, name: str) -> None:
    own = network.state_dict()
    for key, weight in weights.items():
        if key not in own or any(map(gt, weight.shape, own[key].shape)):
            raise ValueError(_not_from(name))
        own[key][tuple(map(slice, weight.shape))].lerp_(weight, share)


def _not_from(part: str) -> str:
    return (
        f"The later pipeline was not trained from the earlier one: they differ in {part}. "
        "Give the earlier one first."
    )
