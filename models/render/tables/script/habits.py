"""What people do at a home game that no rule tells them to. A table keeps its habits for a sitting."""

from collections.abc import Collection, Iterable
from random import Random

# The share of tables that have each.
HABITS = {
    # Cards that are still in play.
    "guards": 0.35,  # A chip stands on the hole cards.
    "rests": 0.35,  # A hand lies on them.
    "holds": 0.25,  # They are held off the table.
    "peeks": 0.6,  # They are looked at again, and put down a little apart.
    "shows-neighbour": 0.2,  # They lie face up for two seconds while the betting is open.
    # Folds.
    "tosses": 0.35,  # Anywhere in the middle, and not to one muck.
    "lingers": 0.25,  # Only pushed a little forward, and left there.
    "flashes": 0.25,  # A card turns over on its way.
    "folds-face-up": 0.25,  # Facing the last bet.
    # The end of a hand.
    "mucks": 0.5,  # A beaten hand is thrown away unseen.
    "slow-shows": 0.3,
    "pushes-up": 0.3,  # A hand is shown beside the board.
    "turns-down": 0.25,  # A beaten hand that was shown is thrown away before the pot moves.
    "nudges-board": 0.15,  # The board cards that play are pushed up.
    "winner-shows": 0.3,  # One card or all, when everyone else has folded.
    "turns-up-fold": 0.2,  # A folded hand is dug out and shown afterwards.
    "rabbits": 0.25,
    # Chips.
    "stacks-bets": 0.4,
    "straddles": 0.1,
    "leaves-bets": 0.12,  # They are pulled in only after the next cards are dealt.
    "makes-change": 0.25,  # A big chip goes in, and change comes back.
    "splashes": 0.08,  # A call is thrown straight into the pot.
    "spoken-calls": 0.1,  # The last call is only spoken, and paid if it loses.
    "riffles": 0.35,  # Chips are shuffled or restacked.
    "tidies-pot": 0.2,
    # Dealing.
    "no-button": 0.2,
    "one-dealer": 0.15,  # One player deals every hand, while the button moves.
    "deals-in-packets": 0.08,  # Each player gets all their cards before the next gets any.
    "deck-down": 0.4,  # The stub lies by the dealer between streets.
    "two-decks": 0.25,  # One is shuffled on the table during the hand, and the next deal comes at once.
    "washes": 0.15,  # The deck is spread face down and stirred between hands.
    # The room.
    "tanks": 0.4,  # Somebody thinks for up to a minute.
    "sits-out": 0.2,
    "left-handed": 0.3,  # Chips stand to the left of the cards, and the button to the right.
    "drinks": 0.35,  # A glass or a phone is put down.
    "lamps": 0.2,  # The light changes.
}


class Habits:
    """`names` are the table's, or None to draw them. About half of the players share each."""

    def __init__(self, rng: Random, players: Iterable[str], names: Collection[str] | None) -> None:
        drawn = [habit for habit, share in HABITS.items() if rng.random() < share]
        self.names = [habit for habit in HABITS if habit in (drawn if names is None else names)]
        self._own = {(habit, name) for name in players for habit in self.names if rng.random() < 0.55}
        self.burns = rng.choice(("fanned", "stacked", "tucked"))  # Tucked under the pot.
        self.board_pitch = rng.uniform(65, 82)
        self.board_gap = rng.uniform(94, 125)  # From one board's row to the next.
        self.scatter = rng.uniform(10, 24)  # By how much a pitched card misses.
        self.pitch_seconds = rng.uniform(0.4, 0.9)
        self.ups_in_front = rng.random() < 0.6  # Stud's up cards lie in front of the hole cards, and not beside them.
        self.bet_reach = rng.uniform(105, 160)  # From a player's cards to their bet.
        self.button_side = rng.uniform(105, 180)

    def has(self, habit: str, player: str = "") -> bool:
        return (habit, player) in self._own if player else habit in self.names
