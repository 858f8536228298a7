"""Frozen linear layers in 8-bit integers, forwards and backwards, on oneDNN."""

import platform
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

_WEIGHT_STEPS = 63
"""Seven bits. Without VNNI, two products are summed in 16 bits, and eight could saturate that."""
_INPUT_STEPS, _ZERO = 127, 128
_ROWS_MULTIPLE = 8
"""oneDNN builds and keeps a kernel for each shape."""


def int8_available(device: torch.device) -> bool:
    x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and x86 and hasattr(torch.ops.onednn, "qlinear_pointwise")


def quantised(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Integers, and the scale of each row."""
    scales = weight.abs().amax(1).clamp(min=1e-12) / _WEIGHT_STEPS
    return (weight / scales[:, None]).round().to(torch.int8).contiguous(), scales


class _Matrix:
    """inputs @ weight.T. Each row of inputs has its own scale, so no row affects another."""

    def __init__(self, weight: Tensor) -> None:
        steps, self.scales = quantised(weight)
        self.packed = torch.ops.onednn.qlinear_prepack(steps, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The product, as a matrix and the column to multiply it by."""
        peak = torch.maximum(inputs.amax(1, keepdim=True), -inputs.amin(1, keepdim=True))
        scale = peak.clamp(min=1e-30) / _INPUT_STEPS
        steps = torch.addcmul(torch.tensor(_ZERO + 0.5), inputs, 1 / scale).to(torch.uint8)
        steps = functional.pad(steps, (0, 0, 0, -len(steps) % _ROWS_MULTIPLE))
        weights = (self.packed, self.scales, self.zeros)
        product = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, _ZERO, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product[: len(inputs)], scale


@dataclass(frozen=True)
class Smoothed:
    """The same linear layer, for the input `inputs * gain + shift`.

    A few of a transformer's input columns are far larger than the rest, and would use up the
    eight bits. So each is centred and scaled by what it is in `sample`, and the weights make up
    for that (as in SmoothQuant).
    """

    gain: Tensor
    shift: Tensor
    weight: Tensor
    bias: Tensor

    @classmethod
    def of(cls, weight: Tensor, bias: Tensor, sample: Tensor) -> "Smoothed":
        centre = sample.mean(0)
        peaks = (sample - centre).abs().amax(0)
        spread = (peaks.clamp(min=peaks.median()) / weight.norm(dim=0).clamp(min=1e-6)).sqrt()
        return cls(1 / spread, -centre / spread, weight * spread, bias + weight @ centre)


class Int8Linear:
    def __init__(self, weight: Tensor, bias: Tensor, sample: Tensor) -> None:
        self._weight = weight
        smooth = Smoothed.of(weight, bias, sample)
        self.gain, self.shift, self.bias = smooth.gain, smooth.shift, smooth.bias
        self.forwards = _Matrix(smooth.weight)

    @cached_property
    def backwards(self) -> _Matrix:
        return _Matrix(self._weight.T)

    def __call__(self, inputs: Tensor) -> Any:
        return _Product.apply(inputs, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: Int8Linear) -> Tensor:
        context.layer = layer
        product, scale = layer.forwards(torch.addcmul(layer.shift, inputs, layer.gain))
        return torch.addcmul(layer.bias, product, scale)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        product, scale = context.layer.backwards(gradients[0])
        return product.mul_(scale), None
