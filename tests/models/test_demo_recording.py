from tableside.bundled import DEMO
from tests.support.staging import lines, run


def test_the_demo_plays_a_showdown_an_all_in_and_a_folded_hand():
    hands = lines(run("replay", DEMO / "rendered.mp4", "--json"))
    assert [
        (hand["shares"], list(hand["hands"]), hand["button"], hand["folded"], hand["alerts"]) for hand in hands
    ] == [
        ({"Ann": "1"}, ["Ann", "Cy"], "Di", ["Di", "Bo"], []),
        ({"Di": "1/2", "Ann": "1/2"}, ["Bo", "Di", "Ann"], "Ann", ["Cy"], []),
        ({"Cy": "1"}, [], "Bo", ["Ann", "Di", "Bo"], []),
    ]
