"""The optimiser and its schedule."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, get_array_module, xp2torch

_MOMENTUM = 0.9
_MUON_RATE = 1.25
"""Makes its steps about as large as Adam's here, so that both can share a learn rate."""
_DECAY = 0.1
"""Pulls the adapters back towards the base model, whose plain reading they otherwise erode."""
_VECTOR_SCALE = 5.0
"""Biases and gains move one logit each, where a matrix moves it through every input at once."""
_EPSILON, _WORDING_EPSILON = 1e-8, 3e-3
"""Adam makes the least gradient a full step. Every word would so vote against every rare program,
until a long question's logits were tens apart. The second is about a real error's gradient."""


class AdapterOptimizer(Optimizer):
    """Muon for the low-rank adapters, and Adam for the rest.

    Muon steps along the momentum with its singular values made equal. For a matrix with so few
    rows that costs next to nothing.
    """

    def __init__(self, learn_rate: Any, muon: bool, wording_decay: float) -> None:
        super().__init__(learn_rate, beta2=0.99, L2=0.0, grad_clip=1.0, use_averages=False)
        self.muon, self.wording_decay = muon, wording_decay

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> Any:
        is_wording = key[1] == "wording"
        self.eps = _WORDING_EPSILON if is_wording else _EPSILON
        if is_wording:
            weights *= 1 - lr_scale * self.learn_rate * self.wording_decay
        if not self.muon or ".adapters." not in key[1]:
            scale = _VECTOR_SCALE if weights.ndim == 1 else 1.0
            return super().__call__(key, weights, gradient, lr_scale=lr_scale * scale)
        momentum = self.mom1.setdefault(key, get_array_module(weights).zeros_like(weights))
        # These tensors share their memory with Thinc's arrays.
        matrix, clipped = xp2torch(weights), xp2torch(gradient)
        matrix.grad = clipped / (clipped.norm() / self.grad_clip).clamp(min=1)
        rate = lr_scale * self.learn_rate * _MUON_RATE
        muon = torch.optim.Muon([matrix], rate, _DECAY, _MOMENTUM, adjust_lr_fn="match_rms_adamw")
        muon.state[matrix]["momentum_buffer"] = xp2torch(momentum)
        muon.step()
        return weights, gradient


@registry.optimizers("spacy_drop.AdapterOptimizer.v1")
def make_optimizer(
    learn_rate: float | Iterable[float], muon: bool = True, wording_decay: float = 0.0
) -> Optimizer:
    """`wording_decay` is the weight decay of the votes that a question's words give to programs."""
    return AdapterOptimizer(learn_rate, muon, wording_decay)


@registry.schedules("spacy_drop.Trapezoid.v1")
def trapezoid(
    rate: float, warmup: int, cooldown: int, total: int, stage: int = 0, decay: float = 1.0
) -> Iterator[float]:
    """Up, level, then down to nothing, in each `stage` of steps, or else once.

    Every stage so ends in weights fit for use. Its level is `decay` times the one before.
    """
    for step in count():
        done, within = divmod(step, stage) if stage else (0, step)
        left = min(total - step, stage - within if stage else total)
        share = min((within + 1) / max(warmup, 1), 1.0, left / max(cooldown, 1))
        yield rate * decay**done * max(share, 0.0)
