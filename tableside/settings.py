"""The settings file: house rules, house variants, the camera and the panel. docs/settings.md describes it."""

import json
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from tableside.devices.camera.settings import CameraSettings
from tableside.devices.panel.wiring import PanelSettings, Pins
from tableside.errors import TablesideError
from tableside.poker.games.game import Game, Half, Opener, Street
from tableside.poker.games.house import DEFAULT_RULES, HouseRules, Joker, Royalties
from tableside.poker.games.standard import find_game, standard_games
from tableside.poker.toml import parse_toml
from tableside.textfiles import read_text

SETTINGS_FILE = "settings.toml"
# These became standard after houses could have given them to variants, and such a variant keeps its name.
_FREE_NAMES = ("pineapple", "crazy-pineapple", "short-deck", "badugi")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Variant(_Section):
    """A standard game with some of its parts changed. A key that is left out keeps that game's value."""

    like: str
    title: str | None = None
    most_players: int | None = None
    streets: tuple[Street, ...] | None = None
    halves: tuple[Half, ...] | None = None
    opener: Opener | None = None
    must_open: bool | None = None
    low_hole_wild: bool | None = None
    wild_ranks: tuple[int, ...] | None = None
    lowest_rank: int | None = None
    most_drawn: int | None = None
    offer_one_card: bool | None = None
    house_rules: HouseRules | None = None  # loading fills it out with the house's own

    def game(self, name: str, rules: HouseRules) -> Game:
        base = find_game(self.like, rules)
        parts = {key: value for key, value in self if value is not None and key not in ("like", "house_rules")}
        if not base.family.has_rows and any(street.place for street in self.streets or ()):
            raise TablesideError("Only Open-Face places cards in rows.")
        if base.family.has_rows and parts.keys() - {"title", "wild_ranks"}:
            raise TablesideError("A variant of ofc can change only its title, wild_ranks and house_rules.")
        if "opener" in parts:
            parts["big_bet_opener"] = None
        if "most_drawn" in parts:
            parts["most_drawn_when_full"] = None
        return replace(base, name=name, **{"title": name, **parts})


class Settings(_Section):
    version: Literal[1] = 1
    house_rules: HouseRules = DEFAULT_RULES
    games: dict[Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")], Variant] = {}
    camera: CameraSettings = Field(default_factory=CameraSettings)
    panel: PanelSettings = Field(default_factory=PanelSettings)

    def all_games(self, joker: Joker | None = None) -> tuple[Game, ...]:
        """The standard games under this house's rules, then its variants. `joker` overrides that house rule."""
        variants = (
            variant.game(name, _with_joker(variant.house_rules or self.house_rules, joker))
            for name, variant in self.games.items()
        )
        games = (*standard_games(_with_joker(self.house_rules, joker)), *variants)
        return tuple({game.name: game for game in games}.values())

    def game(self, name: str, joker: Joker | None = None) -> Game:
        return find_game(name, variants=self.all_games(joker))


def _with_joker(rules: HouseRules, joker: Joker | None) -> HouseRules:
    return replace(rules, joker=joker) if joker else rules


def settings_in(folder: Path) -> Settings:
    """The data folder's, which need not have any."""
    return load_settings(folder / SETTINGS_FILE) if (folder / SETTINGS_FILE).exists() else Settings()


def load_settings(path: Path) -> Settings:
    try:
        return parse_settings(read_text(path, most_megabytes=1))
    except TablesideError as error:
        raise TablesideError(f"Settings file {path}: {error}") from error


def parse_settings(text: str) -> Settings:
    data = parse_toml(text)
    if isinstance(version := data.get("version"), int) and version > 1:
        raise TablesideError("It is for a newer tableside: this one reads only version = 1.")
    _validate(data)
    for variant in data.get("games", {}).values():
        if "house_rules" in variant:
            variant["house_rules"] = _merged(data.get("house_rules", {}), variant["house_rules"])
    settings = _validate(data)
    for name, variant in settings.games.items():
        try:
            if name not in _FREE_NAMES and any(game.name == name for game in standard_games()):
                raise TablesideError("That is a standard game's name. Give the variant one of its own.")
            variant.game(name, variant.house_rules or settings.house_rules)
        except TablesideError as error:
            raise TablesideError(f"games.{name}: {error}") from error
    return settings


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = {key: _merged(base.get(key, {}), value) for key, value in changes.items() if isinstance(value, dict)}
    return base | changes | tables


def _validate(data: dict[str, Any]) -> Settings:
    try:
        # By way of JSON, strict mode builds dataclasses from tables, yet still refuses `true` for a number.
        return Settings.model_validate_json(json.dumps(data, default=_as_json))
    except ValidationError as error:
        problems: dict[str, list[str]] = {}
        for problem in error.errors():
            place = ".".join(str(part) for part in problem["loc"] if part != "int" and "[" not in str(part))
            problems.setdefault(place[:100], []).append(_in_words(problem["type"], problem["msg"], place))
        lines = [f"{place!r} {', or '.join(words)}".rstrip(".") + "." for place, words in problems.items()]
        raise TablesideError("\n".join(lines[:20])) from error


def _as_json(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def _in_words(kind: str, message: str, place: str) -> str:
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        key = place.rpartition(".")[2][:100]
        parts = (HouseRules, Royalties, Street, Half)
        keys = [key for model in (Settings, Variant, CameraSettings, PanelSettings, Pins) for key in model.model_fields]
        keys += [key for part in parts for key in part.__annotations__]
        near = get_close_matches(key.lower(), keys, n=1)
        hint = (
            "; it belongs under another heading" if near == [key] else f"; the nearest is {near[0]!r}" if near else ""
        )
        return f"is not a known key{hint}"
    if kind == "string_pattern_mismatch":
        return "is not a game's name: use up to 40 small letters, digits and dashes"
    if kind == "missing":
        return "is missing"
    return message.replace("Input should", "should").replace("Value error, ", "is wrong: ")
