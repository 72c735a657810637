"""Compares each hand that a table followed with what really happened."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from models.render.tables.script.sitting import Script
from models.render.tables.script.truth import Truth
from tests.support.sittings import Sitting
from tests.support.watching import Followed, Takings, watch

QUESTION = "unsure-card"

Step = tuple[int, str, str]


@dataclass
class Outcome:
    truth: Truth
    followed: list[Followed]  # One, unless a hand was missed or an extra one made up.
    names: dict[str, str]  # Who sits at each numbered seat.
    is_priced: bool
    turned_up: dict[str, float]  # When each card first was, from this hand's start on.

    def _named(self, names: Iterable[str]) -> list[str]:
        return [self.names.get(name, name) for name in names]

    def _is_due(self, takings: Takings) -> bool:
        due = {name: str(part) for name, part in self.truth.takings.items()}
        return dict(zip(self._named(takings), takings.values(), strict=True)) == due

    @cached_property
    def line(self) -> dict[str, Any]:
        return max(self.followed, key=lambda hand: len(hand.history)).line if self.followed else {}

    @property
    def alerts(self) -> dict[str, str]:
        last = {alert["kind"]: alert["message"] for alert in self.line.get("alerts", [])}
        return {kind: words for hand in self.followed for kind, words in hand.alerts.items()} | last

    @property
    def wrong(self) -> bool:
        """At some moment, a wrong result was final."""
        return any(final is not None and not self._is_due(final) for hand in self.followed for final in hand.finals)

    @property
    def changed(self) -> bool:
        return any(len(hand.finals) > 1 for hand in self.followed)

    @property
    def leaked(self) -> list[str]:
        published = [each for hand in self.followed for each in hand.published.items()]
        # Before it lay face up, its name can only be a misreading of another card.
        return [card for card, at in published if self.turned_up.get(card, 0) <= at < self.truth.private.get(card, 0)]

    @property
    def false_alerts(self) -> list[str]:
        return [kind for kind in self.alerts if kind not in (self.truth.error, QUESTION)]

    @property
    def caught(self) -> bool:
        return self.truth.error in self.alerts or any(self.truth.error in hand.prompts for hand in self.followed)

    @property
    def has_result(self) -> bool:
        """It ended on the right result."""
        last = [hand.finals[-1] for hand in self.followed if hand.finals]
        return len(last) == 1 and last[0] is not None and self._is_due(last[0])

    @property
    def ledger_is_wrong(self) -> bool:
        true = {name: net for name, net in self.truth.nets.items() if net}
        entered = ({name: net for name, net in hand.play.nets.items() if net} for hand in self.followed)
        return any(nets and nets != true for nets in entered)

    @property
    def has_cards(self) -> bool:
        boards = {frozenset(board) for board in self.line.get("boards") or [self.line.get("board", [])]}
        hands = self.line.get("hands", {})
        shown = dict(zip(self._named(hands), map(set, hands.values()), strict=True))
        has_boards = boards == {frozenset(board) for board in (self.truth.board, *self.truth.other_boards)}
        return has_boards and all(shown.get(name) == set(cards) for name, cards in self.truth.shown.items())

    @property
    def misses(self) -> list[str]:
        """Every way in which it falls short, worst first. The moves and amounts are counted apart."""
        truth, line = self.truth, self.line
        failed = {
            "wrong": self.wrong,
            "changed": self.changed,
            "leaked": self.leaked,
            "extra": len(self.followed) > 1,
            "missed": not self.followed and not truth.is_void,
            "false-alert": self.false_alerts,
            "uncaught": truth.error and not self.caught,
        }
        if self.followed and not truth.error:
            failed |= {
                "asked": QUESTION in self.alerts,
                "ledger": self.ledger_is_wrong,
                "no-result": not self.has_result and not self.wrong,
                "cards": not self.has_cards,
                "button": self._named([line["button"]]) != [truth.button],
                "dealt_in": self._named(line["dealt_in"]) != truth.dealt_in,
                "folded": self._named(line["folded"]) != truth.folded,
            }
        return [kind for kind, fails in failed.items() if fails]

    def _steps(self) -> tuple[list[tuple[Step, int]], list[tuple[Step, str | None]]]:
        """The true moves and those reported, without checks, and each one's amount."""
        true = [((m.street, m.name, m.action), m.to) for m in self.truth.moves if m.action not in ("check", "muck")]
        given = [each for each in self.line.get("actions", []) if each["action"] != "check"]
        return true, [((m["street"], *self._named([m["name"]]), m["action"]), m.get("to")) for m in given]  # type: ignore[misc]

    @property
    def has_moves(self) -> bool:
        true, given = self._steps()
        return [step for step, _ in true] == [step for step, _ in given]

    @property
    def amounts(self) -> Counter[str]:
        """How many there were "due", and how many of them were given "right" and "wrong"."""
        true, given = self._steps()
        tally = Counter(due=sum(to > 0 for _, to in true))
        matcher = SequenceMatcher(None, [step for step, _ in true], [step for step, _ in given], autojunk=False)
        for a, b, size in matcher.get_matching_blocks():
            for (_, to), (_, read) in zip(true[a : a + size], given[b : b + size], strict=True):
                if to and read:
                    tally["right" if Decimal(read) * 100 == to else "wrong"] += 1
        return tally


def outcomes(sitting: Sitting) -> list[Outcome]:
    script, begun = sitting.script, watch(sitting)
    is_named, is_priced = script.plan.marked or script.plan.night, script.plan.priced or script.plan.night
    names = {} if is_named else _who_sits_where(script.hands, begun)
    return [
        Outcome(truth, followed, names, is_priced, _turned_up(script, truth))
        for truth, followed in zip(script.hands, begun, strict=True)
    ]


def _turned_up(script: Script, truth: Truth) -> dict[str, float]:
    shots = (shot for shot in reversed(script.shots) if shot.at >= truth.start)
    return {piece.name: shot.at for shot in shots for piece in shot.pieces if piece.kind == "face"}


def _who_sits_where(hands: list[Truth], begun: list[list[Followed]]) -> dict[str, str]:
    """One naming for the whole sitting: by the cards that a seat showed, and otherwise by its place in the deal."""
    votes = Counter[tuple[str, str]]()
    for truth, followed in zip(hands, begun, strict=True):
        for line in (hand.line for hand in followed):
            for seat, cards in line.get("hands", {}).items():
                votes.update({(seat, name): 2 for name, held in truth.shown.items() if set(cards) == set(held)})
            for key in ("dealt_in", "folded"):
                if len(line[key]) == len(getattr(truth, key)):
                    votes.update(zip(line[key], getattr(truth, key), strict=True))
    names: dict[str, str] = {}
    for (seat, name), _ in votes.most_common():
        if seat not in names and name not in names.values():
            names[seat] = name
    return names
