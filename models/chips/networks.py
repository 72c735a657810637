"""The shapes of the chips' three networks. `tableside/vision/chips/networks.py` says what they give."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.train.networks import Network, conv, dense
from tableside.vision.chips.crops import COLOURS, FACE, HEIGHTS, STRIP_ROWS, STRIP_WIDTH


def _seen(picture: Tensor) -> Tensor:
    """The colours, and the edges with faint ones raised, since a white chip on a white table has no others."""
    levels = (picture.contiguous() / 255).sqrt()
    grey = (levels[:, :1] + levels[:, 1:2] + levels[:, 2:]) / 3
    around = grey[..., 4:, 2:-2] + grey[..., :-4, 2:-2] + grey[..., 2:-2, 4:] + grey[..., 2:-2, :-4]
    edges = functional.pad(grey[..., 2:-2, 2:-2] - around / 4, (2, 2, 2, 2))
    return torch.cat([levels * 4 - 2.5, edges / (edges.abs() + 0.025)], 1).contiguous(memory_format=torch.channels_last)


def _along(inputs: int, outputs: int, size: tuple[int, int], stride: tuple[int, int], spread: int = 1) -> nn.Module:
    """A layer of a strip that lies on its side, which is quicker. With no stride across it, one row is left."""
    padding = int(stride[0] > 1), (size[1] - stride[1] + 1) // 2 * spread
    layer = nn.Conv2d(inputs, outputs, size, stride, padding, (1, spread), bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(Network):
    def __init__(self) -> None:
        super().__init__()
        self.example, self.outputs = torch.zeros(1, 3, 64, 64), ("maps",)
        self.near = nn.Sequential(conv(4, 32, 6, 4), conv(32, 32))
        self.far = nn.Sequential(conv(32, 48, 3, 2), conv(48, 48), conv(48, 48), conv(48, 32, 1))
        self.mix = conv(32, 24)
        self.head = nn.Conv2d(24, 4, 1)
        self.head.load_state_dict({"weight": self.head.weight * 0.1, "bias": torch.tensor([-3.5, 0, 0, 0])})

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(_seen(picture))
        maps: Tensor = self.head(self.mix(near + functional.interpolate(self.far(near), scale_factor=2.0)))
        return maps


class Inspector(Network):
    def __init__(self) -> None:
        super().__init__()
        self.example = torch.zeros(2, FACE, FACE, 3, dtype=torch.uint8)
        self.outputs = "chip", "colour", "height", "pose", "body"
        self.body = nn.Sequential(
            conv(4, 24, 4, 2),
            conv(24, 48, 3, 2),
            conv(48, 48),
            conv(48, 64, 3, 2),
            conv(64, 64),
            conv(64, 32, 1),
            *dense(32 * 6 * 6, 128),
        )
        self.head = nn.Linear(128, 1 + len(COLOURS) + HEIGHTS + 7 + 3)
        self.head.load_state_dict({"weight": self.head.weight * 0.1, "bias": self.head.bias * 0})

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        said = self.head(self.body(_seen(crops.permute(0, 3, 1, 2).float())))
        return tuple(said.split([1, len(COLOURS), HEIGHTS, 7, 3], 1))


class Counter(Network):
    def __init__(self) -> None:
        super().__init__()
        self.example = torch.zeros(2, STRIP_ROWS, STRIP_WIDTH, 3, dtype=torch.uint8)
        self.outputs = "part", "phase", "pace", "colour"
        self.across = nn.Sequential(
            _along(4, 24, (4, 6), (2, 2)), _along(24, 32, (3, 3), (2, 1)), _along(32, 64, (6, 3), (1, 1))
        )
        self.down = nn.ModuleList(_along(64, 64, (1, 3), (1, 1), spread) for spread in (1, 3, 6, 1))
        self.head = nn.Conv2d(64, 2 * (7 + len(COLOURS)), 1)
        self.head.load_state_dict({"weight": self.head.weight * 0.1, "bias": self.head.bias * 0})

    def forward(self, strips: Tensor) -> tuple[Tensor, ...]:
        rows = self.across(_seen(strips.permute(0, 3, 2, 1).float()))
        for layer in self.down:
            rows = rows + layer(rows)
        said = self.head(rows).permute(0, 2, 3, 1).reshape(-1, strips.shape[1], 7 + len(COLOURS))
        return tuple(said.split([4, 2, 1, len(COLOURS)], 2))


NETWORKS: dict[str, type[Network]] = {"finder": Finder, "inspector": Inspector, "counter": Counter}
