"""Everything that a set of stored files holds, as plain values.

The sets and their `expected.json` never change. When the code does, change this to give the same answers.
"""

import json
from contextlib import closing
from dataclasses import asdict

from app_support import LocalHost
from race_support import RacePage

import demine
from demine.app.classic.settings import Settings
from demine.app.registry import encode
from demine.app.relative import read_part
from demine.app.seedbed.field import OpenField
from demine.coach.drills import Drill
from demine.coach.puzzles.puzzle import puzzle_named
from demine.game.sharing import SharedBoard
from demine.lab.checkpoint import Checkpoint
from demine.relatives.catalog import CATALOG
from demine.storage.entries import inflate
from demine.storage.profiles import OWNER
from demine.terminal.preferences import Preferences

SOLO_GAMES = [name for name, listing in CATALOG.items() if listing.rules]
FIELD_SEEDS = {"common": None, "7": 7}
# The last is in no file, so it shows that a field's seed still sows the same ground.
CHUNKS = (0, 0), (-1, -1), (0, 2), (-40, 900)


def survey(folder, given):
    """It plays on, so give it a copy. `given` holds the guest's token, the code, and the moves to make."""
    home = folder / "home"
    with LocalHost(folder=home) as host:
        players = {"owner": OWNER, "guest": host.store.guests.profile_of(given["token"])}
        found = {
            "cookie": host.store.guests.cookie_name(),
            **{who: survey_player(host, profile, given[who]) for who, profile in players.items()},
            "fields": {name: _field(host.store, seed) for name, seed in FIELD_SEEDS.items()},
        }
        if "race" in given:
            found["race"] = _race(host, players["guest"], **given["race"])
    found |= {
        "files": {path.name: _replay(demine.read(path)) for path in sorted(folder.glob("*.replay.json"))},
        "position": _position(demine.read(folder / "position.mine")),
        "code": _code(SharedBoard.parse(given["code"])),
        "terminal": asdict(Preferences.read(home)),
        "run": _run(home / "runs"),
    }
    return json.loads(json.dumps(found))


def survey_player(host, profile, given):
    store = host.store.of(profile)
    history, drills, habits = store.history, store.drills, store.profile.habits()
    imported = history.imported_players()
    names = [None, *(one.name for one in imported if not one.is_own)]
    due = drills.queue(now=2**62).queue
    return {
        "options": store.profile.options(),
        "habits": {"usual": habits.usual and json.loads(str(habits.usual)), "odds": habits.odds},
        "imported": list(map(asdict, imported)),
        "history": [
            {
                "category": asdict(category),
                "tally": asdict(tally),
                "best": [entry.id for entry in history.best(category)],
                "games": [_game(host, history, entry) for entry in _entries(history, category, names)],
            }
            for category, tally in history.tallies().items()
        ],
        "drills": {
            "standing": asdict(drills.queue(now=0)),
            "each": {name: _drill(*drills.load(name)) for name in due if not store.puzzles.met(name)},
        },
        "puzzles": _puzzles(store.puzzles, due),
        "days_won": sorted(map(str, store.dailies.days_won())),
        "relatives": {name: _relative(store, name, moves) for name, moves in given["moves"].items()},
        "in_progress": {
            board: _finish(host, profile, board, cells) for board, cells in given["safe"].items()
        },
        "seen": [_is_known(host, profile, code) for code in given["played"]],
    }


def _entries(history, category, names):
    found = (entry for name in names for entry in history.page(category, player=name)[0])
    return sorted(found, key=lambda entry: (entry.ended, entry.id), reverse=True)


def _game(host, history, entry):
    [accuracy] = host.store.database.rows("SELECT accuracy FROM reviews WHERE id = ?", entry.id) or [None]
    return {"entry": asdict(entry), "accuracy": accuracy, **_replay(history.game(entry.id).replay())}


def _replay(replay):
    figures = demine.statistics(replay)
    return {
        "board": str(replay.board),
        "mines": sorted(replay.layout.mines),
        "moves": " ".join(f"{move.ms}:{move.kind}:{move.cell}:{move.by}" for move in replay.record.moves),
        "mouse": len(replay.mouse),
        "player": replay.player,
        "time": replay.time,
        "bbbv": figures.bbbv,
        "solved_bbbv": figures.solved_bbbv,
    }


def _position(position):
    return {"board": str(position.board), "numbers": position.numbers, "flags": sorted(position.flags)}


def _drill(data, game, has_failed):
    drill = Drill.from_json(inflate(data))
    exercise = drill.exercise
    return {
        **_position(exercise.position),
        "mines": sorted(exercise.layout.mines),
        "task": [exercise.aim, exercise.wanted, drill.technique, drill.text],
        "game": game,
        "has_failed": has_failed,
    }


def _puzzles(puzzles, due):
    waiting = puzzles.unanswered("rated")
    return {
        "scores": asdict(puzzles.scores()),
        "missed": [name for name in due if puzzles.met(name)],
        "waiting": waiting and [waiting.code, str(puzzle_named(waiting.code).position)],
    }


def _finish(host, profile, board, safe):
    with closing(host.classic(Settings(demine.Board.parse(board)), profile)) as session:
        view = session.view
        found = {"cells": view.cells.hex(), "category": asdict(view.category), "player": view.player}
        found |= {"game": view.game, "clock_ms": view.clock_ms, "unranked": view.unranked}
        session.resume()
        for cell in safe:
            session.open(cell)
        result = session.state.result
        return found | {"then": [session.status, result.is_best, session.trouble], "then_id": result.id}


def _is_known(host, profile, code):
    with closing(host.classic(Settings(shared=SharedBoard.parse(code)), profile)) as session:
        return "known_board" in session.state.unranked


def _relative(store, name, moves):
    saved, best = store.relatives.latest(name), store.relatives.best(name)
    found = {
        "best": {category: list(map(asdict, scores)) for category, scores in best.items()},
        "game": [saved.id, saved.seed, saved.is_seed_given, saved.clock_ms],
        "view": json.loads(encode(saved.game.view())),
    }
    for move in moves:
        saved.game.play(read_part(name, "move", move), 60_000)
    return found | {"then": [saved.game.score.category, saved.game.score.rank]}


def _field(store, seed):
    best = {category: list(map(asdict, scores)) for category, scores in store.field_scores(seed).items()}
    with closing(OpenField(store, seed)) as field:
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


def _race(host, profile, code, safe):
    with RacePage(host, code, profile) as page:
        found = {"cells": page.cells.hex(), "settings": page.about["settings"], "before": page.table}
        page.clear(safe)
    [place] = host.call("races.mine", profile=profile)["places"]
    return found | {"rounds": page.rounds, "then": page.table, "place": place["place"]}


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
