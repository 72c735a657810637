"""Backs found in close-ups that show nothing else, and false ones on mats: `python -m models.evaluate.backs`."""

import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
import cv2
import numpy as np

from models.render.art.library import Art, load_art
from models.render.camera import looking_down, photograph
from models.render.canvas import Canvas
from models.render.paint import Array, Rng, log_uniform, move, pick, project, sized
from models.render.pictures.scenes import spread
from models.render.things.backs import draw_back, draw_fancy_back
from models.render.things.cloths import mat, print_boxes
from models.render.things.surfaces import any_surface, real_picture
from tableside.bundled import MODELS
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader

_SIZE = 640, 480


def photos(rng: Rng, art: Art) -> Iterator[tuple[Array, Array]]:
    """Each has one to three piles, and comes with a picture of which card is on top at each pixel."""
    while True:
        back, piles = pick(rng, (draw_back, draw_back, draw_fancy_back))(rng, art, 250), int(rng.integers(1, 4))
        places = [
            move(170 * n, rng.normal(0, 25), rng.uniform(0, math.tau)) @ move(*place)
            for n in range(piles)
            for place in spread(rng, face_down=True)[: pick(rng, (1, 1, 2, 6))]
        ]
        corners = np.vstack([project(place, [(-32, -44), (32, -44), (32, 44), (-32, 44)]) for place in places])
        view = looking_down(rng.uniform(0, 0.9), 500, corners, _SIZE, log_uniform(rng, 0.4, 1.05))
        surface = real_picture(rng, art, 640) if rng.random() < 0.3 else any_surface(rng, art, 320, 1)
        canvas = Canvas(sized(surface, 640, 640)[:480].copy(), view)
        for place in places:
            canvas.lay_card(back, place[0, 2], place[1, 2], math.atan2(place[1, 0], place[0, 0]))
        yield photograph(rng, canvas.picture, 1.2, metered=True), canvas.topmost


def mats(rng: Rng, art: Art) -> Iterator[Array]:
    """Each has a row of printed boxes, and no card."""
    while True:
        px_per_mm = log_uniform(rng, 0.6, 1.6)
        print_boxes(rng, art, picture := mat(rng, art, *_SIZE[::-1], px_per_mm), px_per_mm)
        yield photograph(rng, picture, 1.2, metered=True)


@click.command(help=__doc__)
@click.option("--count", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--art", default=MODELS / "work/art", type=click.Path(exists=True, path_type=Path))
def main(count: int, seed: int, art: Path) -> None:
    reader, found, piles, false = Reader(Networks(threads=1)), 0, 0, 0
    rng, held_out = np.random.default_rng(seed), load_art(art, held_out=True)
    for picture, topmost in islice(photos(rng, held_out), count):
        scene, (number, parts) = reader.read(picture), cv2.connectedComponents((topmost > 0).view(np.uint8))
        pixels = (np.clip(scene.plane.to_picture(back.outline.at), 0, np.array(_SIZE) - 1) for back in scene.backs)
        on = [int(parts[int(y), int(x)]) for x, y in pixels]
        found, piles, false = found + len(set(on) - {0}), piles + number - 1, false + on.count(0)
    click.echo(f"{found} of {piles} cards or piles were found, and {false} backs where there was none.")
    fooled = sum(bool(reader.read(picture).backs) for picture in islice(mats(rng, held_out), count))
    click.echo(f"{fooled} of {count} printed mats with no card had a back.")


if __name__ == "__main__":
    main()
