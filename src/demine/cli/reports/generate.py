"""The layouts and puzzles that `demine generate` prints."""

from rich.text import Text

from demine.board.bbbv import bbbv
from demine.board.checks import plural
from demine.board.codes import MINE as MINE_CODE
from demine.board.grid import label
from demine.cli.reports.grid_lines import grid_lines
from demine.cli.reports.output import print_json
from demine.cli.reports.solution import LARGEST_DRAWN, MINE, number_face
from demine.cli.reports.text import plain_console
from demine.dealing.deal import Deal
from demine.game.modes import Mode
from demine.game.sharing import SharedBoard
from demine.relatives.tentaizu.boards import name_of
from demine.relatives.tentaizu.puzzle import Puzzle


def print_deal_json(deal: Deal) -> None:
    layout = deal.layout
    found: dict[str, object] = {
        "board": str(layout.board),
        "mines": sorted(layout.mines),
        "start": deal.start,
    }
    found |= {
        "bbbv": bbbv(layout),
        "seed": deal.seed,
        "difficulty": deal.difficulty,
        "uniform": deal.uniform,
    }
    print_json(found)


def draw_deal(deal: Deal) -> None:
    layout, console = deal.layout, plain_console()

    def face(cell: int) -> Text:
        code = layout.codes[cell]
        if cell == deal.start:
            return Text(f"[{code}]" if code < 10 else f">{code}", "bold black on green")
        return MINE if code == MINE_CODE else number_face(code)

    method = "drawn uniformly" if deal.uniform else "repaired"
    kind = f"no guess needed, {deal.difficulty}, {method}" if deal.difficulty else "may need a guess"
    console.print(Text(f"{layout.board}, seed {deal.seed}", "bold"))
    console.print(f"Start at {label(layout.grid, deal.start)}; 3BV {bbbv(layout):,}; {kind}")
    if len(layout.grid) <= LARGEST_DRAWN:
        console.print(Text("\n").join(grid_lines(layout.grid, face, console.width)))
        mode = Mode.NO_GUESS if deal.difficulty else Mode.PLAIN
        console.print(f"\ndemine play {SharedBoard(layout, deal.start, mode, deal.difficulty)}")
    else:
        console.print(f"A board of more than {LARGEST_DRAWN:,} cells is not drawn; --json gives its mines.")
    console.print()


def print_puzzle_json(puzzle: Puzzle, seed: int) -> None:
    found = {"position": puzzle.text, "mines": list(puzzle.stars)}
    print_json(found | {"seed": seed, "difficulty": puzzle.difficulty})


def draw_puzzle(puzzle: Puzzle, seed: int) -> None:
    """Without its solution."""
    position, console = puzzle.position, plain_console()
    board = position.board

    def face(cell: int) -> Text:
        number = position.numbers[cell]
        return Text(" . ", "dim") if number is None else Text(f"{number:>2} ", "bold")

    stars = "the stars" if board.mines is None else plural(board.mines, "star")
    console.print(Text(f"tentaizu:{name_of(board)}, {puzzle.difficulty}, seed {seed}", "bold"))
    console.print(f"Find {stars} among the dots. A number counts the stars that touch it.")
    console.print(Text("\n").join(grid_lines(board.grid, face, console.width)))
    console.print()
