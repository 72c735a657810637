"""Money is conserved over random cash nights with every custom, and PokerKit reads what they export."""

import random
import warnings
from collections import Counter
from contextlib import closing
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from tableside.app.history.exports import hand_phh, why_no_phh
from tableside.night.events import BombPotCalled
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import standard_games
from tableside.poker.phh.reading import VARIANTS
from tableside.referee.verdict.result import past_hand
from tests.referee.nights import legal_step, night, stray_step
from tests.support.night_routes import send, start
from tests.support.rig import Host, Rig

HOUSE = """
[house_rules]
ante = "{}"
button_straddle = true
bomb_pot = 3
bomb_pot_every = 4
bomb_pot_boards = 2
seven_deuce = 5
"""


def a_custom(rng, host):
    """It may be refused."""
    state = host.rig.state
    name, other = rng.sample(state["players"], 2)
    amount, buy_ins = (
        f"{rng.randint(1, 40) / 4}",
        [line for line in host.client.get("/api/night/record").json if line["buy_in"]],
    )
    answer = rng.choice(
        [
            lambda: send(host, "bomb-pot", boards=rng.randint(0, 2)),
            lambda: send(host, "side-bet", payer=name, payee=other, amount=amount, in_chips=rng.random() < 0.5),
            lambda: send(host, "correct-buy-in", index=rng.choice(buy_ins)["index"], amount=str(rng.randint(5, 30))),
            lambda: send(host, "rename", name=name, to=rng.choice(["Ann", "Bo", "Anne", "Beau", "Sy"])),
            lambda: send(host, "buy-in", name=name, amount="5"),
            lambda: host.act("award", winners=[name, other][: rng.randint(1, 2)]),
            lambda: host.act("run", times=rng.randint(1, 3), street=rng.choice(["flop", "turn", "river"])),
            lambda: host.act("mishap", kind="string-bet", player=name, amounts=[amount, "1"]),
        ]
    )()
    assert answer.status_code in (200, 400)


def ledger(rig):
    state = rig.state
    return {key: state[key] for key in ("night", "seats", "pot", "boards", "shares")}


@pytest.mark.parametrize("seed", range(2))
def test_money_is_conserved_through_customs_undo_and_restarts(tmp_path, seed):
    rng, before, seen = random.Random(seed), None, Counter()
    (tmp_path / "settings.toml").write_text(HOUSE.format(["none", "everyone", "big-blind"][seed % 3]))
    for _ in range(5):
        with closing(Rig(folder=tmp_path)) as rig:
            host = Host(rig)
            if before:
                assert ledger(rig) == before
            else:
                start(host, mode="full", names=["Ann", "Bo", "Cy", "Di"])
            for _ in range(60):
                if (roll := rng.random()) < 0.12:
                    a_custom(rng, host)
                else:
                    rig.do(lambda table, step=stray_step if roll < 0.2 else legal_step: step(rng, table) or True)
                state = rig.state
                players = state["night"]["players"]
                assert (state["night"]["cash"]["gap"], sum(Decimal(each["net"]) for each in players)) == ("0.00", 0)
                assert min(Decimal(each["stack"]) for each in players) >= 0
                if "payouts" in state and state["status"] == "final":
                    middle = [*(pot["amount"] for pot in state["pots"]), *state["uncalled"].values()]
                    assert sum(map(Decimal, state["payouts"].values())) == sum(map(Decimal, middle))
                    seen[state["hand"]] += 1
            before = ledger(rig)
    assert len(seen) > 3


@pytest.mark.parametrize("code", ["NT", "NS", "FT", "PO", "FO/8", "FB"])
def test_pokerkit_loads_the_hands_that_are_exported_with_one_board(code):
    """With equal stacks and a cap heads-up, since its betting rules differ from ours as docs/engine.md lists."""
    (game, limit, draws), rng, loaded = VARIANTS[code], random.Random(code), 0
    for n in range(15):
        customs = {"bomb_pot": 2, "button_straddle": True, "ante": ["none", "everyone", "big-blind"][n % 3]}
        games = standard_games(HouseRules(lowball_draws=draws or 1, cap_heads_up=True, **customs))
        table = night([2000] * rng.randint(2, 4), game=game, limit=limit, games=games)
        if n % 5 == 4:
            table.night.record(BombPotCalled(1))
        while not table.play.is_over:
            legal_step(rng, table)
        if not why_no_phh(hand := past_hand(table.play)) and not hand.result.other_boards:
            with warnings.catch_warnings(action="ignore"):
                *_, state = HandHistory.loads(hand_phh(hand))
            assert not state.status
            loaded += 1
    assert loaded > 6
