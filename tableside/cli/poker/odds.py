"""`tableside odds`: each hand's chances."""

from pathlib import Path

import click

from tableside.cli import typed
from tableside.errors import TablesideError
from tableside.poker.cards.deck import parse_cards, parse_maybe_cards, spell
from tableside.poker.games.house import Joker
from tableside.poker.odds import odds as chances
from tableside.poker.words import counted


@click.command()
@typed.game_option
@click.option("--board", "boards", multiple=True, metavar="CARDS", help="The board so far. Once for each, if several.")
@click.option(
    "--hand",
    "hands",
    multiple=True,
    required=True,
    metavar="NAME=CARDS",
    help="Once per player: the cards so far, or in a draw game those kept. ?? is an unknown card.",
)
@click.option("--dead", default="", metavar="CARDS", help="Cards known to be out of the deck.")
@click.option(
    "--samples",
    type=click.IntRange(1, chances.MOST_SAMPLES),
    default=chances.SAMPLES,
    help="Deals to sample when there are too many to count.",
    show_default=True,
)
@click.option("--seed", type=click.IntRange(0), default=0, help="For another sample.")
@typed.joker_option
@typed.last_up_option
@typed.settings_option
@typed.json_option
def odds(
    game_name: str,
    boards: tuple[str, ...],
    hands: tuple[str, ...],
    dead: str,
    samples: int,
    seed: int,
    joker: Joker | None,
    last_up: tuple[str, ...],
    settings: Path | None,
    as_json: bool,
) -> None:
    """Show each hand's chance to win or tie, and its outs.

    \b
    tableside odds --game holdem --board Qh7h2c --hand Ann=AhKh --hand Bo=QsJd
    """
    game = typed.house_game(game_name, settings, joker)
    out = typed.parsed("--dead", dead, parse_cards)
    if not game.family.has_rows:
        held = typed.by_name("--hand", hands, parse_maybe_cards)
        bought = typed.last_card_up(game, last_up, held)
        first, *others = (typed.parsed("--board", board, parse_cards) for board in boards or [""])
        table = chances.table(game, first, held, out, bought, others)
    elif any(boards) or last_up:
        raise TablesideError("Open-Face Chinese takes neither --board nor --last-up.")
    else:
        table = chances.open_face_table(game, typed.by_name("--hand", hands, typed.parse_rows), out)
    result = chances.odds(table, samples=samples, seed=seed)
    if as_json:
        players = {
            name: {
                "win": round(chance.win, 8),
                "tie": round(chance.tie, 8),
                "equity": round(chance.equity, 8),
                "outs": None if chance.outs is None else [str(card) for card in chance.outs],
            }
            for name, chance in result.chances.items()
        }
        typed.print_json({"game": game.name, "exact": result.exact, "deals": result.deals, "odds": players})
        return
    rows = [
        (name, *map(_percent, (c.win, c.tie, c.equity)), f"{len(c.outs)}: {spell(c.outs)}" if c.outs else "")
        for name, c in result.chances.items()
    ]
    has_outs = any(row[-1] for row in rows)
    whole, part = ("Whole pot", "Part of it") if len(boards) > 1 else ("Win", "Tie")
    typed.print_table(("Player", whole, part, "Equity", "Outs" if has_outs else ""), rows)
    if result.exact:
        click.echo(f"\nExact, over {result.deals:,} possible {'deal' if result.deals == 1 else 'deals'}.")
    else:
        click.echo(f"\nSampled from {counted(result.deals, 'deal')}: good to about {100 * result.margin:.1f} points.")


def _percent(chance: float) -> str:
    """A hand with any chance at all is never shown as drawing dead, or as certain."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{chance:.2%}"
