"""The "something went wrong" list."""

from collections.abc import Callable
from dataclasses import dataclass

from tableside.poker.engine import events
from tableside.poker.engine.ending import asked_to_see
from tableside.poker.engine.events import Condition, Event
from tableside.poker.errors import Malformed
from tableside.poker.games.game import Game
from tableside.poker.rulings.ruling import Rule, Ruling
from tableside.poker.words import counted
from tableside.referee.hand.events import Mishap

WINNER_ASKS, OTHER_ASKS = "winner-asks-to-see", "asks-to-see"


@dataclass(frozen=True, slots=True)
class MishapKind:
    kind: str
    label: str
    event: Callable[..., Event] | None  # Given the player, and the chips of each of the `amounts`.
    names_a_player: bool = False
    applies: Callable[[Game], bool] = lambda _: True
    amounts: tuple[str, ...] = ()  # What is asked for, in full tracking.
    in_general: Callable[[str], Ruling] | None = None  # Given the player. For when the engine cannot be asked.


def _misdeal(condition: Condition, label: str) -> MishapKind:
    return MishapKind(condition.value, label, lambda _: events.Misdeal(condition))


def _burns(game: Game) -> bool:
    return any(street.burn for street in game.streets)


DEALING = (
    MishapKind("misdeal", "Misdeal", lambda _: events.Misdeal()),
    MishapKind("exposed-first-card", "The first card dealt was exposed", lambda name: events.Exposed(name), True),
    MishapKind("exposed-card", "A later hole card was exposed", lambda name: events.Exposed(name, nth=2), True),
    _misdeal(Condition.TWO_CARDS_EXPOSED, "Two or more cards were exposed"),
    MishapKind("boxed-card", "A card was face up in the deck", lambda _: events.BoxedCard()),
    _misdeal(Condition.TWO_BOXED_CARDS, "Two or more cards were face up in the deck"),
    MishapKind("extra-card", "One extra card was dealt", lambda _: events.ExtraCards()),
    _misdeal(Condition.TWO_EXTRA_CARDS, "Two or more extra cards were dealt"),
    _misdeal(Condition.WRONG_CARD_COUNT, "A player was dealt the wrong number of cards"),
    _misdeal(Condition.OUT_OF_SEQUENCE, "A card was dealt out of order"),
    _misdeal(Condition.WRONG_FIRST_SEAT, "The first card went to the wrong player"),
    _misdeal(Condition.BUTTON_OUT_OF_POSITION, "The button was at the wrong seat"),
    _misdeal(Condition.EMPTY_SEAT_DEALT, "Cards went to an empty seat"),
    _misdeal(Condition.PLAYER_DEALT_OUT, "A player was dealt out"),
    MishapKind("missed-burn", "No card was burnt", lambda _: events.BurnError(0), applies=_burns),
    MishapKind("double-burn", "Two cards were burnt", lambda _: events.BurnError(2), applies=_burns),
    MishapKind(
        "premature-card",
        "The next card came before the betting was over",
        lambda _: events.Premature(),
        applies=lambda game: game.family.has_betting,
    ),
    MishapKind(
        "too-many-flop-cards",
        "The flop has too many cards",
        lambda _: events.TooManyFlopCards(),
        applies=lambda game: game.board_size > 0,
    ),
    MishapKind(
        "reordered", "A player reordered their up cards", events.Reordered, True, lambda game: game.family.has_up_cards
    ),
    MishapKind("dead-hand", "A hand touched the muck", events.DeadHand, True, lambda game: game.family.has_betting),
    MishapKind(
        "stray-joker",
        "A joker turned up",
        lambda _: events.StrayJoker(),
        applies=lambda game: game.rules.joker == "none",
    ),
    MishapKind("duplicate-card", "The deck has two of one card", lambda _: events.FouledDeck("duplicate-card")),
    MishapKind("odd-back", "A card has a different back", lambda _: events.FouledDeck("odd-back")),
    MishapKind("missing-card", "A card is missing from the deck", lambda _: events.FouledDeck("missing-card")),
)


def _conduct(
    rule: Rule, label: str, event: Callable[..., Event], verdict: str, amounts: tuple[str, ...] = ()
) -> MishapKind:
    def in_general(player: str) -> Ruling:
        return Ruling(rule, verdict.replace("PLAYER", player))

    return MishapKind(rule.value, label, event, True, lambda game: game.family.has_betting, amounts, in_general)


def _request(kind: str, label: str) -> MishapKind:
    def ruling(player: str) -> Ruling:
        return Ruling(Rule.ASK_TO_SEE, asked_to_see(player, by_winner=kind == WINNER_ASKS))

    return MishapKind(
        kind, label, None, True, lambda game: game.family.has_betting and game.rules.ask_to_see, (), ruling
    )


CONDUCT = (
    _conduct(
        Rule.STRING_BET,
        "A string bet",
        lambda name, first, rest: events.Push(name, (first, rest)),
        "With nothing said, only PLAYER's first motion counts. The rest goes back.",
        ("The first motion", "What came after it"),
    ),
    _conduct(
        Rule.OVERSIZED_CHIP,
        "One large chip went in, with nothing said",
        lambda name, chips: events.Push(name, ((sum(chips),),)),
        "Facing a bet, PLAYER has only called. Otherwise the chip opens for its value, or the largest legal bet.",
        ("The chip's value",),
    ),
    _conduct(
        Rule.HALF_RAISE,
        "The wrong amount went in, with nothing said",
        lambda name, chips: events.Push(name, (chips,)),
        "Half a raise or more binds PLAYER to a full one. Anything less is a call.",
        ("The chips that went in",),
    ),
    _conduct(
        Rule.DECLARATION,
        "A player said 'raise', and then tried to call or fold",
        lambda name: events.Announce(name, "raise"),
        "What is said in turn is binding, so PLAYER has to make at least the smallest raise.",
    ),
    _conduct(
        Rule.FORWARD_MOTION,
        "A player moved chips or cards forward, and the next one acted",
        events.ForwardMotion,
        "A forward motion that makes someone else act is binding, so PLAYER has to complete it.",
        ("The chips, or 0 for the cards",),
    ),
    _conduct(
        Rule.UNNOTICED_RAISE,
        "A player called, and had not noticed the raise",
        events.TakeBack,
        "If nobody has acted since, PLAYER may take the chips back and think again. Otherwise the call stands.",
    ),
    _conduct(
        Rule.SPLASHED_POT,
        "A player splashed the pot",
        events.Splash,
        "Count the pot, and put PLAYER's bet back in front of them until the round ends.",
    ),
    MishapKind(
        "misplaced-button",
        "The last hand was played with the button at the wrong seat",
        None,
        in_general=lambda _: Ruling(
            Rule.MISPLACED_BUTTON,
            "The last hand stands, and everyone gets each position once.",
            ("Move the button to the seat that missed it.", "Pass over the seat that had it too soon, once."),
        ),
    ),
    MishapKind(
        Rule.PLAYING_THE_BOARD.value,
        "A player threw their cards away, and then claimed the board",
        None,
        True,
        lambda game: game.board_size == 5 and all(half.pick == "any-five" for half in game.halves),
        in_general=lambda name: Ruling(
            Rule.PLAYING_THE_BOARD,
            f"{name} threw the hand away before declaring, and gave up the pot.",
            ("If it was declared in time, tap in the cards or award the pot.",),
        ),
    ),
    _request(WINNER_ASKS, "The winner asks to see a mucked hand"),
    _request(OTHER_ASKS, "Another player asks to see a mucked hand"),
)


def kind_of(game: Game, mishap: Mishap) -> MishapKind:
    entry = next((entry for entry in (*DEALING, *CONDUCT) if entry.kind == mishap.kind), None)
    if not entry or not entry.applies(game):
        raise Malformed(f"{mishap.kind[:40]!r} is not on the list of what can go wrong in {game.title}.")
    if entry.names_a_player and not mishap.player:
        raise Malformed("Say which player it happened to.")
    return entry


def as_event(game: Game, mishap: Mishap, chip: int = 1) -> Event:
    entry = kind_of(game, mishap)
    assert entry.event
    if len(mishap.amounts) != len(entry.amounts):
        raise Malformed(f"That takes {counted(len(entry.amounts), 'amount')}.")
    # Nobody counts each chip, so every amount but a single chip's is taken to have a small one in it.
    motions = (tuple(filter(None, (min(amount, chip), amount - min(amount, chip)))) for amount in mishap.amounts)
    event = entry.event(mishap.player, *motions)
    return events.LetStand(event) if mishap.stands else event
