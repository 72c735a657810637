"""Measures the reader on rendered showdowns in deck styles that it never trained on: `python -m models.evaluate`."""

import math
from collections import Counter
from pathlib import Path

import click
import numpy as np
from rich.progress import track

from models.render.art import Art, load_art
from models.render.camera import photograph
from models.render.fetch import fetch
from models.render.paint import Array, Rng, move, near, pick, project
from models.render.stage import BACK, Laid, Stage, fan
from models.render.surfaces import FELTS
from tableside.bundled import MODELS
from tableside.errors import NoWinner
from tableside.poker.cards import JOKER, Cards, parse_cards
from tableside.poker.games import Game, find_game
from tableside.poker.house import HouseRules
from tableside.poker.showdown import Showdown, showdown
from tableside.referee.hand import Hand
from tableside.referee.photo import see_photo
from tableside.referee.verdict import judge
from tableside.vision.networks import Networks
from tableside.vision.reader import Reader
from tableside.vision.sightings import Scene

_GAMES = ("holdem", "holdem", "holdem", "omaha", "omaha8", "bigo")
_CLEAR = 95  # Millimetres between the middles of cards in different groups: a little over a card's length.


def lay_showdown(rng: Rng, game: Game) -> list[list[Laid]]:
    """The board, then the hands, then piles of backs: anywhere in the frame and any way round."""
    deck = [str(game.deck[n]) for n in rng.permutation(len(game.deck))]
    sizes = [game.board_size, *[game.hand_size] * int(rng.integers(2, 5))]
    wanted = [[deck.pop() for _ in range(size)] for size in sizes] + [
        [BACK] * int(rng.integers(1, 4)) for _ in range(2)
    ]
    groups: list[list[Laid]] = []
    for _ in range(2000):
        cards = wanted[len(groups)]
        pitch = rng.uniform(50, 100) if not groups else pick(rng, [rng.uniform(22, 45)] * 3 + [rng.uniform(62, 75)])
        step = rng.uniform(0, 0.2) if groups and pitch < 50 else 0
        group = fan(
            cards, rng.uniform(-400, 400), rng.uniform(-220, 220), rng.uniform(0, math.tau), pitch=pitch, step=step
        )
        group = [Laid(one.card, *rng.normal((one.x, one.y, one.turn), (2, 2, 0.04))) for one in group]
        inside = all(abs(one.x) < 400 and abs(one.y) < 215 for one in group)
        if inside and all(math.dist((a.x, a.y), (b.x, b.y)) > _CLEAR for a in group for other in groups for b in other):
            groups.append(group)
            if len(groups) == len(wanted):
                return groups
    return lay_showdown(rng, game)


def _photo(rng: Rng, art: Art, groups: list[list[Laid]]) -> tuple[Array, Array]:
    stage = Stage(rng, art, (1920, 1120), 2, near(rng, pick(rng, FELTS), 10))
    tilt = np.diag([1, rng.uniform(0.8, 1), 1])
    stage.view = move(960, 560) @ tilt @ move(0, 0, 0, rng.uniform(1.5, 2))
    cards = [laid for group in groups for laid in group]
    spots = rng.uniform(-1, 1, (10, 2)) * (450, 260)
    chips = [(x, y) for x, y in spots if all(math.dist((x, y), (laid.x, laid.y)) > 75 for laid in cards)]
    return photograph(rng, stage.canvas(cards, chips).picture, 1.1), stage.view


def _tally_cards(scene: Scene, groups: list[list[Laid]], view: Array) -> Counter[str]:
    cards = [laid for group in groups for laid in group]
    truth = {laid.card for laid in cards} - {BACK}
    read = [str(seen.card) for seen in scene.sightings if seen.sure]
    backs = project(view, [(laid.x, laid.y) for laid in cards if laid.card == BACK])
    near_enough = np.array(
        [
            [math.dist(at, (back.outline.x, back.outline.y)) < back.outline.width / 3 for at in backs]
            for back in scene.backs
        ]
    ).reshape(-1, len(backs))
    return Counter(
        {
            "cards": len(truth),
            "cards found": len(truth & set(read)),
            "reads": len(read),
            "reads wrong": len(read) - len(truth & set(read)),
            "jokers": int(str(JOKER) in truth),
            "jokers found": int(str(JOKER) in truth and str(JOKER) in read),
            "backs": len(backs),
            "backs found": int(near_enough.any(0).sum()),
            "backs reported": len(scene.backs),
            "backs reported wrong": int((~near_enough.any(1)).sum()),
        }
    )


def outcome(game: Game, scene: Scene, groups: list[list[Laid]]) -> str:
    def cards(group: list[Laid]) -> Cards:
        return parse_cards(" ".join(laid.card for laid in group))

    def shares(result: Showdown) -> object:
        """By player, since a doubtful card that decides nothing may be misnamed in a hand that rightly wins."""
        return {
            max(truth.hands, key=lambda player: len({*truth.hands[player]} & {*result.hands[name]})): share
            for name, share in result.shares.items()
        }

    truth = showdown(game, cards(groups[0]), {str(n): cards(group) for n, group in enumerate(groups[1:-2])})
    try:
        result = judge(Hand(1, game, "photo").after([see_photo(game, scene)])).result
    except NoWinner:
        result = None
    return "no winner named" if not result else "right winner" if shares(result) == shares(truth) else "wrong winner"


@click.command()
@click.option("--showdowns", default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--models", "folder", default=MODELS, type=click.Path(exists=True, path_type=Path))
def evaluate(showdowns: int, seed: int, folder: Path) -> None:
    fetch(MODELS / "work/art")
    art, reader = load_art(MODELS / "work/art", held_out=True), Reader(Networks(folder, threads=1))
    tally: Counter[str] = Counter()
    for n in track(range(showdowns), "Showdowns"):
        rng = np.random.default_rng([seed, n])
        game = find_game(pick(rng, _GAMES), HouseRules(joker="wild"))
        groups = lay_showdown(rng, game)
        picture, view = _photo(rng, art, groups)
        scene = reader.read(picture)
        tally += _tally_cards(scene, groups, view) + Counter(["showdowns", outcome(game, scene, groups)])
    rates = [(name, "showdowns") for name in ("right winner", "no winner named", "wrong winner")]
    rates += [(f"{name} found", name) for name in ("cards", "jokers", "backs")]
    for name, among in [*rates, *((f"{name} wrong", name) for name in ("reads", "backs reported"))]:
        click.echo(f"{name:22}{tally[name]:6} of {tally[among]:6}  {tally[name] / max(tally[among], 1):7.2%}")


if __name__ == "__main__":
    evaluate()
