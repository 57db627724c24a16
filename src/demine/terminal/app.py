"""The screen: it shares out the room, and hands every key to the controls."""

import asyncio
from collections.abc import Sequence
from time import monotonic

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import clamp

from demine.app.classic.session import ClassicSession
from demine.app.session import NOTHING, TICK_SECONDS, Change
from demine.terminal import captions
from demine.terminal.abilities import Abilities, AsciiOnly
from demine.terminal.board_view import BoardView
from demine.terminal.controls import Controls
from demine.terminal.dialogs import Dialog
from demine.terminal.faces import Scene
from demine.terminal.lattice import Lattice
from demine.terminal.palette import COLORLESS, Palette, style
from demine.terminal.plan import Plan
from demine.terminal.sheet import Sheet, centered, key_line

CLOCK_SECONDS = 0.1
# A wait shorter than this is not worth a message that would only flicker.
NOTICEABLE_SECONDS = 0.15
PANEL_HEIGHT, PANEL_WIDTH = 4, 90
BARS = 2


class TerminalGame(App[None]):
    TITLE = "demine"
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { overflow: hidden; }
    #bar, #keys { height: 1; }
    #panel, #dialog { height: 1fr; }
    """

    def __init__(self, session: ClassicSession, abilities: Abilities, notice: str = "") -> None:
        super().__init__(ansi_color=True)
        self._session, self._abilities, self._notice = session, abilities, notice
        self._own_filters = [] if abilities.unicode else [AsciiOnly()]
        lattice = Lattice.of(session.board.grid)
        self.board = BoardView(Plan(lattice, 2, 1), Scene(COLORLESS))
        self.board.cursor = lattice.middle()
        self._bar, self._panel, self._dialog, self._keys = (
            Sheet(self.press, name) for name in ("bar", "panel", "dialog", "keys")
        )
        self._room = 80, 24
        self._board_lines = range(0)
        self._panel_height = PANEL_HEIGHT
        self._panel_top, self._panel_lines = 0, list[Text]()
        self._idle_at = monotonic()
        self._is_ready = self._is_stale = False
        self._palette: Palette | None = None

    def compose(self) -> ComposeResult:
        yield from (self._bar, self.board, self._panel, self._dialog, self._keys)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._own_filters

    def on_mount(self) -> None:
        self.theme = "ansi-dark"  # It imposes no colours, which all come from the palette.
        self.controls = Controls(self._session, self.board, self._abilities.colors, self)
        self.controls.notice = self._notice
        self._room, self._is_ready = self.size, True
        self._session.set_watched(True)
        self.controls.follow(Change(None))
        self.set_interval(TICK_SECONDS, self._session.tick)
        self.set_interval(CLOCK_SECONDS, self.update)
        self.app_suspend_signal.subscribe(self, lambda _: self._session.set_watched(False), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self._come_back(), immediate=True)

    async def on_unmount(self) -> None:
        if self._is_ready:
            self._is_ready = False
            await self.controls.driver.close()

    def on_resize(self, event: events.Resize) -> None:
        self._room = event.size
        if self._is_ready:
            self.arrange()
            self.update()

    async def on_event(self, event: events.Event) -> None:
        """Keys and clicks are taken here, ahead of the widgets' queues, so that a burst keeps its order."""
        if isinstance(event, events.Key) and self._is_ready:
            is_character = event.is_printable and event.character != " "
            self.press(event.character if is_character and event.character else event.key)
            await asyncio.sleep(0)  # Lets the command run before the next key is read.
        elif isinstance(event, events.MouseEvent) and self._is_for_board(event):
            self.controls.mouse.handle(event, event.x, event.y - self._board_lines.start)
            self.update()
            await asyncio.sleep(0)
        elif isinstance(event, events.Paste) and self._is_ready:
            if self.controls.dialog:
                self.controls.dialog.paste(event.text)
                self.update()
        else:
            await super().on_event(event)

    def press(self, key: str) -> None:
        controls = self.controls
        if key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key == "ctrl+z":
            self.action_suspend_process()
        elif key in ("tab", "wheel_down", "wheel_up") and not controls.dialog:
            self._turn_panel(-1 if key == "wheel_up" else 1)
        elif key in ("i", "H") and controls.hint and not controls.dialog and self._panel_has_more:
            self._turn_panel(1)
        else:
            controls.press(key)

    def crash(self, error: BaseException) -> None:
        def again() -> None:
            raise error

        self.call_later(again)

    def arrange(self) -> None:
        width, height = self._room
        room = max(height - BARS - min(PANEL_HEIGHT, height // 4), 1)
        plan = Plan.fitting(self.board.plan.lattice, width, room)
        board_height = min(plan.height + (plan.width > width), room)
        spare = height - BARS - board_height
        above = max((spare - PANEL_HEIGHT) // 2, 0)
        self._panel_height = max(spare - above, 1)
        self._board_lines = range(1 + above, 1 + above + board_height)
        self.board.styles.margin = (above, 0, 0, 0)
        self.board.arrange_in(plan, width, board_height)

    def update(self) -> None:
        """However often it is asked for, the words are set once before the next frame."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._show)

    def _is_for_board(self, event: events.MouseEvent) -> bool:
        if not self._is_ready or self.controls.dialog:
            return False
        return event.y in self._board_lines or bool(self.controls.mouse.held)

    def _come_back(self) -> None:
        if not self.controls.dialog:
            self._session.set_watched(True)
        self.controls.follow(NOTHING)

    def _show(self) -> None:
        self._is_stale = False
        if not self._is_ready:
            return
        controls, palette, width = self.controls, self.board.scene.palette, self._room[0]
        if palette is not self._palette:
            self._palette = palette
            self.screen.styles.background = Color.parse(palette.page if palette.paints else "ansi_default")
        if not controls.driver.is_busy:
            self._idle_at = monotonic()
        is_waiting = monotonic() - self._idle_at > NOTICEABLE_SECONDS
        dialog = controls.dialog
        self.board.display = self._panel.display = dialog is None
        self._dialog.display = dialog is not None
        if dialog:
            self._dialog.show(self._framed(dialog, palette), style(palette.ink, palette.page))
            keys = dialog.keys()
        else:
            self._show_panel(captions.panel(controls, is_waiting), palette)
            keys = captions.keys(controls, is_waiting)
            if len(self._panel_lines) > self._panel_height:
                keys = [("tab", "more" if self._panel_has_more else "top"), *keys]
        self._bar.show([captions.bar(controls, width)], style(palette.ink, palette.bar))
        self._keys.show([key_line(keys, palette, width)], style(palette.ink, palette.bar))

    def _wrapped(self, paragraphs: list[Text], width: int) -> list[Text]:
        lines: list[Text] = []
        for paragraph in paragraphs:
            lines += [paragraph] if paragraph.cell_len <= width else paragraph.wrap(self.console, width)
        return lines

    @property
    def _panel_has_more(self) -> bool:
        return self._panel_top + self._panel_height < len(self._panel_lines)

    def _turn_panel(self, pages: int) -> None:
        is_at_end = pages > 0 and not self._panel_has_more
        self._panel_top = 0 if is_at_end else max(self._panel_top + pages * self._panel_height, 0)
        self.update()

    def _show_panel(self, paragraphs: list[Text], palette: Palette) -> None:
        width = self._room[0]
        lines = self._wrapped(paragraphs, clamp(width - 2, 1, PANEL_WIDTH))
        if lines != self._panel_lines:
            self._panel_lines, self._panel_top = lines, 0
        shown = [centered(line, width) for line in lines[self._panel_top :]]
        gap = [Text()] if len(lines) < self._panel_height else []
        self._panel.show(gap + shown, style(palette.ink, palette.page))

    def _framed(self, dialog: Dialog, palette: Palette) -> list[Text]:
        width, height = self._room[0], self._room[1] - BARS
        inner, most = clamp(width - 6, 8, dialog.width), max(height - 2, 1)
        lines = self._wrapped(dialog.lines(palette, inner), inner)
        if dialog.focused_line is not None:
            # The last field brings what is said under the form into view.
            dialog.top = min(len(lines) - most, dialog.focused_line)
        dialog.top = clamp(dialog.top, 0, max(len(lines) - most, 0))
        more = " ↓ more " if dialog.top + most < len(lines) else ""
        margin = [Text()] if len(lines) + 2 <= most else []
        edge, title = style(palette.faint), f" {dialog.title} "
        rows = [
            Text.assemble(
                ("╭─", edge),
                (title, style(palette.accent, bold=True)),
                ("─" * (inner + 3 - len(title)) + "╮", edge),
            )
        ]
        for line in margin + lines[dialog.top : dialog.top + most] + margin:
            line = line.copy()
            line.truncate(inner)
            rows.append(Text.assemble(("│  ", edge), line, " " * (inner - line.cell_len), ("  │", edge)))
        rows.append(Text(f"╰{more.center(inner + 4, '─')}╯", edge))
        # A form's height varies with its messages, and its top must not move with it.
        above = max(height - (len(rows) if dialog.focused_line is None else 16), 0) // 2
        return [Text()] * min(above, max(height - len(rows), 0)) + [centered(row, width) for row in rows]
