"""What a drawn cell can show beyond the engine's `codes`. In a drawing, MINE is the one that went off."""

from typing import Final

START: Final = 248
WRONG_FLAG: Final = 249
SHOWN_MINE: Final = 250
