"""The dialogs that only show something. Each takes the board's place, and the clock waits meanwhile."""

from collections.abc import Callable
from datetime import datetime

from rich.cells import chop_cells
from rich.text import Text

from demine.app.classic.session import ClassicSession
from demine.app.words import category_name
from demine.coach.review.words import chance
from demine.game.player_names import without_controls
from demine.game.ranking import Category, Tally
from demine.storage.history import BEST_COUNT
from demine.terminal.driver import Driver
from demine.terminal.game_report import GameReport
from demine.terminal.palette import Palette, style
from demine.terminal.sheet import Keys, pressing

SCROLLS = {
    "up": -1,
    "k": -1,
    "wheel_up": -2,
    "pageup": -10,
    "down": 1,
    "j": 1,
    "wheel_down": 2,
    "pagedown": 10,
}
TURNS = {"left": -1, "h": -1, "right": 1, "l": 1}


class Dialog:
    title = ""
    width = 72
    """The most that its lines need."""

    def __init__(self) -> None:
        self.is_done = False
        self.top = 0
        """The first line in view."""
        self.focused_line: int | None = None

    def lines(self, palette: Palette, width: int) -> list[Text]:
        """Those that are too long are wrapped."""
        raise NotImplementedError

    def keys(self) -> Keys:
        return [("escape", "close")]

    def press(self, key: str) -> None:
        self.top += SCROLLS.get(key, 0)
        self.is_done = key in ("escape", "enter", "space", "q")

    def paste(self, text: str) -> None:
        """Only a form has anywhere to put it."""


class Help(Dialog):
    title = "Keys"
    width = 74
    PLAYING = (
        ("Arrows hjkl", "Move (5j is five down)"),
        ("Shift+arrows", "Move ten cells"),
        ("0 $", "The ends of the row"),
        ("< >", "Another layer"),
        ("Space Enter", "Open, or chord a number"),
        ("f m", "Flag"),
        ("x", "Flag, question, clear"),
        ("u", "Undo, even a loss"),
        ("p", "Pause"),
        ("g", "NetLogo's GO"),
        ("n F2", "New game"),
        ("N F3", "Replay this board"),
    )
    OTHERS = (
        ("i H", "A hint, or why you lost"),
        ("Bksp Esc", "Step back; put it away"),
        ("r", "Show or hide the odds"),
        ("w", "Watch the computer play"),
        ("s", "One move by the computer"),
        ("+ -", "Faster or slower"),
        ("b", "Choose a board"),
        ("t", "Best times"),
        ("v", "Statistics, after a game"),
        ("c", "This board's code"),
        ("o", "Options"),
        ("q Ctrl+C", "Quit; the game is kept"),
    )

    def lines(self, palette: Palette, width: int) -> list[Text]:
        def row(keys: str, meaning: str, room: int) -> Text:
            return Text.assemble((keys.ljust(room), style(palette.accent, bold=True)), meaning.ljust(25))

        left, right = [row(*each, 14) for each in self.PLAYING], [row(*each, 10) for each in self.OTHERS]
        keys = [a + b for a, b in zip(left, right, strict=True)] if width >= self.width else left + right
        rules = (
            "Open every cell that has no mine. A number counts the mines around it. Once they are flagged, "
            "chord the number to open the rest."
        )
        mouse = (
            "With a mouse, left opens and right flags. To chord, click a number or use both buttons. "
            "The wheel scrolls, and with Ctrl it scrolls sideways."
        )
        return [Text(rules), Text(), *keys, Text(), Text(mouse, style(palette.faint))]

    def press(self, key: str) -> None:
        super().press("escape" if key in ("?", "f1") else key)


class BestTimes(Dialog):
    title = "Best times"

    def __init__(self, session: ClassicSession) -> None:
        super().__init__()
        history = session.player.store.history
        with session.player.host.store.database.reading():
            tallies = {Category.of(session.recorder.start): Tally(), **history.tallies()}
            self._pages = [(each, tally, history.best(each)) for each, tally in tallies.items()]
        self._page = 0
        self._latest = result.id if (result := session.state.result) else None

    def lines(self, palette: Palette, width: int) -> list[Text]:
        category, tally, best = self._pages[self._page]
        faint, accent = style(palette.faint), style(palette.accent, bold=True)
        heading = Text.assemble((category_name(category), style(palette.ink, bold=True)))
        if len(self._pages) > 1:
            place = f"{self._page + 1} of {len(self._pages)}"
            heading = Text.assemble(
                ("◂ ", accent + pressing("left")), place, (" ▸", accent + pressing("right")), "   ", heading
            )
        rows = [Text(" #    Seconds   3BV   3BV/s  Flags  Date        Player", faint)]
        for rank, entry in enumerate(best, 1):
            speed = "-" if entry.bbbv_per_second is None else f"{entry.bbbv_per_second:.2f}"
            day = datetime.fromtimestamp(entry.ended / 1000)
            row = Text(
                f"{rank:>2} {entry.ms / 1000:>10.3f} {entry.bbbv:>5} {speed:>7}  "
                f"{'no ' if entry.no_flags else 'yes'}    {day:%Y-%m-%d}  " + without_controls(entry.player),
                accent if entry.id == self._latest else "",
            )
            row.truncate(width, overflow="ellipsis")
            rows.append(row)
        times = rows if best else [Text("No ranked win yet.", faint)]
        blanks = [Text()] * (BEST_COUNT + 1 - len(times))
        return [heading, Text(" · ".join(tally.phrases())), Text(), *times, *blanks]

    def keys(self) -> Keys:
        others = [("left", "previous board"), ("right", "next board")] if len(self._pages) > 1 else []
        return [*others, *super().keys()]

    def press(self, key: str) -> None:
        self._page = (self._page + TURNS.get(key, 0)) % len(self._pages)
        super().press("escape" if key == "t" else key)


class Statistics(Dialog):
    title = "This game"
    COLUMN = 34

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self._driver = driver

    def lines(self, palette: Palette, width: int) -> list[Text]:
        found, faint = self._driver.report, style(palette.faint)
        if not isinstance(found, GameReport):
            return [Text(found or "Reviewing…")]
        figures = [(row["name"], row["text"]) for row in found.rows]
        figures.append(("Accuracy", "-" if found.accuracy is None else chance(found.accuracy)))
        rows = [Text.assemble((name, faint), text.rjust(self.COLUMN - len(name))) for name, text in figures]
        if width >= self.width:
            half = -(-len(rows) // 2)
            rows = [Text("    ").join(rows[place::half]) for place in range(half)]
        more = Text("demine review goes through the game move by move.", faint)
        return [Text(f"{found.verdict.text} {found.luck}"), Text(), *rows, Text(), more]

    def press(self, key: str) -> None:
        super().press("escape" if key == "v" else key)


class Code(Dialog):
    title = "Share this board"

    def __init__(self, code: str, copy: Callable[[str], None]) -> None:
        super().__init__()
        self._code, self._copy = code, copy
        self._is_copied = False

    def lines(self, palette: Palette, width: int) -> list[Text]:
        code = [Text(part, style(palette.accent)) for part in chop_cells(self._code, width)]
        advice = "Copied, if this terminal allows it. " if self._is_copied else ""
        advice += "Most terminals select text while Shift is held."
        return [
            Text("A friend can play this very board by running demine play with this code:"),
            Text(),
            *code,
            Text(),
            Text(advice),
        ]

    def keys(self) -> Keys:
        return [("y", "copy"), *super().keys()]

    def press(self, key: str) -> None:
        if key == "y":
            self._copy(self._code)
            self._is_copied = True
        super().press(key)
