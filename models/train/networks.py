"""The shapes of the networks. The finder and the outliner are both spotters."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside.vision.detect.kinds import COVER, PIXELS_PER_CELL
from tableside.vision.detect.poses import BACK_CROP, CARD_CROP, INDEX_CROP, MOST_TOGETHER, NOTHING


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def dense(inputs: int, outputs: int) -> list[nn.Module]:
    return [nn.Flatten(), nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(inplace=True)]


class Network(nn.Module):
    example: Tensor  # An input, for the export.
    outputs: tuple[str, ...]


class Spotter(Network):
    """Fully convolutional. Takes sides that divide by 16, and gives the maps that `poses.decode` reads."""

    def __init__(self, channels: int, kinds: int) -> None:
        super().__init__()
        self.example, self.outputs = torch.zeros(1, channels, 64, 64), ("maps",)
        # Opening at stride 4 is what makes a whole frame affordable.
        self.near = nn.Sequential(conv(channels, 24, 6, 4), conv(24, 32, 3, 2), conv(32, 32))
        self.far = nn.Sequential(conv(32, 48, 3, 2), conv(48, 48), conv(48, 48), conv(48, 32, 1))
        self.mix = conv(32, 32)
        self.head = nn.Conv2d(32, kinds + 7, 1)
        self.head.load_state_dict({"weight": self.head.weight * 0.1, "bias": torch.tensor([-4.0] * kinds + [0] * 7)})

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        maps: Tensor = self.head(self.mix(near + functional.interpolate(self.far(near), scale_factor=2.0)))
        return maps


class Classifier(Network):
    """Takes crops as they are cut, in bytes.

    Gives logits of the kind and the suit, the nudge that would centre the crop, and where the card lies: a logit
    that this is a left corner, then how far across and down the card's middle is, in index lengths.
    """

    def __init__(self) -> None:
        super().__init__()
        self.example = torch.zeros(2, INDEX_CROP.height, INDEX_CROP.width, 3, dtype=torch.uint8)
        self.outputs = "kind", "suit", "nudge", "lie"
        self.body = nn.Sequential(
            conv(3, 32, 4, 2),
            conv(32, 32),
            conv(32, 64, 3, 2),
            conv(64, 64),
            conv(64, 96, 3, 2),
            conv(96, 96),
            *dense(96 * 6 * 4, 160),
        )
        self.head = nn.Linear(160, NOTHING + 1 + 4 + 4 + 3)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        kind, suit, nudge, lie = self.head(self.body(_evened(crops))).split([NOTHING + 1, 4, 4, 3], 1)
        return kind, suit, nudge * 0.1, lie


class Inspector(Network):
    """Takes crops of whole cards.

    Gives logits of the kind and the suit, the nudge that would centre the crop, and how a slant has widened and
    sheared the card. The last two together place its four corners.
    """

    def __init__(self) -> None:
        super().__init__()
        self.example = torch.zeros(2, CARD_CROP.height, CARD_CROP.width, 3, dtype=torch.uint8)
        self.outputs = "kind", "suit", "nudge", "distortion"
        self.body = nn.Sequential(
            conv(3, 16, 4, 2),
            conv(16, 40, 3, 2),
            conv(40, 40),
            conv(40, 64, 3, 2),
            conv(64, 64),
            conv(64, 96, 3, 2),
            conv(96, 96),
            *dense(96 * 5 * 4, 128),
        )
        self.head = nn.Linear(128, NOTHING + 1 + 4 + 4 + 2)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        kind, suit, nudge, distortion = self.head(self.body(_evened(crops, 8, 10))).split([NOTHING + 1, 4, 4, 2], 1)
        return kind, suit, nudge * 0.1, distortion * 0.1


class Verifier(Network):
    """Takes crops of what may be a back, with the cloth round it. Gives a logit that it is one, of about that size."""

    def __init__(self) -> None:
        super().__init__()
        self.example = torch.zeros(2, BACK_CROP.height, BACK_CROP.width, 3, dtype=torch.uint8)
        self.outputs = ("back",)
        self.body = nn.Sequential(
            conv(3, 16, 4, 2),
            conv(16, 32, 3, 2),
            conv(32, 32),
            conv(32, 64, 3, 2),
            conv(64, 64),
            conv(64, 96, 3, 2),
            conv(96, 96),
            conv(96, 96, 3, 2),
            *dense(96 * 3 * 3, 64),
        )
        self.head = nn.Linear(64, 1)

    def forward(self, crops: Tensor) -> Tensor:
        back: Tensor = self.head(self.body(_evened(crops, 12, 12)))
        return back


class Comparer(Network):
    """Fully convolutional. Takes a place as it was, as it is, and the difference, from `poses.comparer_input`.

    Gives a spotter's maps of the backs and faces that are new, logits of how many backs came together there, and a
    logit that cards have been moved or hidden.
    """

    def __init__(self) -> None:
        super().__init__()
        self.example, self.outputs = torch.zeros(1, 9, 64, 64), ("maps", "counts", "doubts")
        self.near = nn.Sequential(conv(9, 32, 6, 4), conv(32, 48, 3, 2), conv(48, 48))
        self.far = nn.Sequential(conv(48, 72, 3, 2), conv(72, 72), conv(72, 72), conv(72, 48, 1))
        self.mix = conv(48, 48)
        self.head = nn.Conv2d(48, 2 + 7 + MOST_TOGETHER + 1, 1)
        bias = torch.tensor([-4.0] * 2 + [0] * (7 + MOST_TOGETHER) + [-3])
        self.head.load_state_dict({"weight": self.head.weight * 0.1, "bias": bias})

    def forward(self, pair: Tensor) -> tuple[Tensor, ...]:
        near = self.near(pair)
        mixed = self.mix(near + functional.interpolate(self.far(near), scale_factor=2.0))
        maps, counts, doubts = self.head(mixed).split([2 + 7, MOST_TOGETHER, 1], 1)
        return maps, counts, doubts


class Mapper(Network):
    """Fully convolutional. Takes `kinds.mapper_input`, in sides that divide by 12, and gives each cell's logits."""

    def __init__(self) -> None:
        super().__init__()
        self.example, self.outputs = torch.zeros(1, 8, 48, 48), ("kinds",)
        self.near = nn.Sequential(conv(8, 24, 5, PIXELS_PER_CELL), conv(24, 24))
        self.middle = nn.Sequential(conv(24, 40, 3, 2), conv(40, 40))
        self.far = nn.Sequential(conv(40, 64, 3, 2), conv(64, 64), conv(64, 64), conv(64, 40, 1))
        self.back = nn.Sequential(conv(40, 40), conv(40, 24, 1))
        self.mix = conv(24, 16)
        self.head = nn.Conv2d(16, COVER + 1, 1)

    def forward(self, pair: Tensor) -> Tensor:
        middle = self.middle(near := self.near(pair))
        middle = self.back(middle + functional.interpolate(self.far(middle), scale_factor=2.0))
        kinds: Tensor = self.head(self.mix(near + functional.interpolate(middle, scale_factor=2.0)))
        return kinds


NETWORKS: dict[str, Callable[[], Network]] = {
    "outliner": partial(Spotter, 3, 2),
    "inspector": Inspector,
    "verifier": Verifier,
    "finder": partial(Spotter, 1, 1),
    "classifier": Classifier,
    "comparer": Comparer,
    "mapper": Mapper,
}


def _evened(crops: Tensor, top: int = 6, side: int = 7) -> Tensor:
    """Dividing by the middle's own colour cancels the lamp's; dividing by its spread cancels the exposure."""
    pixels = crops.permute(0, 3, 1, 2).float()
    middle = pixels[:, :, top:-top, side:-side]
    colour = middle.mean((2, 3), keepdim=True)
    spread = ((middle - colour).abs().mean((2, 3), keepdim=True) / (colour + 8)).mean(1, keepdim=True)
    return (pixels - colour) / ((colour + 8) * (spread + 0.03))
