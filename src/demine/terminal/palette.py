"""The colours. Those that are not the themes' own stay apart when a terminal rounds them to 256."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from rich.style import Style
from textual.color import Color

from demine.game.game import Status
from demine.pictures import themes

DEFAULT = "default"


@dataclass(frozen=True)
class Palette:
    """The defaults are the terminal's own colours, with which symbols and underlining tell cells apart."""

    name: str
    paints: bool = False
    """Whether cells have backgrounds."""
    dark: bool = True
    page: str = DEFAULT
    bar: str = DEFAULT
    ink: str = DEFAULT
    faint: str = DEFAULT
    accent: str = DEFAULT
    good: str = DEFAULT
    bad: str = DEFAULT
    covers: tuple[str, ...] = (DEFAULT,) * 3
    lands: Mapping[Status, str] = field(default_factory=lambda: dict.fromkeys(Status, DEFAULT))
    digits: tuple[str, ...] = (DEFAULT,)
    flag: str = DEFAULT
    cursor: str = DEFAULT
    near: str = DEFAULT
    groups: tuple[str, ...] = (DEFAULT,)

    def chip(self, color: str) -> Style:
        """For a word that stands out as a label."""
        return style(BLACK, color, bold=True) if self.paints else style(color, bold=True, underline=True)


BLACK, WHITE = "#16171a", "#ffffff"
AMBER, SAFE, DANGER = themes.MEADOW.warning, "#5fd7af", themes.DARK.fatal


def _lands(playing: str, won: str, lost: str) -> dict[Status, str]:
    return {Status.READY: playing, Status.PLAYING: playing, Status.WON: won, Status.LOST: lost}


DARK = Palette(
    "dark",
    paints=True,
    page="#17181c",
    bar="#25282f",
    ink="#e4e6ea",
    faint="#8e94a1",
    accent=AMBER,
    good=themes.DARK.digits[1],
    bad=themes.DARK.digits[2],
    covers=("#526283", "#475571", "#5f7398"),
    lands=_lands("#25282f", "#1b3350", "#332828"),
    digits=themes.DARK.digits,
    flag=AMBER,
    cursor="#f2f4f8",
    near="#4fe0c8",
    groups=themes.PALE_GROUP_INKS,
)
MEADOW = Palette(
    "meadow",
    paints=True,
    dark=False,
    page="#fbfbfa",
    bar="#e6e7e4",
    ink="#25282f",
    faint="#66666e",
    accent="#a85a00",
    good=themes.MEADOW.digits[1],
    bad=themes.MEADOW.digits[2],
    covers=("#86c75c", "#76b84d", "#98d26f"),
    lands=_lands(*(ground.land for ground in themes.MEADOW.ground.values())),
    digits=themes.MEADOW.digits,
    flag="#b81410",
    cursor=themes.MEADOW.pointer,
    near="#3fb8ff",
    groups=themes.PALE_GROUP_INKS,
)
BASIC = Palette(
    "basic",
    accent="yellow",
    good="green",
    bad="red",
    digits=("bright_blue", "green", "red", "magenta", "yellow", "cyan"),
    flag="bright_red",
)
COLORLESS = Palette("colorless")
THEMES = {palette.name: palette for palette in (DARK, MEADOW)}


def palette_for(colors: int, theme: str) -> Palette:
    return THEMES[theme] if colors > 16 else BASIC if colors else COLORLESS


@cache
def style(
    ink: str, ground: str | None = None, bold: bool = False, underline: bool = False, reverse: bool = False
) -> Style:
    return Style(color=ink, bgcolor=ground, bold=bold, underline=underline, reverse=reverse)


@cache
def mixed(color: str, other: str, share: float) -> str:
    return Color.parse(color).blend(Color.parse(other), share).hex
