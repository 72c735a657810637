"""Deals hands on a stage and films them."""

import math

from models.render.paint import Array, Rng, move, project
from models.render.tables.stage import BACK, BUTTON, CHIP, Laid, Stage, fan

SEATS = {"Ann": (-170, 195), "Bo": (-400, -20), "Cy": (200, -195), "Di": (390, 110)}
BURN = (-150, -140)
_MUCK, _POT = (110, 150), (-25, -120)


class Dealer:
    """Each move adds a frame of an arm over the spot, then `rest` frames of the table as it leaves it."""

    def __init__(self, rng: Rng, stage: Stage, *, rest: int = 4) -> None:
        self._rng, self.stage, self._rest = rng, stage, rest
        self.frames: list[Array] = []
        self.piles: dict[str, list[Laid]] = {}
        self._chips = [_from_seat(name, 100 + 12 * n, 0) for name in SEATS for n in range(2)]
        self.wait(2)

    def wait(self, frames: int, arm: tuple[float, float, float] | None = None) -> None:
        cards = [laid for pile in self.piles.values() for laid in pile]
        self.frames += [self.stage.frame(cards, self._chips, arm)] * frames

    def put(self, pile: str, cards: list[Laid], *, rest: int | None = None) -> None:
        spot = (cards or self.piles[pile])[-1]
        self.piles[pile] = cards
        self.wait(1, (spot.x, spot.y, self._rng.uniform(-0.5, 0.5)))
        self.wait(self._rest if rest is None else rest)

    def deal(self, size: int = 2) -> None:
        self.piles = {name: self.held(name, [BACK] * size) for name in SEATS}
        self.put("Ann", self.piles["Ann"])

    def deal_round(self, *, button: str) -> None:
        """Move the button, post the blinds, and deal two cards each, one at a time."""
        names = list(SEATS)
        order = names[names.index(button) + 1 :] + names[: names.index(button) + 1]
        self.put("button", [Laid(BUTTON, *_from_seat(button, -105, -10))], rest=1)
        for chips, name in enumerate(order[:2], 1):
            self._bet(name, chips, rest=0)
        hands = {name: self.held(name, [BACK] * 2) for name in order}
        for cards in (1, 2):
            for name in order:
                self.piles[name] = hands[name][:cards]
                self.wait(1)
        self.wait(self._rest)

    def round(self, **chips: int) -> None:
        """In turn each player makes their bet up to so many chips, or with none folds. The bets then go in the pot."""
        for name, count in chips.items():
            if not count:
                self.fold(name)
                self.wait(1, (*_from_seat(name, 0, 40), 0))
                self.wait(2)
            elif count > len(self.piles.get(f"{name} bet", [])):
                self._bet(name, count, rest=2)
        self.wait(3)
        bets = [chip for name in SEATS for chip in self.piles.pop(f"{name} bet", [])]
        pot = self.piles.get("pot", [])
        self.put("pot", pot + self._heap(len(bets), (_POT[0] + 7 * len(pot), _POT[1])), rest=2)

    def push(self, *winners: str) -> None:
        self.wait(2 * self._rest)
        pot = self.piles.pop("pot")
        for name in winners:
            self.put(f"{name} won", self._heap(len(pot) // len(winners), _from_seat(name, 115, 50)), rest=2)

    def _bet(self, name: str, chips: int, *, rest: int) -> None:
        self.put(f"{name} bet", [Laid(CHIP, *_from_seat(name, 31 * n - 50, 72), n) for n in range(chips)], rest=rest)

    def _heap(self, chips: int, at: tuple[float, float]) -> list[Laid]:
        return [Laid(CHIP, *self._rng.normal((*at, 0), (19, 15, 2))) for _ in range(chips)]

    def held(self, name: str, cards: list[str]) -> list[Laid]:
        x, y = SEATS[name]
        facing = math.atan2(-x, y) + self._rng.normal(0, 0.12)
        return fan(cards, x, y, facing, pitch=self._rng.uniform(26, 36), step=self._rng.uniform(0, 0.1))

    def street(self, cards: str, *, burn: bool = True, rest: int | None = None) -> None:
        if burn:
            burnt = self.piles.setdefault("burn", [])
            burnt.append(Laid(BACK, BURN[0] + 18 * len(burnt), BURN[1], self._rng.normal(0, 0.1)))
        board = list(self.piles.get("board", []))
        for card in cards.split():
            board.append(Laid(card, 72 * (len(board) - 2), self._rng.normal(0, 2), self._rng.normal(0, 0.03)))
        self.put("board", board, rest=rest)

    def fold(self, name: str) -> None:
        mucked = [Laid(BACK, *self._rng.normal((*_MUCK, 0), (9, 9, 0.5))) for _ in self.piles.pop(name)]
        self.piles["muck"] = [*self.piles.get("muck", []), *mucked]

    def show(self, name: str, cards: str, *, rest: int | None = None) -> None:
        self.put(name, self.held(name, cards.split()), rest=rest)

    def clear(self) -> None:
        self.piles = {"board": self.piles.get("board") or [Laid(BACK, 0, 0)], "button": self.piles.get("button", [])}
        self.put("board", [])

    def marks(self, fps: float) -> str:
        """The `recording.toml` for this table."""
        lines = [f"fps = {fps}", "board = [0.5, 0.5]", f"burn = {list(self.stage.fraction(*BURN))}"]
        for name, at in SEATS.items():
            lines += ["", "[[seats]]", f'name = "{name}"', f"at = {list(self.stage.fraction(*at))}"]
        return "\n".join(lines) + "\n"


def _from_seat(name: str, right: float, forward: float) -> tuple[float, float]:
    x, y = SEATS[name]
    x, y = project(move(x, y, math.atan2(-x, y)), (right, -forward))[0].tolist()
    return x, y
