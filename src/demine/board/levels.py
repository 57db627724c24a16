"""The three levels of each shape and neighbourhood. tools/calibrate_levels.py chooses their mine counts."""

import json
from functools import cache
from pathlib import Path

from demine.board.shapes import shape_named

LEVELS = "beginner", "intermediate", "expert"
MINES_FILE = Path(__file__).with_name("levels.json")


@cache
def _mines() -> dict[str, list[int]]:
    mines: dict[str, list[int]] = json.loads(MINES_FILE.read_text("utf-8"))
    return mines


def levels_of(kind: str) -> dict[str, str]:
    """Each level's size and mines, for a shape as written before the colon, such as `square+knight`."""
    sizes = shape_named(kind.partition("+")[0]).level_sizes
    return {
        level: f"{size}/{mines}" for level, size, mines in zip(LEVELS, sizes, _mines()[kind], strict=True)
    }
