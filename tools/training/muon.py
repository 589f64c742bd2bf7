"""The Muon optimiser for convolutions. PyTorch's own takes only matrices, in slow half floats."""

from __future__ import annotations

import math

import torch
from torch import Tensor

MOMENTUM = 0.95
QUINTIC = (3.4445, -4.7750, 2.0315)  # Keller Jordan's: five rounds bring singular values near 1
ADAM_SIZE = 0.2  # the root mean square of Adam's steps, so that one rate serves both


class Muon:
    """Steps along the momentum with all its directions made equally long."""

    def __init__(self, weights: list[Tensor], decay: float) -> None:
        self.weights, self.decay = weights, decay
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for weight, momentum in zip(self.weights, self.momenta, strict=True):
                momentum.mul_(MOMENTUM).add_(weight.grad)
                ahead = (weight.grad + MOMENTUM * momentum).flatten(1)
                step = _orthogonal(ahead) * ADAM_SIZE * math.sqrt(max(ahead.shape))
                weight.mul_(1 - rate * self.decay).sub_(rate * step.view(weight.shape))


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = QUINTIC[0] * matrix + (QUINTIC[1] * square + QUINTIC[2] * square @ square) @ matrix
    return matrix
