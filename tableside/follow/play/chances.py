"""Every chance that the model of the play uses. Each is roughly how often that is the next thing to be seen."""

# What a player does in turn.
CHECK, BET = 0.6, 0.3
FOLD, CALL, RAISE = 0.4, 0.4, 0.12  # Facing a bet.
FREE_FOLD = 0.03  # With no bet seen to face.
MUCK = 0.3  # At the showdown.
SHOW = 0.5
EARLY_SHOW = 0.1  # Times as often before the last street, where it takes an all-in that was not seen.
CHECKED_ROUND = 0.5  # One that passes with no sign, as a draw can.
OUT_OF_TURN = 0.04
SHOWS_OUT_OF_TURN = 0.35
STILL_ALL_IN = 0.7  # A player who has been passed over is passed over again.
STILL_UNSEEN = 0.3  # The same, with chips in view behind them.

# Habits.
PICKS_UP_TWO, PICKS_UP_MANY, PICKS_UP_A_BOARD = 0.06, 0.25, 0.003  # Cards leave a seat only to be held.
KEEPS_HOLDING = 0.25  # The share of the first and last, later in a hand, that are not soon put down again.
PUTS_DOWN = 0.3
HOLDS_THROUGH_A_STREET = 0.85
FACE_UP = 0.1  # The share of folds.
FACE_UP_TOO = 0.4  # Once another has been, since it is a habit of the table.
WITH_OTHERS_IN = 0.35  # Times as often, when that fold does not end the hand.
POSTS_LATE, POSTS_AFTER_FOLDING = 0.1, 0.03  # The second is a share of the first.
SPLASH = 0.05  # A call is thrown straight into the pot.
TAKES_CHANGE = 0.02  # A call is made with one chip that is too large, and nothing is seen to come back.
SHOWS_A_NEIGHBOUR = 0.02
LEAVES_IT_UP = 0.02  # The share of those that last.
TAKES_IT_BACK = 0.02  # The share of shown hands that do not.
HALF_A_HAND, HALF_A_LATER_HAND = 0.05, 0.25  # The share of which no more is seen. One card may beat the last hand.
SHOWS_AFTER_WINNING, SHOWS_AFTER_FOLDING = 0.12, 0.015
BEFORE_THE_END = 0.1  # Times as often, for a folded hand that is shown while others are still to be.
RABBIT, RABBIT_AFTER_A_MISDEAL = 0.05, 0.0005
BEFORE_THE_PUSH = 0.3  # Times as often, for those and for rabbits, while the pot has not been seen to go.
MISAWARDED = 0.03

# The dealer.
DEALS, GATHERS, BURNS, DISCARDS = 0.6, 0.5, 0.4, 0.4
MISDEAL, MISDEAL_AFTER_A_FAULT = 0.01, 0.3  # The cards are taken back before anybody has acted.
SWEEPS = 0.9  # A seat empties with another, once the cards no longer matter.
TIDIES = 0.3  # Anything that is done with cards once they no longer matter.

# What the camera misses.
UNSEEN_CHIPS = 0.04  # Or a call that was only spoken.
UNSEEN_BETTING = 0.03  # A whole round, when no bet has been seen at all.
UNSEEN_STREET = 0.5  # One with no card face up, and with the bets left out.
UNSEEN_TOSS = 0.1  # The share of folds in which nothing is seen to reach the middle.
ADDS_NOTHING = 0.1  # The share that only seem to move what lay there.
UNSEEN_FOLD = 0.04  # From a hand that was held.
LEFT_LYING = 0.008  # A fold that leaves the cards, or the deck, at the seat.
BOARD_STAYS_UP = 0.1  # Times as often, for an unseen fold in stud.
SHOWS_OTHER_CARDS = 0.002  # A player turns up a hand while backs stay at the seat.
UNSEEN_PUSH = 0.3
UNSEEN_SHARE = 0.3  # Of a pot that is split.
UNSEEN_SHOW = 0.004
BACKS_STAY = 0.1  # Times as often, while backs still lie at that seat.
UNSEEN_DEAL = 0.001  # A player is dealt in, though no card was seen at a seat in plain view.
CHIPS_ELSEWHERE = 0.03  # A player whose stack has gone is not all in.
MISCOUNT = 0.04  # Chips that were surely counted mislead.
CHIP_SHORT = 0.02  # A sure count of the bet is, so that its calls look like more.
LOOKS_THE_SAME, LOOKS_MORE = 0.07, 0.25  # An unsure count makes a raise look like the bet, or a call look more.

# What it sees that is no play.
STRAY_TOSS, MOVED_MUCK = 0.02, 0.3
COINCIDENCE = 0.3  # The share of those that come just as a seat empties.
STRAY_BACKS = 0.04  # At a seat that has folded.
STRAY_CHIPS, STRAY_COUNT = 0.015, 0.0015  # The second has new chips in it.
STRAY_PATCH = 0.04  # It has none, at a table where most bets are counted.
STRAY_FACES, STRAY_UP_CARD = 0.0002, 0.01  # The second goes to a stud player who has folded.
FALSE_PUSH, UNSURE_PUSH = 0.0007, 0.02

# How sure the follower must be.
TO_PLACE_THE_BUTTON = 0.85
TO_NAME_SEATS = 0.99  # Of the button. If it is a seat out, so is every name for the rest of the night.
TO_TELL_A_RAISE = 0.8  # From a call.
TO_REPORT = 0.95  # A fold, which it can take back.
TO_PUBLISH = 0.97  # That hole cards were shown down.
TO_PUBLISH_EARLY = 0.99  # The same, while the pot or another hand may yet say that they were folded.
TO_ASK = 0.02  # The least doubt that is worth a question.
TO_SETTLE = 0.99  # Of the winner.
TO_SETTLE_BEFORE_THE_POT = 0.996  # Where the pot is in view, and will soon say.
TO_SETTLE_WITH_THE_POT = 0.9  # Once it has gone to that winner, so that the table agrees.
