"""Renders the demo's recording: `python -m models.demo`."""

from pathlib import Path

import cv2
import numpy as np

from models.render.art.plain import plain_art
from models.render.paint import Array
from models.render.tables.dealer import Dealer
from models.render.tables.stage import Stage
from tableside.bundled import DEMO

FPS = 3


def write_video(path: Path, frames: list[Array], fps: float) -> None:
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, frames[0].shape[1::-1])
    for frame in frames:
        video.write(frame)
    video.release()


def _showdown(dealer: Dealer) -> None:
    """The kicker decides."""
    dealer.deal_round(button="Di")
    dealer.round(Cy=2, Di=0, Ann=2, Bo=2)
    dealer.street("Ks 9d 4c")
    dealer.round(Ann=3, Bo=0, Cy=3)
    dealer.street("4h")
    dealer.street("2s")
    dealer.show("Ann", "Ah Kd")
    dealer.show("Cy", "Kc Qh")
    dealer.push("Ann")


def _all_in(dealer: Dealer) -> None:
    """Three hands are turned up on the flop, and two of them split the pot."""
    dealer.deal_round(button="Ann")
    dealer.round(Di=2, Ann=2, Bo=2, Cy=2)
    dealer.street("Tc Jd 3s")
    dealer.round(Bo=5, Cy=0, Di=5, Ann=5)
    for name, cards in {"Bo": "Qs Qc", "Di": "Ad Kh", "Ann": "As Kd"}.items():
        dealer.show(name, cards, rest=2)
    dealer.wait(3 * FPS)
    dealer.street("Qh", rest=2 * FPS)
    dealer.street("6c")
    dealer.push("Di", "Ann")


def _folded(dealer: Dealer) -> None:
    dealer.deal_round(button="Bo")
    dealer.round(Ann=0, Bo=2, Cy=2, Di=2)
    dealer.street("9h 5h 8c")
    dealer.round(Cy=4, Di=0, Bo=0)
    dealer.push("Cy")


def main() -> None:
    rng = np.random.default_rng(3)
    dealer = Dealer(rng, Stage(rng, plain_art(rng)), rest=4)
    for play in (_showdown, _all_in, _folded):
        play(dealer)
        dealer.wait(3 * FPS)
        dealer.clear()
    for frame in {id(frame): frame for frame in dealer.frames}.values():
        cv2.putText(frame, "rendered, not filmed", (16, 32), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (200, 220, 200), 1)
    DEMO.mkdir(exist_ok=True)
    write_video(DEMO / "rendered.mp4", dealer.frames, FPS)
    (DEMO / "recording.toml").write_text(f'blinds = ["0.50", "1.00"]\nchips = {{ blue = "0.50" }}\n{dealer.marks(FPS)}')


if __name__ == "__main__":
    main()
