"""The two nets, and what counts as a mistake for each."""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from assistant.vision import nets

RELU_GAIN = math.sqrt(2 / (1 - 1 / math.pi))  # undoes what a ReLU does to a signal's spread


class _Standardised(nn.Module):
    """Gives each filter a mean of 0 and a length that is learned apart from its shape.

    That does batch normalisation's job (Brock, De and Smith, 2021), costs nothing for each pixel,
    and lets each batch have its own size of picture.
    """

    def __init__(self, filters: int, gain: float, is_centred: bool) -> None:
        super().__init__()
        self.gain, self.is_centred = nn.Parameter(torch.full((filters,), gain)), is_centred

    def forward(self, weight: Tensor) -> Tensor:
        if self.is_centred:
            weight = weight - weight.mean((1, 2, 3), keepdim=True)
        return weight * (self.gain / weight.square().sum((1, 2, 3)).sqrt())[:, None, None, None]


def _filters(
    inputs: int, outputs: int, stride: int = 1, size: int = 3, gain: float = RELU_GAIN
) -> nn.Module:
    filters = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2)
    nn.init.zeros_(filters.bias)
    is_first = inputs == 3  # it must see how bright a pixel is
    standardised = _Standardised(outputs, 1.0 if is_first else gain, not is_first)
    return parametrize.register_parametrization(filters, "weight", standardised)


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    return nn.Sequential(_filters(inputs, outputs, stride, size), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    """Adds two layers' correction to its input. It starts small, which is quicker to train."""

    def __init__(self, channels: int, inner: int, size: int = 3) -> None:
        super().__init__()
        self.correction = nn.Sequential(
            _layer(channels, inner, size=size), _filters(inner, channels, size=size, gain=0.3)
        )

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.correction(features))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Finder(nn.Module):
    """A picture to maps of card tops, empty places, feet and card width, at half its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 24, 2), _layer(24, 24))
        self.middle = nn.Sequential(_layer(24, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(
            _layer(48, 64, 2), _Residual(64, 64), _Residual(64, 64), _layer(64, 48, size=1)
        )
        self.up = nn.Sequential(_layer(48, 48), _layer(48, 24, size=1))
        self.last = _layer(24, 32)
        self.head = nn.Conv2d(32, 16, 1)
        nn.init.constant_(self.head.bias[: 4 * nets.WIDTH_MAP], -4)  # edges are rare

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        mixed = fine + _doubled(self.up(middle + _doubled(self.coarse(middle))))
        return functional.pixel_shuffle(self.head(self.last(mixed)), 2)

    @staticmethod
    def loss(maps: Tensor, answers: Tensor) -> Tensor:
        """For each picture. The spots have a focal loss, or the bare table would drown them."""
        logits, spots = maps[:, : nets.WIDTH_MAP], answers[:, : nets.WIDTH_MAP]
        entropy = functional.binary_cross_entropy_with_logits(logits, spots, reduction="none")
        missed = (entropy * (logits.sigmoid() - spots).square()).sum((1, 2, 3))
        mismeasured = ((maps - answers)[:, nets.WIDTH_MAP].abs() * spots.sum(1)).sum((1, 2))
        return (missed + 0.5 * mismeasured) / 10


class Namer(nn.Module):
    """A card's strip to the scores that `assistant.vision.nets` lists, then the features."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(3, 16, 2, 4),
            _layer(16, 32, 2),
            _layer(32, 48),
            _layer(48, 64, 2),
            _Residual(64, 64),
            _layer(64, 112, 2),
            _Residual(112, 96),
            _layer(112, 256, size=1),
        )
        self.last = _Residual(256, 128, size=1)
        self.head = nn.Conv2d(256, nets.SCORES, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, strips: Tensor) -> Tensor:
        features = self.last(self.features(strips).amax((2, 3), keepdim=True))
        return torch.cat([self.head(features), features], 1).flatten(1)

    @staticmethod
    def loss(scores: Tensor, answers: Tensor) -> Tensor:
        """For each strip, how much less sure of the answer the net is than it could be."""

        def among(part: slice) -> Tensor:
            guess = scores[:, part].log_softmax(1)
            return functional.kl_div(guess, answers[:, part], reduction="none").sum(1)

        def whether(score: int, chance: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(
                scores[:, score], chance, reduction="none"
            )

        is_card, is_odd = answers[:, nets.IS_CARD], answers[:, nets.SHAPES].sum(1).round()
        # One strip seldom shows that a deck's inks are odd, and that would drown the rest.
        return (
            sum(map(among, (nets.RANKS, nets.SUITS, nets.SHAPES)))
            + whether(nets.IS_CARD, is_card)
            + 0.1 * is_card * whether(nets.HAS_ODD_INKS, is_odd)
            + 0.3 * (is_card == 0) * whether(nets.IS_HOME, answers[:, nets.IS_HOME])
        )
