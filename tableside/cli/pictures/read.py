"""`tableside read`: the cards and chips in each picture."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tableside.cli import typed
from tableside.cli.progress import Complaints, progress_bar, say
from tableside.devices.pictures import Picture, load_picture, save_picture
from tableside.errors import TablesideError
from tableside.poker.cards.deck import deck, spell
from tableside.vision.annotate import annotated, with_chips
from tableside.vision.chips.reader import ChipReader, Counted
from tableside.vision.chips.spots import without_spots
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tableside.vision.plane import Outline
from tableside.vision.prior import given_deck
from tableside.vision.scene import Scene, Sighting


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@typed.json_option
@click.option(
    "--annotate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each picture here with its cards and chips marked.",
)
def read(images: tuple[str, ...], as_json: bool, annotate: Path | None) -> None:
    """List the cards and chips in photos of any size, at any angle."""
    reader, chip_reader, complain = Reader(Networks()), ChipReader(), Complaints()
    taken = {Path(image).resolve() for image in images}
    with progress_bar(wanted=len(images) > 1) as progress:
        for image in progress.track(images, description="Reading"):
            try:
                picture = load_picture(Path(image))
                scene = reader.read(picture)
                scene = replace(scene, cards=given_deck(scene.cards, deck(jokers=2)))
                chips = chip_reader.in_photo(picture)
                scene = without_spots(scene, chips)
                words = typed.printable(f"{image}: {_in_words(scene, chips)}")
                say(json.dumps(_line(image, scene, chips)) if as_json else words)
                if annotate:
                    _save(with_chips(annotated(picture, scene), chips), annotate, Path(image).stem, taken)
            except TablesideError as error:
                complain(error)
    complain.exit_if_any()


def _line(image: str, scene: Scene, chips: list[Counted]) -> dict[str, Any]:
    plane = scene.plane

    def pixel(x: float, y: float) -> dict[str, int]:
        return {"x": min(max(int(x), 0), plane.width - 1), "y": min(max(int(y), 0), plane.height - 1)}

    def place(outline: Outline) -> dict[str, int]:
        return pixel(*plane.to_picture(outline.at))

    def entry(card: Sighting) -> dict[str, Any]:
        confidence = int(card.confidence * 1000) / 1000
        return {"card": str(card.card), "confidence": confidence, **place(card.index or card.outline)}

    return {
        "file": image,
        "cards": [entry(card) for card in scene.faces if card.sure],
        "unsure": [entry(card) for card in scene.faces if card.card and not card.sure],
        "face_down": [place(card.outline) for card in scene.backs],
        "chips": [
            {"colour": each.colour, "count": each.count, "sure": each.sure, **pixel(each.at.real, each.at.imag)}
            for each in chips
        ],
    }


def _in_words(scene: Scene, chips: list[Counted]) -> str:
    parts = [spell(card.card for card in scene.faces if card.sure) or "no cards read"]
    if unsure := [f"{card.card} ({card.confidence:.0%})" for card in scene.faces if card.card and not card.sure]:
        parts.append(f"unsure: {', '.join(unsure)}")
    if scene.backs:
        parts.append(f"{len(scene.backs)} face down")
    if chips:
        counts = Counter(each.colour for each in chips for _ in range(each.count))
        about = {each.colour for each in chips if not each.sure}
        parts.append(
            "chips: " + ", ".join(f"{'about ' * (name in about)}{n} {name}" for name, n in counts.most_common())
        )
    return "; ".join(parts)


def _save(picture: Picture, folder: Path, stem: str, taken: set[Path]) -> None:
    """Never over one of the pictures given, nor over the copy of another with the same name."""
    path, copy = folder / f"{stem}.jpg", 1
    while path.resolve() in taken:
        copy += 1
        path = folder / f"{stem}-{copy}.jpg"
    taken.add(path.resolve())
    save_picture(picture, path)
