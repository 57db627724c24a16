import re

from typer.testing import CliRunner

from demine.cli import COMMANDS, app


def help_of(*command):
    done = CliRunner().invoke(app, [*command, "--help"], prog_name="demine")
    assert done.exit_code == 0
    return done.output


def test_help_names_what_to_type_and_not_pythons_types():
    assert [
        name for name in COMMANDS if re.search(r"<(str|int|list)|[{}]|default:\s+\(", help_of(name))
    ] == []
    assert help_of("solve").startswith("Usage: demine solve [OPTIONS] FILE...\n")
    assert "--seed N " in help_of("generate")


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
