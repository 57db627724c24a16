"""The terminal's options, kept beside the games."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from demine.disk import replace_file
from demine.terminal.palette import THEMES

FILE_NAME = "terminal.json"
CHOICES = {
    "theme": tuple(THEMES),
    "question_marks": ("off", "on"),
    "neighbors": ("auto", "on", "off"),
    "help_unranks": ("ask", "known"),
    "help_forfeits": ("ask", "known"),
}


@dataclass(frozen=True)
class Preferences:
    theme: str = "dark"
    question_marks: str = "off"
    neighbors: str = "auto"
    help_unranks: str = "ask"
    help_forfeits: str = "ask"
    """Help after the first click costs more, so agreeing to the other does not cover it."""

    @classmethod
    def read(cls, folder: Path) -> "Preferences":
        """Whatever is missing or cannot be understood takes its default."""
        try:
            saved = dict(json.loads((folder / FILE_NAME).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()
        return cls(**{name: saved[name] for name, allowed in CHOICES.items() if saved.get(name) in allowed})

    def write(self, folder: Path) -> None:
        replace_file(folder / FILE_NAME, json.dumps(asdict(self)).encode())
