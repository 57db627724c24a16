"""What each release stored opens whole in this version, and its games can be played on."""

import json
import shutil
from pathlib import Path

import pytest
from app_support import LocalHost
from backup_support import restore
from stored.survey import survey, survey_player

from demine.storage.backup.file import HEADING
from demine.storage.fields import FIELD
from demine.storage.profiles import OWNER
from demine.storage.schema import GAMES

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


def within(expected, found):
    """What was found, less any keys that later versions have added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: within(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(within, expected, found))
    return found


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: folder.name)
def test_a_release_s_files_open_whole(folder, tmp_path):
    given, expected = (json.loads((folder / f"{name}.json").read_bytes()) for name in ("given", "expected"))
    assert within(expected, survey(shutil.copytree(folder, tmp_path / "copy"), given)) == expected


@pytest.mark.parametrize(("name", "schema"), [("games.sqlite3", GAMES), ("vines.sqlite3", FIELD)])
def test_there_is_a_set_in_the_latest_format(name, schema):
    """After a new migration, run write.py. An SQLite file has its `user_version` at byte 60."""
    versions = [int.from_bytes((folder / "home" / name).read_bytes()[60:64]) for folder in SETS]
    assert len(schema.migrations) in versions


BACKUPS = sorted(Path(__file__).parent.glob("*/backup.demine"))


@pytest.mark.parametrize("file", BACKUPS, ids=lambda file: file.parent.name)
def test_a_release_s_backup_gives_back_all_that_the_owner_had(file):
    given, expected = (
        json.loads(file.with_name(f"{name}.json").read_bytes())["owner"] for name in ("given", "expected")
    )
    with LocalHost() as host:
        restore(host, file.read_bytes())
        found = json.loads(json.dumps(survey_player(host, OWNER, given)))
    # The guest's games no longer come between the owner's, so those are numbered afresh.
    entries = [game["entry"] for category in expected["history"] for game in category["games"]]
    numbers = {old: new for new, old in enumerate(sorted(entry["id"] for entry in entries), 1)}
    for entry in entries:
        entry["id"] = numbers[entry["id"]]
    for category in expected["history"]:
        category["best"] = [numbers[old] for old in category["best"]]
    for drill in expected["drills"]["each"].values():
        drill["game"] = numbers[drill["game"]]
    # The game in progress goes on unranked, and under another id.
    for game in expected["in_progress"].values():
        game |= {"unranked": ["known_board"], "then": ["won", False, None]}
        del game["game"], game["then_id"]
    # A puzzle that has had no answer is dealt afresh.
    expected.get("puzzles", {}).pop("waiting", None)
    assert within(expected, found) == expected


def test_there_is_a_backup_in_the_latest_format():
    assert any(file.read_bytes().startswith(HEADING) for file in BACKUPS)
