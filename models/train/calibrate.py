"""Fits the weights of the reader's evidence to new scenes: `python -m models.train.calibrate`. It needs no PyTorch."""

import itertools
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np
from rich.progress import track

from models.render.art.fetch import fetch
from models.render.art.library import Art, load_art
from models.render.canvas import Canvas, IndexLabel, OutlineLabel
from models.render.paint import Array, Rng, pick
from models.render.pictures.scenes import card_free_scenes, scenes
from models.render.pictures.showdowns import lay_showdown, take_photo
from models.render.things.surfaces import real_picture
from models.train.augment import degraded
from tableside.bundled import MODELS
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import find_game
from tableside.vision.detect.belief import DECK, Belief, Weights
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import JOKER
from tableside.vision.detect.reader import Reader
from tableside.vision.plane import CARD_LENGTH, Outline, Plane
from tableside.vision.thresholds import BELIEVED

_RIDGE = 0.5
_ROUNDS = 3  # A candidate is held against the cards that are believed, and the weights say which those are.


@dataclass(frozen=True)
class Example:
    plane: Plane
    beliefs: list[Belief]
    outlines: list[OutlineLabel]
    indexes: list[IndexLabel]


def pictures(rng: Rng, art: Art, unseen: Art) -> Iterator[Canvas]:
    """A showdown, some close and crowded scenes, and some with no card. The `unseen` pictures were not trained on."""
    art = replace(art, photos=unseen.photos, textures=unseen.textures, objects=unseen.objects, drawings=unseen.drawings)
    small = [scenes(rng, art, close=True)] * 3 + [scenes(rng, art, close=False), *[card_free_scenes(rng, art)] * 2]
    while True:
        game, harsh = find_game(pick(rng, ("holdem", "holdem", "omaha")), HouseRules(joker="wild")), rng.random() < 0.4
        photo = take_photo(rng, art, lay_showdown(rng, game), harsh=harsh)
        photo.picture = degraded(rng, degraded(rng, photo.picture, 14), 14)
        yield photo
        yield from map(next, small)
        yield Canvas(real_picture(rng, art, 768), np.eye(3))


def labelled(example: Example, weights: Weights) -> Iterator[tuple[Belief, OutlineLabel | None]]:
    """Each candidate with its card, unless a stronger one that is believed has taken that."""
    if not example.beliefs:
        return
    plane, free = example.plane, {(card.x, card.y): card for card in example.outlines}
    for belief in weights.weigh([each.candidate for each in example.beliefs], example.beliefs[0].context):
        seen = belief.sighting
        places = [(np.inf, (0.0, 0.0))]
        if seen.index:
            places += [
                (
                    seen.index.distance(replace(seen.index, x=x, y=y)) / (0.4 * seen.index.length),
                    (index.card_x, index.card_y),
                )
                for index in example.indexes
                for x, y in [plane.to_table((index.x, index.y))]
            ]
        if not seen.index or seen.card == DECK[-1]:
            fitting = (at for at, card in free.items() if _has_its_shape(seen.outline, card, plane))
            jokers = (at for at, card in free.items() if card.rank == JOKER and card.face_up)
            cards = jokers if seen.index else fitting
            places += [(np.hypot(*np.subtract(plane.to_table(at), seen.outline.at)) / 18, at) for at in cards]
        apart, at = min(places)
        yield belief, free.get(at) if apart < 1 else None
        if apart < 1 and seen.presence >= BELIEVED:
            free.pop(at, None)


def _has_its_shape(outline: Outline, card: OutlineLabel, plane: Plane) -> bool:
    """An outline that lies across a card, or is a fifth too long or short for it, is not that card."""
    head, foot = (plane.to_table((card.x + way * card.along_x, card.y + way * card.along_y)) for way in (0.5, -0.5))
    turn = math.atan2(head[0] - foot[0], foot[1] - head[1])
    return abs(math.log(math.dist(head, foot) / CARD_LENGTH)) < 0.2 and abs(math.sin(turn - outline.turn)) < 0.4


def fitted(evidence: Array, truth: Array) -> Array:
    """Newton's method, for evidence by example, choice and piece, and the right choice of each example."""
    weights, taken = np.zeros(evidence.shape[2]), evidence[np.arange(len(truth)), truth]
    for step in range(40):
        odds = evidence @ weights
        chances = np.exp(odds - odds.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        expected = np.einsum("nc,nce->ne", chances, evidence)
        spread = ((evidence - expected[:, None]) * np.sqrt(chances)[..., None]).reshape(-1, len(weights))
        slope, curve = (taken - expected).sum(0) - _RIDGE * weights, spread.T @ spread + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, slope) * min(1, 0.1 + step / 20)
    return weights


def calibrated(examples: Sequence[Example], weights: Weights) -> dict[str, dict[str, float]]:
    pairs = [pair for example in examples for pair in labelled(example, weights)]
    read, outlined = ([pair for pair in pairs if bool(pair[0].sighting.index) == want] for want in (True, False))
    tables = _presence(read, [bool(card) for _, card in read], "index")
    tables |= _presence(outlined, [2 - int(card.face_up) if card else 0 for _, card in outlined], "face", "back")
    named = [(belief.names, min(4 * card.rank + card.suit, len(DECK) - 1)) for belief, card in read if card]
    evidence = np.array([np.column_stack(list(names.values())) for names, _ in named])
    found = fitted(evidence, np.array([card for _, card in named], int))
    return tables | {"name": dict(zip(named[0][0], found.round(3).tolist(), strict=True))}


def _presence(
    pairs: list[tuple[Belief, OutlineLabel | None]], truth: Sequence[int], *kinds: str
) -> dict[str, dict[str, float]]:
    """Each kind has its own weights, and nothing has none."""
    rows = np.array([list(belief.evidence.values()) for belief, _ in pairs], float)
    evidence = np.einsum("ck,ne->ncke", np.eye(len(kinds) + 1)[:, 1:], rows).reshape(len(rows), len(kinds) + 1, -1)
    found = fitted(evidence, np.array(truth, int)).reshape(len(kinds), -1).round(3).tolist()
    return {kind: dict(zip(pairs[0][0].evidence, own, strict=True)) for kind, own in zip(kinds, found, strict=True)}


def examples(reader: Reader, seed: int, number: int) -> Iterator[Example]:
    fetch(folder := MODELS / "work/art")
    drawn = pictures(np.random.default_rng(seed), load_art(folder), load_art(folder, held_out=True))
    for canvas in track(itertools.islice(drawn, number), "Scenes", number):
        geometry, beliefs = reader.examine(canvas.picture)
        yield Example(geometry.plane, beliefs, canvas.outlines(), canvas.indexes())


@click.command()
@click.option("--scenes", "number", default=3200, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--models", default=MODELS, type=click.Path(exists=True, path_type=Path), help="Its belief.json is refitted."
)
def calibrate(number: int, seed: int, models: Path) -> None:
    reader = Reader(Networks(models, threads=1))
    found = list(examples(reader, seed, number))
    for _ in range(_ROUNDS):
        reader.weights.tables = calibrated(found, reader.weights)
    (models / "belief.json").write_text(json.dumps(reader.weights.tables, indent=2) + "\n")


if __name__ == "__main__":
    calibrate()
