"""`python -m hardware.generate` rewrites the diagrams, and each guide's text between <!-- name --> and <!-- end -->."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from hardware import circuit, optics
from hardware.circuit import BUTTON_OHMS, LED_OHMS, LED_VOLTS, NANOFARADS, PULL_UP_OHMS, VOLTS
from hardware.diagrams import diagram
from tableside.devices.panel.wiring import Kit, PanelSettings, Pins

FOLDER = Path(__file__).parent
KITS = [PanelSettings(kit=kit) for kit in get_args(Kit)]

_FIXED_PULL_UP_OHMS = 1800  # On the board, at GPIO2 and GPIO3.
_LEAST_PULL_DOWN_OHMS = 33_000  # Inside the chip, until a program takes the pin.


def files() -> dict[Path, str]:
    blocks = {"pins": _pins(), "pin keys": _pin_keys(), "resistors": _resistors(), "heights": _heights()}
    blocks["phone heights"] = _phone_heights()
    guides = {
        path: re.sub(
            r"<!-- ([a-z ]+) -->\n.*?<!-- end -->",
            lambda found: f"<!-- {found[1]} -->\n{blocks[found[1]]}\n<!-- end -->",
            path.read_text(encoding="utf-8"),
            flags=re.DOTALL,
        )
        for path in FOLDER.glob("*.md")
    }
    return guides | {FOLDER / f"{settings.kit}.svg": diagram(settings) for settings in KITS}


def _pins() -> str:
    kits = [circuit.header_uses(settings) for settings in KITS]
    rows = [
        [str(place), name, *(uses.get(place, "") for uses in kits)]
        for place, name in circuit.header().items()
        if any(place in uses for uses in kits)
    ]
    rows.sort(key=lambda row: int(row[0]) % 2 == 0)
    return _table(["Header pin", "Name", *(f"{settings.kit} kit" for settings in KITS)], rows)


def _pin_keys() -> str:
    lines = [f"{key} = {list(value) if isinstance(value, tuple) else value}" for key, value in Pins()]
    return "\n".join(["```toml", "[panel.pins]", *lines, "```"])


def _resistors() -> str:
    led = 1000 * (VOLTS - LED_VOLTS) / LED_OHMS
    seats = KITS[0].seats
    pull = 1 / (1 / PULL_UP_OHMS + 1 / _FIXED_PULL_UP_OHMS)
    pressed = VOLTS * BUTTON_OHMS / (BUTTON_OHMS + pull)
    idle = VOLTS * _LEAST_PULL_DOWN_OHMS / (_LEAST_PULL_DOWN_OHMS + PULL_UP_OHMS)
    up, down = PULL_UP_OHMS // 1000, _LEAST_PULL_DOWN_OHMS // 1000
    rows = [
        ("One LED", f"({VOLTS} V − {LED_VOLTS} V) / {LED_OHMS} Ω = {led:.1f} mA", "8 mA a pin on a Pi 4"),
        ("one-led kit, at most", f"{seats} × {led:.1f} mA = {seats * led:.0f} mA", "50 mA for all the pins"),
        ("One 74HC595, if all were lit", f"8 × {led:.1f} mA = {8 * led:.0f} mA", "70 mA a chip"),
        ("two-led kit, at most", f"{seats + 1} × {led:.1f} mA = {(seats + 1) * led:.0f} mA", "From 3V3, not the pins"),
        (
            f"A pressed button on GPIO2 or 3, where the board's {_FIXED_PULL_UP_OHMS / 1000} kΩ joins the {up} kΩ",
            f"{VOLTS} V × {BUTTON_OHMS} / ({BUTTON_OHMS} + {pull:.0f}) = {pressed:.2f} V",
            "Under 0.8 V reads as pressed",
        ),
        ("A button's filter", f"{up} kΩ × {NANOFARADS} nF = {up * NANOFARADS / 1000:.0f} ms", "Far less than a tap"),
        (
            f"The enable line at power-up, against the pin's {down} kΩ",
            f"{VOLTS} V × {down} / ({down} + {up}) = {idle:.1f} V",
            f"Over {0.7 * VOLTS:.1f} V keeps the LEDs dark",
        ),
    ]
    return _table(["Case", "Arithmetic", "Limit"], rows)


def _heights() -> str:
    rows = []
    for name, table in optics.TABLES.items():
        for n, camera in enumerate(optics.CAMERAS):
            height = camera.height(table)
            rows.append(["" if n else name, camera.name, f"{height:.2f} m", _deck(camera, height)])
    return _table(["Table", "Camera", "Least height above the felt", "Deck"], rows)


def _phone_heights() -> str:
    rows = []
    for name, table in optics.TABLES.items():
        for n, (picture, phone) in enumerate((("4:3", optics.PHONE), ("16:9", optics.PHONE_IN_4K))):
            boom, (tripod, far) = phone.height(table), phone.on_tripod(table)
            cells = f"{boom:.2f} m", _deck(phone, boom), f"{tripod:.2f} m", _deck(phone, far)
            rows.append(["" if n else name, picture, *cells])
    return _table(["Table", "Picture", "Boom", "Deck", "Tripod", "Deck"], rows)


def _deck(camera: optics.Camera, height: float) -> str:
    standard, jumbo = (camera.rank_pixels(rank, height) for rank in (optics.STANDARD_MM, optics.JUMBO_MM))
    if standard >= optics.LEAST_PIXELS:
        return "Any" if standard >= optics.GOOD_PIXELS else "Jumbo is better"
    return "Jumbo" if jumbo >= optics.LEAST_PIXELS else "Too far to read"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (headings, *rows))
    return "\n".join([head, "|---" * len(headings) + "|", *body])


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
