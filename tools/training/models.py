"""The two nets, and what counts as a mistake for each."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.vision.nets import WIDTH_MAP


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Finder(nn.Module):
    """A picture to maps of card tops, empty places, feet and card width, at half its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2), _layer(32, 32))
        self.middle = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(
            _layer(48, 64, 2), _layer(64, 64), _layer(64, 64), _layer(64, 48, size=1)
        )
        self.up = nn.Sequential(_layer(48, 48), _layer(48, 32, size=1))
        self.head = nn.Sequential(_layer(32, 32), nn.Conv2d(32, 16, 1), nn.PixelShuffle(2))
        nn.init.constant_(self.head[1].bias[: 4 * WIDTH_MAP], -4)  # edges are rare

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        return self.head(fine + _doubled(self.up(middle + _doubled(self.coarse(middle)))))

    @staticmethod
    def loss(maps: Tensor, answers: Tensor) -> Tensor:
        """Focal loss for the spots, so that the easy bare table does not drown them."""
        logits, spots = maps[:, :WIDTH_MAP], answers[:, :WIDTH_MAP]
        entropy = functional.binary_cross_entropy_with_logits(logits, spots, reduction="none")
        missed = (entropy * (logits.sigmoid() - spots).square()).sum()
        mismeasured = ((maps - answers)[:, WIDTH_MAP].abs() * spots.sum(1)).sum()
        return (missed + 0.5 * mismeasured) / (10 * len(maps))


class Namer(nn.Module):
    """A card's strip to scores for 13 ranks, 4 suits, and being a card at all."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(3, 16, 2, 4),
            _layer(16, 32, 2),
            _layer(32, 48),
            _layer(48, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
            _layer(96, 192, size=1),
            nn.AdaptiveMaxPool2d(1),
        )
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(192, 13 + 4 + 1))

    def forward(self, strips: Tensor) -> Tensor:
        return self.head(self.features(strips))

    @staticmethod
    def loss(scores: Tensor, answers: Tensor) -> Tensor:
        is_card = answers >= 0
        cards, named = answers[is_card].long(), scores[is_card]
        ranks = functional.cross_entropy(named[:, :13], cards // 4)
        suits = functional.cross_entropy(named[:, 13:17], cards % 4)
        real = functional.binary_cross_entropy_with_logits(scores[:, 17], is_card.to(torch.float32))
        return ranks + suits + real
