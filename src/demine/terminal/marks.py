"""What a hint or a verdict draws on the board, and the letters that tie its words to cells."""

from dataclasses import dataclass, field

from rich.text import Text

from demine.coach.hints import HintStage
from demine.coach.review.loss import LossCause
from demine.reason import CellName, Reason, Words, strung
from demine.solver.steps import Step
from demine.terminal.palette import AMBER, Palette, style

# I, O and l would pass for digits, and F, X and x for a flag or a cross.
LETTERS = "ABCDEGHJKLMNPQRSTUVWYZabcdefghijkmnpqrstuvwyz"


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

    def lettered(self, words: Words, palette: Palette) -> Text:
        """The words with a letter in place of each cell's coordinates, which the board then shows."""
        text = Text()
        for part in Reason.of(words):
            if isinstance(part, str):
                text.append(part)
            elif isinstance(part, CellName):
                if len(self.letters) < len(LETTERS):
                    self.letters.setdefault(part.cell, LETTERS[len(self.letters)])
                color = group_color(palette, self.groups[part.cell]) if part.cell in self.groups else AMBER
                chip = palette.chip(color if palette.paints else palette.accent)
                text.append(self.letters.get(part.cell, part.text), chip)
            elif self.groups and palette.paints:
                text.append(part.text, palette.chip(group_color(palette, part.place)))
            else:
                text.append(part.text)
        return text


def group_color(palette: Palette, place: int) -> str:
    return palette.groups[place % len(palette.groups)]


def blamed(cause: LossCause, palette: Palette) -> tuple[Text, Marks]:
    marks = Marks(safe=set() if cause.safe is None else {cause.safe})
    headline = Text(f"{cause.headline}. ", style(palette.ink, bold=True))
    return Text.assemble(headline, marks.lettered(cause.text, palette)), marks


def steps_of(hint: HintStage) -> list[Step]:
    """The steps to go through. The last stage shows only what they settled."""
    return [] if hint["last"] else hint["steps"]


def told(hint: HintStage, step: int, palette: Palette) -> tuple[Text, Marks]:
    """A stage of a hint, or one step of its reason."""
    steps = steps_of(hint)
    if not steps:
        region = set() if hint["last"] else set(hint["region"])
        marks = Marks(region, set(hint["safe"]), set(hint["mines"]), move=hint["move"])
        return marks.lettered(hint["parts"], palette), marks
    so_far, groups = steps[: step + 1], steps[step].groups
    marks = Marks(
        set(steps[step].clues),
        {cell for each in so_far for cell in each.safe},
        {cell for each in so_far for cell in each.mines},
        {cell: place for place, group in enumerate(groups) for cell in group.cells},
    )
    words = strung(["" if step else hint["preface"], steps[step].parts], " ")
    return marks.lettered(words, palette), marks
