import re
import shlex

import pytest
from typer.testing import CliRunner

from demine.cli import COMMANDS, app, command_named


def help_of(*command):
    done = CliRunner().invoke(app, [*command, "--help"], prog_name="demine")
    assert done.exit_code == 0
    return done.output


def test_help_names_what_to_type_and_not_pythons_types():
    assert [
        name for name in COMMANDS if re.search(r"<(str|int|list)|[{}]|default:\s+\(", help_of(name))
    ] == []
    assert "\nUsage: demine solve [OPTIONS] FILE...\n" in help_of("solve")
    assert "--seed N " in help_of("generate")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_opens_with_a_purpose_and_examples_that_are_valid_and_fit_the_screen(name):
    purpose, examples, *_ = help_of(name).split("\n\n")
    title, *lines = examples.splitlines()
    assert (purpose[-1], title, bool(lines)) == (".", "Examples:", True)
    for line in lines:
        program, command, *rest = shlex.split(line, comments=True)
        assert (program, command, len(line) < 80) == ("demine", name, True)
        command_named(name).make_context(name, rest)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("reveiw", "no command 'reveiw'. Did you mean review?"),
        ("expert", "The commands are play, serve,"),
        ("site out", "python3 run.py site"),
        ("--terminal", "demine play --terminal"),
        ("bench", "BOARD is missing. For example:\n  demine bench expert"),
        ("solve --explain", "FILE is missing."),
        ("convert a.mine", "OUT is missing."),
        ("serve 8000", "'8000' is one argument too many. For example:"),
        ("bench beginner --games 10,000", "'--games': '10,000' is not a whole number"),
        ("bench beginner --time-limit 5s", "'--time-limit': '5s' is not a number"),
        ("bench beginner --only -1", "it must be at least 0, not -1"),
        ("review --effort 1001", "it must be from 1 to 1000, not 1001"),
        ("solve a.mine --clicks --explain", "Error: --clicks does not go with --explain"),
    ],
)
def test_a_mistyped_line_is_told_its_cause(line, said):
    done = CliRunner().invoke(app, line.split(), prog_name="demine")
    assert done.exit_code == 2
    assert said in done.stderr


def test_no_summary_is_cut_short():
    assert [summary for _, summary in COMMANDS.values() if summary not in help_of()] == []


def test_an_option_with_one_value_is_refused_when_it_is_repeated():
    def refusal(line):
        done = CliRunner().invoke(app, line.split())
        return done.stderr if done.exit_code == 2 else ""

    assert "--against takes one value" in refusal("bench beginner --against safest --against=strong")
    assert "--seed takes one value, but is given 2 times" in refusal("generate beginner --seed 1 --seed 2")
    assert "--to takes one value" in refusal("convert 3x2:u04 - --to hex --to mbf")
    assert not refusal("generate beginner --json --json")
    assert not refusal("sweep --size 3x3 --mines 1 --mines 2 --games 1 --workers 1")
