"""Watching a bot that was named on the command line."""

import asyncio

import pytest
from app_support import Client
from support import STUCK_IN_C, Server

import demine
from demine.lab.match import Match
from demine.processes.bot import WatchedBot

BOT = """\
import os
def choose(position, rng):
    print("thinking")
    mines = position.board.mines
    if mines == 1: return 1 / 0
    if mines == 2: os._exit(1)
    if mines == 3: STUCK
    if mines == 4: return 99
    return rng.choice([cell for cell, number in enumerate(position.numbers) if number is None])
""".replace("STUCK", STUCK_IN_C)


def moves_to_the_end(client):
    moves = []
    while not client.state["result"]:
        moves.append(client.ask("step")["move"])
    return moves


def test_a_bot_s_failures_are_messages_and_it_then_plays_the_game_that_bench_measured(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    name = f"{tmp_path / 'bot.py'}:choose"
    with (
        Server("serve", "--port", 0, "--player", name, "--time-limit", 3) as server,
        Client(server) as client,
    ):
        assert client.state["bot"] == name
        causes = (
            "ZeroDivisionError: division by zero (bot.py, line 5",
            "crashed",
            "within 3 s",
            "off the board",
        )
        for mines, cause in enumerate(causes, 1):
            client.ask("new", board=f"9x9/{mines}")
            assert cause in client.ask("step")["message"]
        assert client.ask("new", board="9x9/9", player="strong")["type"] == "error"
        client.ask("new", board="9x9/9", seed="4")
        moves = moves_to_the_end(client)
        assert "Traceback" not in server.errors()
    board = demine.Board.parse("9x9/9")
    namespace = {}
    exec(BOT, namespace)
    _, [loss] = Match(namespace["choose"], board, 0, demine.FirstClick.SAFE).play_keeping(range(4, 5), 1)
    assert tuple(move["cell"] for move in moves) == loss.cells
    game = demine.Game(board, seed=4)
    game.open(loss.cells[0])
    assert moves[1]["risk"] == pytest.approx(demine.analyze(game.position).probabilities[loss.cells[1]])


def test_a_built_in_player_makes_its_own_moves():
    game = demine.Game(demine.Board.parse("hex:5x5/5"), seed=1)
    with Server("serve", "--port", 0, "--player", "safest") as server, Client(server) as client:
        client.ask("new", board="hex:5x5/5", seed="1")
        for move in moves_to_the_end(client):
            assert move["cell"] == demine.player("safest")(game.position)
            game.open(move["cell"])
        assert client.state["status"] == game.status


def test_a_bot_that_cannot_be_loaded_is_refused(tmp_path):
    async def check(bot):
        try:
            await bot.check()
        finally:
            await bot.close()

    (tmp_path / "bot.py").write_text("import json\njson.nothing\n")
    with pytest.raises(demine.DemineError, match=r"cannot load .*: AttributeError.* \(bot.py, line 2"):
        asyncio.run(check(WatchedBot(f"{tmp_path / 'bot.py'}:choose")))
