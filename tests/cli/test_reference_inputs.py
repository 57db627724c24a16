"""Files as people really bring them, each through the command that they would give it to."""

import json

from typer.testing import CliRunner

from demine.cli import app


def run(*arguments):
    done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    return done.exit_code, done.stdout, done.stderr


def answer(command, path):
    """What the command says under the keys that the entries use, or that it refuses the file."""
    status, printed, complaint = run(*command.split(), path, "--json")
    if status:
        return "refused" if status == 1 and complaint and not printed else (status, printed, complaint)
    found = json.loads(printed)
    if command.startswith("solve") and "--consistency" not in command:
        counted = json.loads(run(*command.split(), path, "--consistency", "--json")[1])
        found["layouts"] = int(counted["layout_count"])
    if command == "review":
        found["risk_of_second_move"] = round(found["moves"][1]["risk"] or 0, 6)
    return found


def test_every_entry_holds(shared, tmp_path):
    folder = shared / "inputs"
    entries = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    expected, found = {}, {}
    for entry in entries:
        paths = [folder / entry["file"]]
        if "after converting it to RAWVF" in entry["about"]:
            paths.append(tmp_path / f"{paths[0].stem}.rawvf")
            assert run("convert", *paths)[0] == 0
        for path in paths:
            wanted, given = entry["expected"], answer(entry["command"], path)
            if isinstance(wanted, dict) and isinstance(given, dict):
                given = {key: given.get(key) for key in wanted}
            expected[path.name], found[path.name] = wanted, given
    assert len(found) > len(entries) > 20
    assert found == expected
