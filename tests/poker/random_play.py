"""Seeded random hands of every game and structure, checked after each event."""

from tableside.errors import TablesideError
from tableside.poker.cards.deck import known, without
from tableside.poker.engine import engine
from tableside.poker.engine import events as e
from tableside.poker.engine.stakes import Setup, Stakes
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import find_game, standard_games

GAMES = [game.name for game in standard_games() if game.family.has_betting]
LIMITS = ["fixed-limit", "spread-limit", "pot-limit", "no-limit"]
MOST_EVENTS = 1000


def random_setup(rng, name, limit):
    choice = rng.choice
    rules = HouseRules(
        joker=choice(["none", "none", "wild", "bug"]),
        jokers=choice([1, 2]),
        raise_cap=choice([3, 1, "none"]),
        cap_heads_up=choice([False, True]),
        short_all_in_reopens=choice(["by-structure", "over-half"]),
        premature_turn=choice(["set-aside", "reshuffle"]),
        kill=choice(["half", "full"]),
        killer_acts_last=choice([False, True]),
        wild_in_hi_lo=choice(["two-values"] * 9 + ["one-value"]),
        buy_last_card_up=choice([False, True]),
        roll_your_own=choice([False, True]),
        lowball_opening=choice(["call", "raise"]),
        lowball_draws=choice([1, 3]),
        draw_limit=choice(["by-game", 5]),
        fantasyland_cards=choice([13, 14]),
    )
    game, chip = find_game(name, rules), choice([1, 5])
    blinds = rng.random() < (0.1 if game.family.has_up_cards else 0.8)
    units = {"ante": choice([0, 1]), "bring_in": choice([0, 1, 2, 4]), "small_bet": 4, "big_bet": 8, "point": 3}
    units |= {"small_blind": 2 * blinds, "big_blind": 4 * blinds, "last_card_price": 2}
    stakes = Stakes(limit=limit, chip=chip, **{key: amount * chip for key, amount in units.items()})
    players = [f"P{number}" for number in range(1, choice([game.most_players, rng.randint(2, game.most_players)]) + 1)]
    stacks = {player: chip * rng.randint(1, choice([10, 60, 200])) for player in players}
    killer = choice(players) if stakes.is_limited and rng.random() < 0.15 else None
    return Setup(game, stakes, stacks, killer=killer)


def fresh_cards(rng, hand, count):
    seen = [*hand.board, *hand.stub.gone, *hand.stub.set_aside]
    seen += [card for seat in hand.live for card in known(seat.cards)]
    free = without(hand.game.deck, seen)
    if len(free) < count:  # the engine is about to shuffle the muck back in
        free = without(hand.game.deck, without(seen, hand.stub.gone))
    return tuple(rng.sample(free, count))


def legal_event(rng, hand, *, hidden, unit=None):
    """One of the events that the engine says are legal. With `hidden`, it learns hole cards only as they are shown."""
    turn = engine.turn(hand)
    player = turn.player
    seat = hand.seat(player) if player else None
    match turn.kind:
        case "deal" | "replace":
            unknown = turn.down * hidden
            return e.DealCards(player, (None,) * unknown + fresh_cards(rng, hand, turn.down + turn.up - unknown))
        case "board":
            return e.DealBoard(fresh_cards(rng, hand, turn.up))
        case "discard":
            return e.Discard(player, tuple(rng.sample(seat.down, rng.randint(0, turn.down))))
        case "throw-away":
            return e.ThrowAway(player, tuple(rng.sample(seat.down, turn.down)))
        case "offer":
            return e.KeepCard(player, rng.random() < 0.5)
        case "roll":
            return e.Roll(player, rng.choice(seat.down) or fresh_cards(rng, hand, 1)[0])
        case "buy-up":
            return e.BuyUp(player, seat.stack >= hand.stakes.last_card_price and rng.random() < 0.5)
        case "show":
            action = rng.choice([e.Show] * 6 + list(turn.actions)) if hidden else e.Show
            if action is not e.Show:
                return action(player)
            return e.Show(player, known(seat.cards) + fresh_cards(rng, hand, seat.cards.count(None)))
    weights = [{e.Fold: 2 if turn.to_call else 0.1, e.Bet: 2.5}.get(action, 8) for action in turn.actions]
    action = rng.choices(turn.actions, weights)[0]
    if action is not e.Bet:
        return action(player)
    bets, unit = turn.bets, unit or hand.stakes.chip
    between = rng.randrange(bets.least, min(bets.most, 3 * bets.least) + 1, unit)
    return e.Bet(player, rng.choice(bets.sizes or (bets.least, between, between, bets.most)))


def any_event(rng, hand):
    """Something that might happen at a careless table, legal or not."""
    player = rng.choice(hand.seats).name
    if hand.round.queue and rng.random() < 0.5:
        player = hand.round.queue[0]
    amount = hand.stakes.chip * rng.randint(1, 30)
    card = rng.choice(hand.game.deck)
    events = [
        *(kind(player) for kind in (e.Fold, e.Check, e.Call, e.BringIn, e.Straddle, e.Muck, e.DeadHand)),
        *(kind(player) for kind in (e.Show, e.TakeBack, e.Splash, e.DeclareAllIn, e.Reordered, e.StrayJoker)),
        *(kind() for kind in (e.BoxedCard, e.ExtraCards, e.Premature, e.TooManyFlopCards)),
        e.Bet(player, amount),
        e.Announce(player, rng.choice(["fold", "check", "call", "bet", "raise", "all-in"]), rng.choice([None, amount])),
        e.Push(player, ((amount,) * rng.randint(1, 3),) * rng.randint(1, 2)),
        e.ForwardMotion(player, (amount,) * rng.randint(0, 2), rng.random() < 0.7),
        e.DealCards(player, (rng.choice([card, None]),)),
        e.DealBoard((card,)),
        e.Discard(player, (None,) * rng.randint(0, 6)),
        e.Exposed(player, rng.choice([card, None]), rng.randint(1, 2)),
        e.WrongCardCount(player, rng.randint(0, 7)),
        e.DealtOut(player, rng.random() < 0.5),
        e.BurnError(rng.choice([0, 2])),
        e.Premature((card,)),
    ]
    rare = [e.Misdeal(rng.choice(list(e.Condition))), e.FouledDeck(rng.choice(["duplicate-card", "missing-card"]))]
    event = rng.choice(rare if rng.random() < 0.01 else events)
    return e.LetStand(event) if rng.random() < 0.3 else event


def check_state(hand):
    chips = sum(hand.setup.stacks.values())
    assert sum(hand.stacks.values()) + (0 if hand.result else hand.pot) == chips, "chips were made or lost"
    assert all(stack >= 0 and stack % hand.stakes.chip == 0 for stack in hand.stacks.values())
    held = len(hand.board) + sum(len(seat.cards) for seat in hand.live)
    assert held + hand.stub.left + hand.stub.muck + hand.stub.burned == len(hand.game.deck), "cards were made or lost"
    assert hand.stub.left >= 1, "the last card was dealt"


def check_result(hand):
    if not hand.result.showdown:
        return
    dead_money = sum(seat.dead_money for seat in hand.seats)
    for seat in hand.seats:
        covered = dead_money + sum(min(other.paid, seat.paid) for other in hand.seats)
        assert hand.result.payouts.get(seat.name, 0) <= covered, "a player won more than they could match"


def play_out(rng, setup, *, hidden, careless=False, unit=None):
    """Every state of one hand, from the deal to its end."""
    states = [engine.start(setup)]
    while states[-1].result is None or (careless and rng.random() < 0.6):
        hand = states[-1]
        if careless and (hand.result or rng.random() < 0.4):
            try:
                states.append(engine.apply(hand, any_event(rng, hand)))
            except TablesideError:
                continue
        else:
            states.append(engine.apply(hand, legal_event(rng, hand, hidden=hidden, unit=unit)))
        check_state(states[-1])
        assert len(states) < MOST_EVENTS, "the hand does not end"
    check_result(states[-1])
    step = rng.randrange(1, len(states))
    assert engine.replay(states[step].setup, states[step].events[:-1]) == states[step - 1], "undo gives another state"
    return states


def check_random_hand(rng, name, limit, *, careless):
    setup = random_setup(rng, name, limit)
    return play_out(rng, setup, hidden=careless or rng.random() < 0.5, careless=careless)[-1]
