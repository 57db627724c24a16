"""The colours of a board, for pictures, the terminal and, through tools/page_types.py, the page."""

from dataclasses import dataclass, replace
from typing import Literal

Mood = Literal["playing", "won", "lost"]


@dataclass(frozen=True)
class Ground:
    land: str
    plate: str


@dataclass(frozen=True)
class FlagColors:
    cloth: str
    fold: str
    pole: str


@dataclass(frozen=True)
class Theme:
    name: str
    relief: Literal["turf", "bevel"]
    cover: tuple[str, ...]
    """The shades of a covered cell."""
    light: str
    """A cover's lit edge."""
    shadow: str
    """A cover's shaded edge."""
    tufts: str | None
    ground: dict[Mood, Ground]
    digits: tuple[str, ...]
    """For 1, 2, 3 and so on, repeating."""
    hazard: Literal["mine", "flower"]
    ink: str
    """For mines."""
    flag: FlagColors
    fatal: str
    """The ground under the mine that went off."""
    mistake: str
    """The ground under a wrong flag."""
    warning: str
    """The ground under a number with too many flags."""
    pointer: str
    """For outlines."""
    glow: str
    """Lines the neighbours that could not be told by looking."""
    caption: str
    """For words beside the board."""


def _grounds(playing: tuple[str, str], won: tuple[str, str], lost: tuple[str, str]) -> dict[Mood, Ground]:
    return {"playing": Ground(*playing), "won": Ground(*won), "lost": Ground(*lost)}


MEADOW = Theme(
    "meadow",
    relief="turf",
    cover=("#74b84c", "#7abd50", "#6fb349", "#7fc055"),
    light="#9ad36e",
    shadow="#4f9137",
    tufts="#5a9f3b",
    ground=_grounds(("#f3ecd9", "#ddd2b4"), ("#c9e6fa", "#8fc3ea"), ("#fbcfc4", "#ec9c8c")),
    digits=(
        *("#1a5fc4", "#23772f", "#c22a22", "#5b34a8", "#8f4310", "#0a747c"),
        *("#2b2b30", "#66666e", "#b0247c", "#626a08", "#173a78", "#7a1538"),
    ),
    hazard="mine",
    ink="#2c2a33",
    flag=FlagColors("#e8392c", "#bf261d", "#fffaf0"),
    fatal="#d92c20",
    mistake="#ffffff",
    warning="#ffc24d",
    pointer="#1f3d17",
    glow="#ffd83de0",
    caption="#5f6b57",
)
CLASSIC = replace(
    MEADOW,
    name="classic",
    relief="bevel",
    cover=("#bababa",),
    light="#ffffff",
    shadow="#787878",
    tufts=None,
    ground=dict.fromkeys(MEADOW.ground, Ground("#d8d8d8", "#909090")),
    digits=("#0000f0", "#007400", "#e00000", "#000080", "#800000", "#007478", "#000000", *MEADOW.digits[7:]),
    ink="#000000",
    flag=FlagColors("#f00000", "#c00000", "#000000"),
    fatal="#f01010",
    pointer="#000080",
    caption="#444444",
)
DARK = replace(
    MEADOW,
    name="dark",
    cover=("#4d5c78", "#505f7b", "#4b5975"),
    light="#657695",
    shadow="#36425a",
    tufts=None,
    ground=_grounds(("#232a38", "#151a23"), ("#17375a", "#10253e"), ("#4a2129", "#30161c")),
    digits=(
        *("#7db8ff", "#7fdc8f", "#ff8f85", "#c5a5ff", "#ffc069", "#62dde0"),
        *("#f2f4f8", "#a6afc0", "#ff9ad5", "#d5df6b", "#b4ccff", "#ffb8a0"),
    ),
    ink="#b9c2d4",
    flag=FlagColors("#ffb338", "#e08a16", "#eef1f7"),
    fatal="#e03c36",
    mistake="#d5d9e2",
    warning="#75500c",
    pointer="#ffe2a6",
    glow="#ffb33870",
    caption="#9aa5b8",
)
FLOWERS = replace(
    MEADOW,
    name="flowers",
    cover=("#79c4a6", "#7fc9ab", "#74c0a1", "#84ccaf"),
    light="#a9e3cb",
    shadow="#529e82",
    tufts="#58a98a",
    ground=_grounds(("#fff8ee", "#ecdccd"), ("#fff4c9", "#f0d888"), ("#ece2f3", "#cdbadc")),
    hazard="flower",
    flag=FlagColors("#c9246b", "#9e1853", "#ffffff"),
    fatal="#8a2f6b",
    pointer="#5c2550",
    caption="#7c6075",
)
NETLOGO = replace(
    MEADOW,
    name="netlogo",
    cover=("#59b03c", "#5fb541", "#55ab39"),
    light="#82cb62",
    shadow="#3d8a28",
    tufts="#3f9226",
    ground=_grounds(("#d4d4d4", "#ababab"), ("#aecdf7", "#5f93dc"), ("#f8b4ac", "#dd6458")),
    fatal="#b81a12",
)
THEMES = MEADOW, CLASSIC, DARK, FLOWERS
"""Those that a player can choose on the page."""

# The rest is the same in every theme, since each mark brings its own ground.
INKS = {
    "clue": "#f5a300",
    "safe": "#0f66d0",
    "mine": "#d3261c",
    "text": "#1e2129",
    "burst": "#ffd34e",
    "exploded": "#1c1a20",
    "cross": "#c22a22",
}
GREY_FLAG = FlagColors("#85858c", "#6b6b72", "#55555c")
# The groups of a reason have the same hues in the same order under white text and under black.
DEEP_GROUP_INKS = "#8a3ffc", "#e0218a", "#00868f", "#a85400"
PALE_GROUP_INKS = "#d787ff", "#ff87af", "#5fd7ff", "#ff9f5f", "#afd75f", "#87afff"
