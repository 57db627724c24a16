"""What each release stored opens whole in this version, and its games can be played on."""

import json
import shutil
from pathlib import Path

import pytest
from stored.survey import survey

from demine.storage.fields import FIELD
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
