"""Hands that a recap has something to say about."""

from tests.support.evenings import BOARD, check_down, showdown, tap, walk


def _shown(table, hands):
    tap(table, "board", BOARD)
    for name, cards in hands.items():
        tap(table, f"seat-{name}", cards)


def all_in(rig, **hands):
    """Before the flop. Those with no hand given fold."""

    def play(table):
        if table.play.is_over:
            table.next_hand()
        to = min(table.play.opened.deal.stacks[name] for name in hands)
        while table.play.action.turn and table.play.action.turn.kind == "bet" and not table.play.action.street:
            name, has_bet = table.play.action.to_act[0], table.play.action.betting.round.bet == to
            table.edit.move(name, *(["fold"] if name not in hands else ["call"] if has_bet else ["bet", to]))
        check_down(table)
        _shown(table, hands)

    rig.do(play)


def cards_only(rig, **hands):
    def play(table):
        if table.play.is_over:
            table.next_hand()
        _shown(table, hands)

    rig.do(play)


def eventful_night(rig, third="Cy"):
    """A walk, Bo's four fours, Ann's aces beaten on the river by two deuces, and an all-in."""
    rig.night("Ann", "Bo", third)
    walk(rig)
    showdown(rig, **{third: ""}, Ann="Qs Qh", Bo="4s 4d")
    showdown(rig, **{third: ""}, Ann="As Ah", Bo="2s 2h")
    all_in(rig, Ann="Js Jh", **{third: "Ks Qd"})
