"""Puts what is believed of a hand into the one event that the room is told."""

from dataclasses import replace

from tableside.follow.dealing.players import Players
from tableside.follow.disclosure import Facts, Gate, Showing
from tableside.follow.events import EXTRA, HandSoFar, Layout, Seen, Shown
from tableside.follow.games.base import LASTING, Tabled
from tableside.follow.grouping.hands import cards_each
from tableside.follow.play import chances as p
from tableside.follow.play.play import Play
from tableside.vision.scene import Scene


def report(play: Play, players: Players, gate: Gate, record: HandSoFar, scene: Scene) -> Seen:
    cards, game, earlier = play.cards, record.game, players.earlier
    layouts = gate.disclose([_named(layout, play, record) for layout in cards.layouts], _facts(play, record, scene.at))
    # In a hand that was joined in the middle, those who had folded were never seen.
    is_whole = players.deal.over and players.deal.piles and (players.were_dealt or not play.had_begun)
    dealt = [seat for seat in play.table.order if seat in play.audit.dealt_in]
    seen = Seen(layouts, street=play.street, last_up=cards.last_up)
    if earlier:
        street = max(seen.street, earlier.street * play.is_won)  # Its streets would now pass for rabbits.
        seen = replace(seen, street=street, dealt_in=earlier.dealt_in, places=earlier.places, button=earlier.button)
    elif is_whole:
        button = players.button.name if players.button else ""
        seen = replace(seen, dealt_in=tuple(s.name for s in dealt), places=tuple(s.at for s in dealt), button=button)
    if not game.family.has_betting:
        is_set = {hand.name for hand in layouts[0].hands if all(slot.is_face_up for slot in hand.slots)}
        playing = dict.fromkeys([*seen.dealt_in, *(hand.name for hand in layouts[0].hands)])
        unset = tuple(name for name in playing if name not in is_set)
        return replace(seen, face_down=unset, more_to_show=bool(unset))

    before = earlier or Seen(())
    moves = (*before.moves, *(move for move in play.moves() if move.player not in before.folded + before.mucked))
    mucked = [*before.mucked, *(seat.name for seat in play.mucked())]
    gone = {*mucked, *(move.player for move in moves if move.kind == "fold")}
    shown = {hand.name for hand in layouts[0].hands if game.family.is_shown([slot.is_face_up for slot in hand.slots])}
    waiting = [seat.name for seat in dealt if seat.name not in shown | gone or seat in play.turning]
    if play.settled and shown and not play.is_won:
        mucked, waiting = mucked + waiting, []
    held = [card for hand in cards.tabled.values() for card in hand.cards if card.number in gate.public]
    return replace(
        seen,
        face_down=tuple(waiting),
        more_to_show=not play.settled and bool(shown or gone),
        more_to_deal=cards.more_to_deal and not (play.is_won or play.is_pushed or play.is_cleared),
        cards_each=0 if game.family.order_matters or play.is_won else cards_each(held, game),
        trouble=scene.trouble if shown else None,
        moves=moves if seen.dealt_in else (),
        mucked=tuple(mucked) if seen.dealt_in else (),
        all_in=play.all_in,
        pot=players.chips.pot,
        pot_to=tuple(seat.name for seat in play.pot_to),
    )


def _facts(play: Play, record: HandSoFar, now: float) -> Facts:
    audit, cards = play.audit, play.cards

    def showing(hand: Tabled) -> Showing:
        is_up, chance = hand.until > now, audit.shown_down(hand.id)
        has_won = play.settled and any(each == hand.id and seat in audit.leaders for each, seat in audit.best.shown)
        if hand.is_tease:  # The winner may show one card, which is no sign of anything.
            chance = is_up and play.settled and play.is_won and play.seats.zones.seat_at(hand.place) in audit.best.live
        is_nobodys = hand.may_be_a_board and audit.is_nobodys(hand.id)
        lasted, vouched = is_up and now - hand.since >= LASTING, hand.id in record.names
        return Showing(chance, lasted, hand.is_whole, vouched, is_nobodys, is_up or hand.is_public, has_won)

    hands = {hand.id: showing(hand) for hand in cards.tabled.values()}
    decided = play.settled or play.asking or (play.is_won and audit.sureness >= p.TO_PUBLISH)
    return Facts(
        record.game,
        record.situation,
        play.street,
        hands,
        play.all_in,
        decided,
        play.is_won,
        cards.last_up,
        cards.exposed,
    )


def _named(layout: Layout, play: Play, record: HandSoFar) -> Layout:
    """With each hand under its player's name, clockwise, and without the up cards of those who are out."""
    hands, order = list[Shown](), [seat.name for seat in play.table.order]
    for hand in sorted(layout.hands, key=lambda hand: -play.audit.shown_down(hand.id)):
        hands.append(_owned(hand, play, {each.name for each in hands}))
    is_last = record.situation.street is not None and len(hands) >= len(record.situation.live)
    if not (is_last or play.asking or (play.settled and not play.has_the_pot)):
        # Another hand, or the pot, may yet say whose they are.
        hands = [replace(hand, or_name="") for hand in hands]
    out = {seat.name for seat in play.out}
    hands = [hand for hand in hands if hand.maybe_folded or hand.name not in out or hand.id not in play.cards.owners]
    hands.sort(key=lambda hand: order.index(hand.name) if hand.name in order else len(order))
    return replace(layout, hands=tuple(hands))


def _owned(hand: Shown, play: Play, taken: set[str]) -> Shown:
    """A hand that may or may not be in the pot is asked about, once nothing else can tell."""
    audit, tabled = play.audit, play.cards.tabled.get(hand.id)
    doubt = play.asking and 1 - audit.shown_down(hand.id) > p.TO_ASK and audit.claims(hand.id) > 1 - p.TO_SETTLE
    if hand.id.rstrip(EXTRA) in play.cards.owners:
        return replace(hand, maybe_folded=doubt)
    owners = [seat for seat, chance in audit.owners(hand.id.rstrip(EXTRA)) if chance > p.TO_ASK]
    if hand.id.endswith(EXTRA):
        return replace(hand, name=next((f"Beside {seat.name}" for seat in owners if seat), play.seats.free_name(taken)))
    if tabled and tabled.is_tease:
        owners = [play.seats.zones.seat_at(tabled.place)]
    names = [seat.name for seat in owners if seat]
    name = next((name for name in names if name not in taken), "") or play.seats.free_name(taken)
    or_name = next((other for other in names if other != name), "")
    is_strangers = None in owners and play.table.is_known and audit.shown_down(hand.id) >= p.TO_PUBLISH
    return replace(hand, name=name, or_name=or_name, maybe_folded=doubt or is_strangers)
