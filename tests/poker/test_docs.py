"""Every game, ruling and house rule is in the manual, and its examples print what it shows."""

import re
import shlex
from dataclasses import fields

import pytest

from tableside.poker.engine.events import Condition
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import standard_games
from tableside.poker.rulings.ruling import Rule
from tests.poker.commands import run
from tests.poker.helpers import ROOT

NAMES = [*(game.name for game in standard_games()), *Rule, *Condition, *(field.name for field in fields(HouseRules))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_every_game_ruling_and_house_rule_has_a_row_in_the_manual():
    rows = re.findall(r"^\| `([^`]+)`", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE)
    assert [name for name in NAMES if name not in rows] == []


@pytest.mark.parametrize("example", blocks("commands.md", "console"))
def test_the_commands_in_the_manual_print_what_it_shows(example):
    command, _, shown = example.replace("\\\n", " ").partition("\n")
    assert run(shlex.join(shlex.split(command)[2:])).stdout.split() == shown.split()


def test_the_engine_example_prints_what_it_shows(capsys):
    (example,) = blocks("engine.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# prints: (.*)", example)
