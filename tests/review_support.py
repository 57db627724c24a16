"""Games to review."""

import random
from math import isqrt

from support import grid_within

import demine
from demine.game.modes import first_click_in
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay

KINDS = {"o": MoveKind.OPEN, "f": MoveKind.FLAG, "c": MoveKind.CHORD, "u": MoveKind.UNDO}


def replay_of(layout, moves, first_click=demine.FirstClick.SAFE):
    return Replay.of(Record(layout.board, "classic", first_click, None, layout, moves=tuple(moves)))


def played(rows, script, **options):
    """Rows of `*` and `.`, and moves such as `o1,2`, `f0,0@3` (after 3 seconds), `c1,1` and `u`."""
    grid = demine.Grid("square", len(rows[0]), len(rows))
    layout = demine.Layout(grid, [cell for cell, mark in enumerate("".join(rows)) if mark == "*"])
    moves = []
    for word in script.split():
        place, _, seconds = word[1:].partition("@")
        cell = grid.cell(*map(int, place.split(","))) if place else None
        moves.append(Move(1000 * int(seconds or 0), KINDS[word[0]], cell))
    return replay_of(layout, moves, **options)


def random_game(shape, seed, *, cells, density, care=0.4, mode=demine.Mode.PLAIN, first_click=None):
    """Safe clicks with a chance of `care`, and otherwise any click, flags with a chord, or an undo."""
    rng = random.Random(seed)
    grid = grid_within(shape, cells // isqrt(cells), isqrt(cells))
    board = demine.Board(grid, round(density * len(grid)))
    rules = "netlogo" if seed % 5 == 4 and mode == "plain" else "classic"
    recorder = Recorder(
        Record(board, rules, first_click_in(mode, first_click, demine.FirstClick.SAFE), seed, mode=mode)
    )

    def play(kind, cell=None):
        deal = None if cell is None else recorder.deal_for(kind, cell)
        recorder.play(Move(100 * len(recorder.moves), kind, cell), deal.run().layout if deal else None)

    play(MoveKind.OPEN, rng.randrange(len(grid)))
    for _ in range(cells):
        if recorder.game.status == "lost" and rng.random() < 0.7:
            play(MoveKind.UNDO)
        if recorder.game.is_over:
            break
        position = recorder.position
        covered = [cell for cell, number in enumerate(position.numbers) if number is None]
        if rng.random() < care:
            safe = sorted(demine.analyze(position).safe or set(covered) - recorder.game.layout.mines)
            play(MoveKind.OPEN, rng.choice(safe))
        elif rng.random() < 0.6:
            play(MoveKind.OPEN, rng.choice(covered))
        elif rng.random() < 0.2 and len(covered) < len(grid) - 2:
            play(MoveKind.UNDO)
        elif clues := [cell for cell, number in enumerate(position.numbers) if number]:
            clue = rng.choice(clues)
            around = [cell for cell in grid.neighbors[clue] if cell in covered]
            wanted = set(rng.sample(around, position.numbers[clue]))
            for cell in sorted(wanted ^ position.flags.intersection(around)):
                play(MoveKind.FLAG, cell)
            play(MoveKind.CHORD, clue)
    return Replay.of(recorder.record)
