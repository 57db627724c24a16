"""The mouse's path as it comes with a click, in an ordinary game or a race."""

from typing import Annotated

from msgspec import Meta

from demine.game.mouse_path import LONGEST_PATH, PATTERN
from demine.game.recorder import Recorder

LONGEST_IN_A_GAME = 300_000
"""Characters. After about half an hour of movement, a game keeps only its clicks."""

MousePath = Annotated[str, Meta(max_length=LONGEST_PATH, pattern=PATTERN)]


def path_to_keep(recorder: Recorder, path: str) -> str:
    return path if recorder.path_length + len(path) <= LONGEST_IN_A_GAME else ""
