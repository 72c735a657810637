"""How often the detector calls a bump, on rendered tables with cards, chips, arms and lamps that keep changing.

Run it as `python -m benchmarks.bumps`.
"""

import math
import statistics
import time
from collections import defaultdict

import cv2
import numpy as np

from models.render.art.plain import plain_art
from models.render.tables.filming import Filming
from models.render.tables.script.sitting import Plan, write
from tableside.devices.frames import shrunk
from tableside.vision.calibration.landmarks import BumpDetector, sketch

TABLES, DEALS = 8, 6
KNOCKS = {"0.5% shift": (0.005, 0), "3% shift": (0.03, 0), "10% shift": (0.1, 0), "8° turn": (0, 8), "far": (0.4, 30)}


def evening(rng):
    script = write(Plan(str(rng.integers(1 << 30)), errors=("",) * 2, habits=("lamps", "rests", "tosses")))
    filming = Filming(script, plain_art(rng))
    return [shrunk(filming.picture_at(at)) for at in np.linspace(0, script.shots[-1].at, DEALS)]


def knocked(rng, picture, shift, degrees):
    height, width = picture.shape[:2]
    matrix, bearing = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1), rng.uniform(0, math.tau)
    matrix[:, 2] += shift * width * math.cos(bearing), shift * width * math.sin(bearing)
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def calls_a_bump(reference, *pictures):
    """Each picture stands for long enough to be called lost."""
    detector = BumpDetector(sketch(reference))
    for n, picture in enumerate(pictures):
        for at in (20 * n, 20 * n + 15):
            detector.look(picture, at)
            if detector.bump:
                return True
    return False


def main():
    cv2.setNumThreads(1)
    called, costs = defaultdict(list), []
    for rng in map(np.random.default_rng, range(TABLES)):
        first, *later = evening(rng)
        called["play alone"].append(calls_a_bump(first, *later))
        for name, knock in KNOCKS.items():
            for picture in later[:2]:
                moved = knocked(rng, picture, *knock)
                called[f"{name}, in play"].append(calls_a_bump(first, picture, moved))
                called[f"{name}, while off"].append(calls_a_bump(first, moved))
        detector, began = BumpDetector(sketch(first)), time.process_time()
        for n, picture in enumerate(later):
            for at in range(10 * n, 10 * n + 10, 2):
                detector.look(picture, at)
        costs.append((time.process_time() - began) / len(later) / 5)
    for name, calls in called.items():
        print(f"{name:24} called a bump in {sum(calls)} of {len(calls)}")
    print(f"With everything changed at every fifth look, a look takes {1000 * statistics.median(costs):.0f} ms of CPU.")


if __name__ == "__main__":
    main()
