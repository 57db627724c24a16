"""Makes the opening book of `deep`, src/demine/players/book.json. Run it after any change to that player.

    .venv/bin/python tools/make_book.py

Games are played through their first guesses. A position that keeps coming up is searched far deeper than
a game could afford, and the move goes into the book if it is not the one that `deep` would play anyway.
"""

import json
from collections import Counter

from rich.progress import track

import demine
from demine.lab.match import Match, game_seed
from demine.players.deep import BOOK_ROUNDS, ROUNDS, Deep
from demine.players.fitted import BOOK_FILE, mirror_images
from demine.players.strategy import is_early, marks_of

BOARD = demine.Board.parse("expert")
SEED = 1_000
GAMES = 100_000
LEAST_VISITS = 8


def main() -> None:
    thorough, usual = Deep(BOARD, BOOK_ROUNDS, use_book=False), Deep(BOARD, ROUNDS, use_book=False)
    match = Match("deep", BOARD, SEED, demine.FirstClick.SAFE)
    visits, settled, entries = Counter(), {}, []
    for number in track(range(GAMES), "Playing"):
        game, cell = match.self_play(game_seed(SEED, number), 0), 0
        while game.open(cell) and (odds := game.next_guess()) and is_early(game.solver.knowledge):
            marks = marks_of(game.solver.knowledge)
            visits[marks] += 1
            if marks not in settled:
                if visits[marks] < LEAST_VISITS:
                    break
                move = thorough.choose(game.solver, odds)
                settled.update(mirror_images(BOARD, marks, move))
                if move != usual.choose(game.solver, odds):
                    entries.append([move, *marks])
            cell = settled[marks]
    print(f"{len(settled) // 4} positions searched, {len(entries)} entered")
    BOOK_FILE.write_text(json.dumps({str(BOARD): entries}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
