"""How high a camera must hang, and how tall a rank then is. Lenses are taken to have no distortion."""

import math
from dataclasses import dataclass
from itertools import count

STANDARD_MM, JUMBO_MM = 7, 13  # A rank's height on the card.
GOOD_PIXELS, LEAST_PIXELS = 10, 8  # And in the picture. docs/figures.md has the measurements.
_SET_BACK = 0.2  # Metres from the cloth to a tripod's pole.
_STEEPEST = math.radians(60)  # From upright. The networks were trained up to there.


@dataclass(frozen=True)
class Camera:
    name: str
    pixels: tuple[int, int]
    degrees: tuple[float, float]  # The view, as published.
    focal_pixels: float

    def height(self, table: tuple[float, float]) -> float:
        """Metres above the felt. The published angles and the focal length disagree a little, so the narrower holds."""
        return max(
            side / min(2 * math.tan(math.radians(degrees / 2)), pixels / self.focal_pixels)
            for side, degrees, pixels in zip(table, self.degrees, self.pixels, strict=True)
        )

    def rank_pixels(self, millimetres: float, height: float) -> float:
        return millimetres / 1000 * self.focal_pixels / height

    def on_tripod(self, table: tuple[float, float]) -> tuple[float, float]:
        """Its least height at a long side, and the height from which ranks would look as small as the far ones."""
        half_across, down = math.radians(self.degrees[0] / 2), math.radians(self.degrees[1])
        for height in (step / 20 for step in count(1)):
            near, far = math.atan2(_SET_BACK, height), math.atan2(_SET_BACK + table[1], height)
            depth = math.hypot(_SET_BACK, height) * math.cos((far - near) / 2)  # Of the near corners.
            if far <= _STEEPEST and far - near <= down and table[0] / 2 <= depth * math.tan(half_across):
                break
        return height, math.hypot(_SET_BACK + table[1], height) / math.sqrt(math.cos(far))


# A Module 3's pixels are 1.4 µm, and its lenses 4.74 and 2.75 mm. The webcam is a usual one, of 78° corner to corner.
CAMERAS = (
    Camera("Module 3", (4608, 2592), (66, 41), 4740 / 1.4),
    Camera("Module 3 Wide", (4608, 2592), (102, 67), 2750 / 1.4),
    Camera("1080p webcam", (1920, 1080), (70.4, 43.3), 1361),
)
# A phone's main lens is about 26 mm in full-frame terms. Some browsers give its whole picture, and some only 4K.
PHONE = Camera("Phone", (4032, 3024), (67, 53), 3030)
PHONE_IN_4K = Camera("Phone, in 4K", (3840, 2160), (67, 41), 2885)
TABLES = {
    "0.9 m square": (0.9, 0.9),
    "1.2 m round": (1.2, 1.2),
    "1.5 × 0.9 m dining": (1.5, 0.9),
    "2.1 × 1.1 m oval": (2.1, 1.1),
    "2.4 × 1.1 m oval": (2.4, 1.1),
    "The middle only, 1.3 × 0.75 m": (1.3, 0.75),
}
