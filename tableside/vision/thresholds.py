"""Every chance at which a decision is made, and the evidence that is reasoned out and not fitted."""

# That something is a card.
FAINT = 0.08  # A face this likely is kept, in case a hand beside it is short of a card.
BELIEVED = 0.5  # Likelier than not.

# That it is a card, and has the name that was read.
SURE = 0.9  # It is acted on without a question.
PLAIN = 0.99  # It may be the ground of a dealing error, or skip the wait that guards against a flash.

# That it has another name.
WORTH_A_LOOK = 0.02  # Even beside a sure reading, a runner-up this likely must not decide a pot unasked.
POSSIBLE = 0.003  # Among a doubtful card's guesses.

# The deck in play: how much rarer these are than any other card.
STRAY_JOKER = 0.05
SECOND_COPY = 0.05

# Blur that leaves many indexes in doubt makes others clear and wrong. A name's log odds are divided by one, plus this
# many times the share of the picture's indexes that is in doubt.
BLURRED_PICTURE = 10

# Once other cards agree on the size, an outline may be out by this share. Each hundredth more costs these log odds.
SIZE_TOLERANCE, WRONG_SIZE = 0.15, -0.4

# Evidence from the map, in log odds. A plainly read card outweighs either.
SEEN_TO_LAND = 3.0
NOT_ON_THE_MAP = -4.0

HOLD = 0.7  # Seconds at rest, over at least three frames. Anything briefer is a flash, and is never reported.
LEAST_RANK, GOOD_RANK = 8, 10  # Pixels tall. docs/figures.md has the measurements.
