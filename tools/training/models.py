"""The two nets, and what counts as a mistake for each."""

from __future__ import annotations

from torch import Tensor, nn
from torch.nn import functional

from assistant.vision.nets import WIDTH_MAP


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    """Adds two layers' correction to its input. It starts as none, which is quicker to train."""

    def __init__(self, channels: int, inner: int) -> None:
        super().__init__()
        self.correction = nn.Sequential(_layer(channels, inner), _layer(inner, channels)[:2])
        nn.init.zeros_(self.correction[1][1].weight)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.correction(features))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Finder(nn.Module):
    """A picture to maps of card tops, empty places, feet and card width, at half its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2), _layer(32, 32))
        self.middle = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(
            _layer(48, 64, 2),
            _layer(64, 64),
            _layer(64, 64),
            _Residual(64, 64),
            _layer(64, 48, size=1),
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
        """For each picture. The spots have a focal loss, or the bare table would drown them."""
        logits, spots = maps[:, :WIDTH_MAP], answers[:, :WIDTH_MAP]
        entropy = functional.binary_cross_entropy_with_logits(logits, spots, reduction="none")
        missed = (entropy * (logits.sigmoid() - spots).square()).sum((1, 2, 3))
        mismeasured = ((maps - answers)[:, WIDTH_MAP].abs() * spots.sum(1)).sum((1, 2))
        return (missed + 0.5 * mismeasured) / 10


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
            _Residual(64, 32),
            _layer(64, 96, 2),
            _Residual(96, 96),
            _layer(96, 192, size=1),
        )
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(192, 13 + 4 + 1))

    def forward(self, strips: Tensor) -> Tensor:
        return self.head(self.features(strips).amax((2, 3)))

    @staticmethod
    def loss(scores: Tensor, answers: Tensor) -> Tensor:
        """For each strip."""
        is_card, (cards, twins) = (answers[:, 0] >= 0).float(), answers.long().clamp(min=0).T
        ranks = functional.cross_entropy(scores[:, :13], cards // 4, reduction="none")
        either = (functional.one_hot(cards % 4, 4) + functional.one_hot(twins % 4, 4)) / 2
        suits = functional.kl_div(scores[:, 13:17].log_softmax(1), either, reduction="none").sum(1)
        real = functional.binary_cross_entropy_with_logits(scores[:, 17], is_card, reduction="none")
        return is_card * (ranks + suits) + real
