"""What stands around the board: the bar above it, the panel below, and the keys that matter now."""

from math import inf

from rich.text import Text

from demine.board.codes import COVERED
from demine.board.grid import label
from demine.coach.hints import Kind
from demine.game.game import Status
from demine.terminal import words
from demine.terminal.controls import Controls
from demine.terminal.driver import MOVES_A_SECOND
from demine.terminal.faces import FLAG_SIGN, MINE_SIGN, SAFE_SIGN, START_SIGN
from demine.terminal.marks import steps_of
from demine.terminal.palette import style
from demine.terminal.sheet import Keys, pressing

FACES = {Status.READY: ":)", Status.PLAYING: ":)", Status.WON: "B)", Status.LOST: "X("}
# What the key leads to from each stage of a hint.
LEADS = {1: "where?", 2: "why?", 3: "the move"}


def bar(controls: Controls, width: int) -> Text:
    state, palette = controls.session.state, controls.board.scene.palette
    strong, faint = style(palette.ink, bold=True), style(palette.faint)
    mood = {Status.WON: palette.good, Status.LOST: palette.bad}.get(state.status, palette.accent)
    middle = Text.assemble(
        (FLAG_SIGN, style(palette.flag, bold=True)),
        (f" {state.mines_left:<4} ", strong),
        (f" {FACES[state.status]} ", style(mood, palette.page, True, reverse=True) + pressing("n")),
        (f" {words.clock(state.clock_ms):>6}", strong + pressing("p")),
    )
    # The figures stand in the middle, unless a long name needs some of the room on the right.
    side = max((width - middle.cell_len) // 2, min(len(controls.name) + 3, width - middle.cell_len - 20), 0)
    name = Text(f" {controls.name}", strong + pressing("b"))
    name.truncate(max(side - 1, 1), overflow="ellipsis")
    cursor = label(controls.session.board.grid, controls.board.cursor)
    right = f"{'unranked  ' if state.unranked else ''}{cursor} "
    room = width - side - middle.cell_len
    right = next(text for text in (right, f"{cursor} ", "") if len(text) < max(room, 1))
    return Text.assemble(name, " " * (side - name.cell_len), middle, (right.rjust(room), faint))


def panel(controls: Controls, is_waiting: bool) -> list[Text]:
    """Its paragraphs. `is_waiting` says that a command has been held up for long enough to notice."""
    state, palette = controls.session.state, controls.board.scene.palette
    faint = style(palette.faint)
    alarms = [controls.notice, words.sentence(state.trouble) if state.trouble else ""]
    lines = [Text(alarm, style(palette.bad, bold=True)) for alarm in alarms if alarm]
    if controls.question:
        again = f"Press {controls.question.key} again to go on."
        return [Text(controls.question.text), Text(again, style(palette.accent, bold=True))]
    if is_waiting:
        return [*lines, Text("Dealing… The clock waits.", faint)]
    if state.paused:
        return [*lines, Text("The clock has stopped. Press p to go on.", faint)]
    if controls.hint:
        return [*lines, _hint(controls)]
    if state.result:
        return lines + _result(controls)
    if controls.session.adviser.is_finding_hint:
        return [*lines, Text("Thinking…", faint)]
    bot = state.bot
    if controls.commentary or controls.driver.is_computer_playing:
        rate = MOVES_A_SECOND[controls.driver.speed]
        pace = "full speed" if rate == inf else f"{rate} {'move' if rate == 1 else 'moves'} a second"
        who = f" · {bot}" if bot else ""
        lines.append(Text.assemble(controls.commentary or "Thinking…", (f" · {pace}{who}", faint)))
    elif bot:
        lines.append(Text(f"Press w to watch {bot} play, or s for one move.", faint))
    if state.overlay:
        lines += _odds(controls)
    if lines or state.status is not Status.READY:
        return lines
    if state.awaiting_go:
        return [Text("Press g for GO, which starts the clock.", faint)]
    if state.start is not None:
        return [Text(f"Start on the cell marked {START_SIGN}. Only your first try is ranked.", faint)]
    return [Text("Click a cell, or move with the arrows or hjkl and press Space.", faint)]


def keys(controls: Controls, is_waiting: bool) -> Keys:
    state, driver, hint = controls.session.state, controls.driver, controls.hint
    always = [("?", "help"), ("q", "quit")]
    if controls.question:
        return [(controls.question.key, "go on"), ("escape", "cancel")]
    if is_waiting and driver.can_give_up:
        return [("escape", "give up"), *always]
    if state.paused:
        return [("p", "resume"), ("n", "new"), ("b", "board"), ("t", "times"), *always]
    if state.result and not hint:
        why = [("i", "why?")] if state.cause else []
        undo = [("u", "undo")] if state.can_undo else []
        others = [("v", "statistics"), ("t", "times"), ("b", "board"), ("N", "replay"), ("c", "code")]
        return [("n", "new"), *why, *undo, *others, *always]
    if hint:
        lead = "the verdict" if state.result else LEADS.get(hint["stage"], "")
        lead = "next step" if controls.step + 1 < len(steps_of(hint)) else lead
        onward = [] if hint["last"] else [("i", lead)]
        back = [("backspace", "back")] if controls.step else []
        return [*onward, *back, ("escape", "put away"), *always]
    if driver.is_watching or controls.commentary:
        toggle = ("w", "stop" if driver.is_watching else "watch")
        return [toggle, ("s", "step"), ("+", "faster"), ("-", "slower"), ("r", "odds"), *always]
    first = ("g", "GO") if state.awaiting_go else ("f", "flag")
    if state.status is Status.READY:
        return [
            first,
            ("b", "board"),
            ("t", "times"),
            ("i", "hint"),
            ("w", "watch"),
            ("o", "options"),
            *always,
        ]
    help_ = [("i", "hint"), ("r", "odds"), ("w", "watch")]
    return [first, *help_, ("p", "pause"), ("n", "new"), ("b", "board"), ("u", "undo"), *always]


def _result(controls: Controls) -> list[Text]:
    state, palette = controls.session.state, controls.board.scene.palette
    assert state.result is not None
    said, won, faint = state.result.words, state.status is Status.WON, style(palette.faint)
    headline = Text.assemble(
        (said.verdict, style(palette.good if won else palette.bad, bold=True)),
        (f" · {said.figures}", faint),
    )
    if won:
        return [headline, Text(said.remark)]
    return [headline, controls.telling or Text("A mistake, or bad luck?", faint)]


def _hint(controls: Controls) -> Text:
    hint, palette = controls.hint, controls.board.scene.palette
    assert hint is not None
    stage, steps = hint["stage"], len(steps_of(hint))
    is_single = hint["kind"] is Kind.OVER or (hint["last"] and stage == 1)
    progress = "" if is_single else "●" * stage + "○" * (hint["stages"] - stage) + " "
    progress += f"Step {controls.step + 1} of {steps}: " if steps > 1 else ""
    return Text.assemble((progress, style(palette.accent)), controls.telling)


def _odds(controls: Controls) -> list[Text]:
    board = controls.board
    odds, faint = board.scene.odds, style(board.scene.palette.faint)
    if odds is None:
        return [
            Text("Counting…" if controls.session.wants_odds else "The odds show once a cell is open.", faint)
        ]
    if odds.overlay.proven_only:
        return [Text(f"{SAFE_SIGN} safe  {MINE_SIGN} mine  A no-guess game shows only what is proven", faint)]
    exact, rest = odds.overlay.exact, odds.overlay.rest
    here = odds.risks.get(board.cursor, rest) if board.scene.codes[board.cursor] >= COVERED else None
    parts = [] if here is None else [f"This cell: {words.chance(here, exact)}"]
    parts += [] if rest is None else [f"Away from the numbers: {words.chance(rest, exact)}"]
    in_tenths = board.plan.cell_width < 3 and not board.scene.palette.paints
    unit = "in tenths, rounded up" if in_tenths else "in percent"
    legend = f"{SAFE_SIGN} safe  {MINE_SIGN} mine  {'Risks' if exact else 'Estimated risks'} {unit}"
    return [Text(" · ".join(parts)), Text(legend, faint)]
