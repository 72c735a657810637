"""The boards and the seats, as JSON."""

from tableside.app.loop import Json, crop_key
from tableside.follow.events import Slot
from tableside.night.state import Night
from tableside.poker.cards.hands import MadeHand
from tableside.poker.showdown.open_face import Rows
from tableside.referee.hand import due
from tableside.referee.hand.play import Play
from tableside.vision.plane import Point


def board_slots_json(play: Play) -> Json:
    layout = play.cards.layout
    first, *others = ([_slot(slot) for slot in own] for own in (layout.board, *layout.other_boards))
    return {"board_slots": first, "other_boards": [{"shared": layout.shared, "slots": own} for own in others]}


def folded(play: Play) -> list[str]:
    """In order, be it tapped or seen."""
    action, out = play.action, {*play.cards.situation.folded, *play.action.seen_folds}
    in_order = (*(move.player for move in action.moves if move.gives_up), *action.seen_folds, *sorted(out))
    return [name for name in dict.fromkeys(in_order) if name in out]


def seats_json(play: Play, marks: dict[str, Point], night: Night | None) -> list[Json]:
    """Every shown hand, then those dealt in or marked who have not shown."""
    hand, out = play.cards, folded(play)
    shown = {each.name for each in hand.layout.hands}
    others = dict.fromkeys([*hand.situation.dealt_in, *(marks if play.opened.night is None else ())])
    holding = () if hand.ended else hand.situation.live if play.mode != "cards" else hand.seen.face_down
    places: list[tuple[str, str | None, Point | None]] = [
        (each.name, each.id, marks.get(each.name, each.at)) for each in hand.layout.hands
    ]
    places += [(name, None, marks.get(name)) for name in others if name not in shown]
    return [
        {
            "id": hand_id,
            "name": name,
            "number": play.deal.seats.get(name) if play.deal else None,
            "at": at,
            "face_down": hand_id is None and name in holding and name not in out,
            "folded": name in out,
            **_cards(play, name),
            **_moves(play, name),
            **_stack(play, name, night),
        }
        for name, hand_id, at in places
    ]


def _cards(play: Play, name: str) -> Json:
    hand, verdict = play.cards, play.verdict
    rows = verdict.score.hands.get(name) if verdict.score else None
    boards = [on_board.get(name, {}) for on_board in verdict.result.made] if verdict.result else []
    boards = [dict(zip(Rows._fields, rows.rows, strict=True))] if rows else boards or [{}]
    made = [{half: _made(best) for half, best in on_board.items()} for on_board in boards]
    return {
        "slots": [_slot(slot) for slot in hand.slots_of(name)],
        "due": {
            "cards": list(map(str, due.hand_due(play, name))),
            "up_cards": list(map(str, due.up_cards_due(play, [name]))),
            "to_place": due.to_place(play, name) if hand.game.family.has_rows else 0,
        },
        "made": made[0],
        "made_by_board": made,
        "in_fantasyland": name in hand.situation.fantasyland,
        **({"fouled": rows.fouled, "royalties": rows.royalties, "fantasyland": rows.fantasyland} if rows else {}),
    }


def _moves(play: Play, name: str) -> Json:
    action, hand = play.action, play.action.hand
    moves = [move for move in action.moves if move.street == action.street]
    bets = [move for move in moves if move.move == "bet"]
    last = next((move for move in reversed(moves) if move.player == name), None)
    blinds = play.opened.game.family.has_blinds and not action.street
    draws = (move.amount for move in reversed(action.moves) if move.player == name and move.move == "draw")
    described: Json = {
        "last_move": last and last.move,
        "raised": any(move is last for move in (bets if blinds else bets[1:])),
        "drew": next(draws, None),
    }
    if hand and play.pot and play.deal and name in play.deal.players:
        is_open = not play.is_over and hand.street_index == action.street
        described["bet"] = hand.money(hand.seat(name).bet if is_open else 0)
        described["bet_sure"] = not last or (last.sure and all(move.sure for move in bets))
    return described


def _stack(play: Play, name: str, night: Night | None) -> Json:
    deal = play.opened.deal
    if not deal or name not in deal.stacks:
        return {}
    now = play.action.betting.seat(name) if play.action.betting and not play.is_over else None
    stack = now.stack if now else deal.stacks[name] + play.nets.get(name, 0)
    if night and name in night.people and (chips := night.people[name].chips) is not None:
        # The night has the chips that were bought since the deal, and this hand's result once it has one.
        stack = chips + now.stack - deal.stacks[name] if now else stack if night.people[name].gone else chips
    amounts = deal.stakes.scale.texts({"stack": stack, "bet": now.bet if now else 0})
    return {**amounts, "all_in": now is not None and now.is_live and not now.can_bet}


def _made(made: MadeHand) -> Json:
    return {"name": made.name, "cards": [str(card) for card in made.cards]}


def _slot(slot: Slot) -> Json:
    return {
        "id": str(slot.id),
        "card": str(slot.card) if slot.card else None,
        "doubtful": not slot.sure and slot.is_face_up,
        "fixed": slot.fixed,
        "crop": f"/api/crops/{crop_key(slot.crop)}" if slot.crop else None,
    }
