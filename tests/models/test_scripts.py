"""The scripted hands are what the referee is measured on, so they have to be real poker and the same everywhere."""

import math
from collections import Counter
from zlib import crc32

import pytest

from models.render.tables.script.chips import VALUES
from models.render.tables.script.habits import HABITS
from models.render.tables.script.sitting import Plan, write
from models.render.tables.simulator.noise import NONE
from models.render.tables.simulator.scenes import simulate
from tableside.poker.games.standard import standard_games
from tableside.vision.thresholds import HOLD
from tests.support.sittings import planned


@pytest.fixture(scope="module")
def scripts():
    return [write(plan) for plan in planned(0, len(standard_games())) + planned(0, 2, several_boards=True)]


def story(script):
    return [(round(at, 3), words) for hand in script.hands for at, words in hand.story]


def test_a_seed_gives_the_same_hands_on_every_machine():
    assert crc32(repr(story(write(Plan("a seed", errors=("", "missed-burn", ""))))).encode()) == 279661831


def test_every_game_is_dealt_and_about_half_of_the_hands_are_folded(scripts):
    assert {script.plan.game for script in scripts} == {game.name for game in standard_games()}
    endings = Counter(hand.ending for script in scripts[:-2] for hand in script.hands)
    assert 0.35 < endings["folds"] / endings.total() < 0.65
    assert endings["all-in"]
    assert all(hand.other_boards for script in scripts[-2:] for hand in script.hands)


def test_every_habit_shows(scripts):
    seen = {habit for script in scripts for hand in script.hands for habit in hand.habits}
    for habit in HABITS.keys() - seen:
        hands = write(Plan("habits", errors=("",) * 12, habits=(habit,), players=6)).hands
        assert any(habit in hand.habits for hand in hands), habit


def test_the_chips_on_the_cloth_are_the_engines_amounts():
    script = write(Plan("chips", errors=("",) * 8, habits=("stacks-bets", "makes-change", "splashes", "tidies-pot")))
    for hand in script.hands:
        pushed = next(at for at, words in hand.story if words.startswith("the pot goes"))
        pieces = next(shot for shot in reversed(script.shots) if shot.at < pushed).pieces
        assert sum(VALUES[each.name] * each.count for each in pieces if each.kind == "chips") == sum(
            hand.stacks.values()
        )
        assert sum(hand.nets.values()) == 0


def test_no_card_lies_face_up_twice_unless_that_is_the_error(scripts):
    for script in scripts:
        for hand, end in zip(script.hands, [*(hand.start for hand in script.hands[1:]), math.inf], strict=True):
            shots = [shot for shot in script.shots if hand.start <= shot.at < end]
            faces = [[piece.name for piece in shot.pieces if piece.kind == "face"] for shot in shots]
            assert any(len(set(each)) < len(each) for each in faces) == (hand.error == "duplicate-card")


@pytest.mark.parametrize("fps", [2, 15])
def test_the_simulator_reports_what_has_held_still_and_no_flash(fps):
    script = write(Plan("flash 1", errors=("",) * 3, habits=("flashes", "rests"), players=6, fps=fps))
    scenes = list(simulate(script, NONE))
    assert [scene.at for scene in scenes] == sorted({scene.at for scene in scenes})
    assert any(hand.private for hand in script.hands)
    for hand, end in zip(script.hands, [*(hand.start for hand in script.hands[1:]), math.inf], strict=True):
        during = [scene for scene in scenes if hand.start <= scene.at < end]
        seen = {str(card.card) for scene in during for card in scene.faces}
        assert seen == {*hand.board, *(card for cards in hand.shown.values() for card in cards)}
        assert all(scene.at - card.since > HOLD - 0.01 for scene in during for card in scene.faces)
        dealt = next(scene for scene in during if scene.at > hand.moves[0].at - 1.5)
        backs = [patch.at for patch in dealt.patches if patch.kind == "back"]
        assert all(min(math.dist(script.seats[name][:2], at) for at in backs) < 90 for name in hand.dealt_in[3:])
    assert {patch.kind for patch in scenes[-1].patches} == {"chips", "button"}
