"""Running the commands as a user would type them."""

import json
import shlex

from click.testing import CliRunner

from tableside.cli import main


def run(line, *paths):
    return CliRunner().invoke(main, [*shlex.split(line), *map(str, paths)], catch_exceptions=False)


def json_lines(line, *paths):
    result = run(line, *paths, "--json")
    assert result.exit_code == 0, result.stderr
    return [json.loads(text) for text in result.stdout.splitlines()]


def refusal(line, *paths):
    result = run(line, *paths)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr
