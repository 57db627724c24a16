"""Everything that a set of stored files holds, as plain values.

The sets and their `expected.json` never change. When the code does, change this to give the same answers.
"""

import json
from contextlib import closing
from dataclasses import asdict

import demine
from demine.game.sharing import SharedBoard
from demine.lab.checkpoint import Checkpoint
from demine.relatives.catalog import CATALOG
from demine.table import browsers, drills, history
from demine.table.database import OWNER, Database
from demine.table.relatives import store
from demine.table.relatives.codec import codec_of
from demine.table.relatives.vines import OpenField
from demine.table.relatives.vines_store import best_scores
from demine.table.settings import Settings
from demine.table.table import Table
from demine.terminal.preferences import Preferences

SOLO_GAMES = [name for name, listing in CATALOG.items() if listing.rules]
FIELD_SEEDS = {"common": None, "7": 7}
# The last is in no file, so it shows that a field's seed still sows the same ground.
CHUNKS = (0, 0), (-1, -1), (0, 2), (-40, 900)


def survey(folder, given):
    """It plays on, so give it a copy. `given` holds the guest's token, the code, and the moves to make."""
    home = folder / "home"
    with closing(Database(home / "games.sqlite3")) as database:
        with database.reading() as file:
            players = {"owner": OWNER, "guest": browsers.profile_of(file, given["token"])}
        found = {
            "cookie": browsers.cookie_name(database),
            **{who: _player(database, profile, given[who]) for who, profile in players.items()},
        }
    found |= {
        "fields": {name: _field(home, seed) for name, seed in FIELD_SEEDS.items()},
        "files": {path.name: _replay(demine.read(path)) for path in sorted(folder.glob("*.replay.json"))},
        "position": _position(demine.read(folder / "position.mine")),
        "code": _code(SharedBoard.parse(given["code"])),
        "terminal": asdict(Preferences.read(home)),
        "run": _run(home / "runs"),
    }
    return json.loads(json.dumps(found))


def _player(database, profile, given):
    with database.reading() as file:
        names = [None, *(one.name for one in history.imported_players(file, profile) if not one.is_own)]
        categories = [
            {
                "category": asdict(category),
                "tally": asdict(tally),
                "best": [entry.id for entry in history.best(file, profile, category)],
                "games": [_game(file, profile, entry) for entry in _entries(file, profile, category, names)],
            }
            for category, tally in history.tallies(file, profile).items()
        ]
        standing = drills.standing(file, profile, now=0)
        names = drills.standing(file, profile, now=2**62).queue
        practice = {name: _drill(*drills.load(file, profile, name)) for name in names}
    return {
        "history": categories,
        "drills": {"standing": asdict(standing), "each": practice},
        "relatives": {
            name: _relative(database, profile, name, moves) for name, moves in given["moves"].items()
        },
        "in_progress": {
            board: _finish(database, profile, board, cells) for board, cells in given["safe"].items()
        },
        "seen": [_is_known(database, profile, code) for code in given["played"]],
    }


def _entries(file, profile, category, names):
    found = (entry for name in names for entry in history.page(file, profile, category, player=name)[0])
    return sorted(found, key=lambda entry: (entry.ended, entry.id), reverse=True)


def _game(file, profile, entry):
    accuracy = file.execute("SELECT accuracy FROM reviews WHERE id = ?", [entry.id]).fetchone()
    return {"entry": asdict(entry), "accuracy": accuracy, **_replay(history.replay(file, profile, entry.id))}


def _replay(replay):
    figures = demine.statistics(replay)
    return {
        "board": str(replay.board),
        "mines": sorted(replay.layout.mines),
        "moves": " ".join(f"{move.ms}:{move.kind}:{move.cell}:{move.by}" for move in replay._record.moves),
        "player": replay.player,
        "time": replay.time,
        "bbbv": figures.bbbv,
        "solved_bbbv": figures.solved_bbbv,
    }


def _position(position):
    return {"board": str(position.board), "numbers": position.numbers, "flags": sorted(position.flags)}


def _drill(drill, game, has_failed):
    exercise = drill.exercise
    return {
        **_position(exercise.position),
        "mines": sorted(exercise.layout.mines),
        "task": [exercise.aim, exercise.wanted, drill.technique, drill.text],
        "game": game,
        "has_failed": has_failed,
    }


def _finish(database, profile, board, safe):
    settings = Settings(demine.Board.parse(board))
    with closing(Table(settings, database=database, profile=profile, now_ns=lambda: 0)) as table:
        state = table.state
        found = {"cells": table.codes().hex(), "category": asdict(table.category), "player": table.player}
        found |= {"game": table.game_id, "clock_ms": state.clock_ms, "unranked": state.unranked}
        table.resume()
        for cell in safe:
            table.open(cell)
        return found | {"then": [table.status, table.state.result.is_best, table.state.trouble]}


def _is_known(database, profile, code):
    with closing(
        Table(Settings(shared=SharedBoard.parse(code)), database=database, profile=profile)
    ) as table:
        return "known_board" in table.state.unranked


def _relative(database, profile, name, moves):
    saved, _ = store.latest(database, profile, name)
    with database.reading() as file:
        best = store.best(file, profile, name)
    found = {
        "best": {category: list(map(asdict, scores)) for category, scores in best.items()},
        "game": [saved.id, saved.seed, saved.is_seed_given, saved.clock_ms],
        "view": json.loads(json.dumps(saved.game.view())),
    }
    for move in moves:
        saved.game.play(codec_of(name).read_move(move), 60_000)
    return found | {"then": [saved.game.score.category, saved.game.score.rank]}


def _field(home, seed):
    best = {category: list(map(asdict, scores)) for category, scores in best_scores(home, seed).items()}
    with closing(OpenField(home, seed)) as field:
        world, accounts = field.world, [field.account(player) for player in (1, 2)]
        found = {
            "best": best,
            "turn": world.turn,
            "ground": [world.ground.chunk(key).decode() for key in CHUNKS],
            "errands": [asdict(errand) for errand in world.errands.values()],
            "players": [{"name": account.name, **asdict(account.gardener)} for account in accounts],
        }
        while world.errands:
            world.advance()
        field.save()
    return found | {"then": [[one.gardener.points, one.gardener.flags] for one in accounts]}


def _code(shared):
    facts = (
        str(shared.layout.board),
        sorted(shared.layout.mines),
        shared.start,
        shared.mode,
        shared.difficulty,
    )
    return dict(zip(("board", "mines", "start", "mode", "difficulty"), facts, strict=True))


def _run(folder):
    # The name is a digest of the code that played, so only that code would look for this file by itself.
    checkpoint = Checkpoint.__new__(Checkpoint)
    [checkpoint.path] = folder.iterdir()
    return asdict(checkpoint.load())
