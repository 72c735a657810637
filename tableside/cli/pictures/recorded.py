"""Replays a recording, and prints a line for each hand."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from tableside.cli import typed
from tableside.cli.poker.showdown import score_json, showdown_json
from tableside.cli.progress import Complaints, progress_bar, say
from tableside.devices.frames import Frame
from tableside.devices.recording.recordings import RecordingInfo, open_recording
from tableside.follow.events import TROUBLES, Alert
from tableside.poker.cards.deck import known, spell
from tableside.poker.words import listed
from tableside.referee.bets.listing import listed_moves
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.play import Play
from tableside.referee.table.table import Table
from tableside.referee.verdict.judge import Verdict
from tableside.vision.chips.colours import ChipSet
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tableside.vision.thresholds import HOLD
from tableside.vision.track.tracker import Tracker


def marked_table(info: RecordingInfo, game_name: str | None, settings: Path | None) -> Table:
    return Table(
        typed.house_game(game_name or info.game or "holdem", settings),
        info.marks,
        prices=Prices.typed(info.blinds, info.chips),
    )


def played_hands(table: Table, reader: Reader, frames: Iterable[Frame]) -> Iterator[Play]:
    tracker, trouble = Tracker(reader, chip_set=ChipSet.named(table.state.prices.chips)), None
    for frame in _with_the_last_held(frames):
        scene = tracker.see(frame)
        if not trouble and (trouble := scene.trouble):
            click.echo(TROUBLES[trouble], err=True)
        if table.camera.observe(scene) and table.play.cards.ended:
            yield table.play
    if not table.play.cards.ended:
        table.camera.finish()
        if table.play.cards.ended:
            yield table.play


def _with_the_last_held(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A video's last frame lasts as long as the others. Stills are too far apart for that to be known."""
    before = last = None
    for frame in frames:
        before, last = last, frame
        yield frame
    if before and last and last.at - before.at < HOLD / 2:
        yield replace(last, at=2 * last.at - before.at)


def replay_recording(path: Path, game_name: str | None, settings: Path | None, *, as_json: bool) -> None:
    recording, complain = open_recording(path), Complaints()
    table = marked_table(recording.info, game_name, settings)
    frames = recording.frames(complain)
    with ExitStack() as showing:
        if sys.stderr.isatty():
            frames = _with_bar(frames, recording.seconds, showing)
        for play in played_hands(table, Reader(Networks()), frames):
            say(json.dumps(hand_json(play)) if as_json else _in_words(play))
    if not table.play.cards.ended:
        click.echo("No hand was seen. Cards count once they have lain still for three frames.", err=True)
    complain.exit_if_any()


def _with_bar(frames: Iterator[Frame], seconds: float, showing: ExitStack) -> Iterator[Frame]:
    progress = showing.enter_context(progress_bar())
    task = progress.add_task("Replaying", total=seconds or None)
    for frame in frames:
        progress.update(task, completed=frame.at)
        yield frame


def _settled(play: Play) -> Verdict:
    """Nobody is there to confirm a hand that only leads, so it is a question."""
    verdict = play.verdict
    if verdict.status != "leading":
        return verdict
    why = verdict.waits or "The camera did not see how every hand ended."
    return Verdict("asking", why=why, alerts=(Alert("unsure-card", why),))


def hand_json(play: Play) -> dict[str, Any]:
    hand, verdict, action, pot = play.cards, _settled(play), play.action, play.pot
    hands = {shown.name: known(slot.card for slot in shown.slots) for shown in hand.layout.hands}
    boards = [[str(slot.card) for slot in board if slot.card] for board in hand.layout.boards]
    line: dict[str, Any] = {
        "game": hand.game.name,
        "board": boards[0],
        "boards": boards,
        "hands": {name: list(map(str, cards)) for name, cards in hands.items()},
    }
    if verdict.score:
        line = score_json(hand.game, hands, verdict.score)
    elif verdict.result:
        line = showdown_json(verdict.result) | ({} if verdict.result.hands else line)
    else:
        line |= {"shares": {}, "reason": verdict.why}
    scale = action.prices.scale
    return line | {
        "alerts": [asdict(alert) for alert in (*hand.alerts, *verdict.alerts)],
        "button": hand.seen.button or None,
        "dealt_in": list(hand.situation.dealt_in),
        "folded": list(hand.seen.folded),
        "actions": [
            {"street": street, "name": name, "action": verb}
            | ({} if verb in ("fold", "check") else {"to": None if to is None else scale.text(to)})
            for street, name, verb, to in listed_moves(action)
        ],
        "pot": pot.text if pot and pot.sure else None,
    }


def _in_words(play: Play) -> str:
    hand, verdict = play.cards, _settled(play)
    board = " and ".join(spell(known(slot.card for slot in board)) for board in hand.layout.boards)
    lines = [f"Hand {hand.number}" + (f", board {board or 'not dealt'}" if board or hand.game.board_size else "")]
    lines += [f"  {shown.name} shows {spell(slot.card for slot in shown.slots)}" for shown in hand.layout.hands]
    if folded := hand.seen.folded:
        lines.insert(1, f"  {listed(folded)} {'fold' if folded[1:] else 'folds'}")
    for alert in (*hand.alerts, *(verdict.alerts if verdict.result else ())):
        lines += [f"  Alert: {alert.message}", *(f"    {step}" for step in alert.steps)]
    if result := verdict.result:
        winners = [f"{name} ({share})" if share < 1 else name for name, share in result.shares.items()]
        lines.append(f"  {listed(winners)} {'split' if len(winners) > 1 else 'wins'}: {result.reason}.")
    elif score := verdict.score:
        lines.append(f"  Points: {', '.join(f'{name} {points:+}' for name, points in score.points.items())}.")
    else:
        lines.append(f"  No winner: {verdict.why}")
        lines += [f"    {step}" for alert in verdict.alerts for step in alert.steps]
    return "\n".join(map(typed.printable, lines))
