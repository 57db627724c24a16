"""What a hint or a verdict draws on the board, and the letters that tie its words to cells."""

import re
from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from demine.board.grid import Grid
from demine.coach.hints import HintStage
from demine.terminal.palette import AMBER, Palette

# I, O and l would pass for digits, and F, X and x for a flag or a cross.
LETTERS = "ABCDEGHJKLMNPQRSTUVWYZabcdefghijkmnpqrstuvwyz"
_COORDINATES = re.compile(r"\((\d+(?:,\d+){1,2})\)")


@dataclass
class Marks:
    region: set[int] = field(default_factory=set)
    safe: set[int] = field(default_factory=set)
    mines: set[int] = field(default_factory=set)
    groups: dict[int, int] = field(default_factory=dict)
    """For each cell of a group, the group's place in the reason."""
    letters: dict[int, str] = field(default_factory=dict)
    move: int | None = None

    @property
    def subject(self) -> list[int]:
        """The cells to bring into view."""
        return [self.move] if self.move is not None else list(self.letters) or sorted(self.region)

    def lettered(self, words: str, grid: Grid, palette: Palette) -> Text:
        """The words with a letter in place of each cell's coordinates, which the board then shows."""
        text = Text()
        for place, part in enumerate(_COORDINATES.split(words)):
            if place % 2 == 0:
                text.append(part)
                continue
            cell = grid.cell(*map(int, part.split(",")))
            if len(self.letters) < len(LETTERS):
                self.letters.setdefault(cell, LETTERS[len(self.letters)])
            color = group_color(palette, self.groups[cell]) if cell in self.groups else AMBER
            chip = palette.chip(color if palette.paints else palette.accent)
            text.append(self.letters.get(cell, f"({part})"), chip)
        return text


def group_color(palette: Palette, place: int) -> str:
    return palette.groups[place % len(palette.groups)]


def steps_of(hint: HintStage) -> list[dict[str, Any]]:
    """The steps to go through. The last stage shows only what they settled."""
    return [] if hint["last"] else hint["steps"]


def told(hint: HintStage, step: int, grid: Grid, palette: Palette) -> tuple[Text, Marks]:
    """A stage of a hint, or one step of its reason."""
    steps = steps_of(hint)
    if not steps:
        region = set() if hint["last"] else set(hint["region"])
        marks = Marks(region, set(hint["safe"]), set(hint["mines"]), move=hint["move"])
        return marks.lettered(hint["text"], grid, palette), marks
    so_far, groups = steps[: step + 1], steps[step]["groups"]
    marks = Marks(
        set(steps[step]["clues"]),
        {cell for each in so_far for cell in each["safe"]},
        {cell for each in so_far for cell in each["mines"]},
        {cell: place for place, group in enumerate(groups) for cell in group["cells"]},
    )
    text = marks.lettered(f"{'' if step else hint['preface']} {steps[step]['text']}".strip(), grid, palette)
    for place, group in enumerate(groups):
        if group["name"] and palette.paints:
            text.highlight_regex(rf"\b{group['name']}\b( group)?", palette.chip(group_color(palette, place)))
    return text, marks
