import re
from xml.etree import ElementTree

import pytest

from hardware import circuit, generate, optics
from tableside.devices.panel.wiring import PanelSettings
from tableside.settings import parse_settings


def test_the_guides_and_diagrams_match_the_pin_map():
    stale = [path.name for path, text in generate.files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run: python -m hardware.generate"


@pytest.mark.parametrize("settings", generate.KITS, ids=lambda settings: settings.kit)
def test_a_diagram_names_every_pin_in_use(settings):
    words = set(ElementTree.parse(generate.FOLDER / f"{settings.kit}.svg").getroot().itertext())
    assert {use.removeprefix("the ") for use in settings.uses()} <= words


def test_places_on_the_header_and_the_chips_are_the_makers():
    uses = circuit.header_uses(PanelSettings())
    assert (uses[5], uses[13], uses[40]) == ("dealer button", "seat 1's button", "seat 10's light")
    first, _, last = circuit.registers(PanelSettings(kit="two-led"))
    assert (first[15], first[7]) == (("QA", "seat 1's dealer light"), ("QH", "seat 4's action light"))
    assert (last[3], last[14]) == (("QD", "seat 10's action light"), ("SER", "chip 2, pin 9"))


def test_the_guides_settings_are_the_defaults():
    (example,) = re.findall(r"```toml\n(.*?)```", (generate.FOLDER / "wiring.md").read_text("utf-8"), re.DOTALL)
    assert parse_settings(example).panel == PanelSettings()


def test_heights_follow_the_side_that_needs_more():
    standard, wide, _ = optics.CAMERAS
    assert standard.height((1.2, 1.2)) == pytest.approx(1.605, abs=0.005)
    assert wide.height((2.1, 1.1)) == pytest.approx(0.895, abs=0.005)
    assert standard.rank_pixels(7, 1.605) == pytest.approx(14.8, abs=0.05)


def test_a_tripod_is_as_low_as_sees_the_near_corners_and_the_far_edge():
    # From 1.65 m, 2.1 m of near edge is 1.66 m away, 15.7° off the axis: 2 × 1.60 × tan 33.5° = 2.12.
    assert optics.PHONE.on_tripod((2.1, 1.1))[0] == 1.65
    # The far edge of a narrow table, 1.1 m away, is seen at 60° from 0.64 m.
    assert optics.PHONE.on_tripod((0.3, 0.9))[0] == 0.65
