import asyncio
import json
import random
import socket

import pytest
import uvicorn
from app_support import COVERED, FLAG, Client
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import demine
from demine.server import sockets
from demine.server.throttle import Allowance


@pytest.fixture
def client(server):
    with server.owner().play() as connected:
        connected.ask("new", board="expert", rules="classic", first_click="safe", seed="7")
        yield connected


def test_fast_clicks_are_all_made_in_order(client):
    game, rng = demine.Game(demine.Board.parse("expert"), seed=7), random.Random(1)
    game.open(200)
    first = client.ask("open", 200)["ack"]
    for _ in range(300):
        cell = rng.randrange(480)
        kind = "flag" if cell in game.layout.mines else rng.choice(["open", "flag"])
        getattr(game, kind)(cell)
        client.post(kind, cell)
    assert [client.receive()["ack"] for _ in range(300)] == list(range(first + 1, first + 301))
    assert tuple(None if code >= COVERED else code for code in client.cells) == game.position.numbers
    assert {cell for cell, code in enumerate(client.cells) if code == FLAG} == game.position.flags


def test_an_oversized_message_closes_only_its_connection(server, client):
    with server.join().play() as other:
        other.socket.send(json.dumps({"seq": 1, "type": "new", "code": "x" * 300_000}))
        with pytest.raises(ConnectionClosed, match="1009"):
            other.receive()
    assert client.ask("flag", 0)["flags"] == 1


@pytest.mark.parametrize(
    ("address", "messages", "cause"),
    [("client=", [], "its id"), ("client=a&room=vines", ["x" * 1025], "1024")],
)
def test_a_page_is_told_why_before_it_is_sent_away(server, address, messages, cause):
    with server.join().connect(f"/ws?{address}") as page:
        for message in messages:
            page.send(message)
        while (reply := json.loads(page.recv(60)))["type"] != "error":
            pass
        with pytest.raises(ConnectionClosed, match="1013"):
            page.recv(60)
    assert cause in reply["message"]


def test_a_million_cells_flood_and_a_page_that_stops_reading_holds_nobody_up(server, client):
    with Client(server, "asleep", max_queue=1, close_timeout=0, additional_headers=server.owner().headers):
        client.ask("new", board="1000x1000/1", seed="1")
        assert client.ask("open", 0)["status"] == "won"
        assert client.cells.count(0) == 10**6 - 9
        for _ in range(3):
            assert client.ask("replay")["status"] == "ready"
            assert client.ask("flag", 999_999)["changes"] == [999_999, FLAG]
        client.ask("new", board="beginner")


def test_a_page_that_reads_nothing_falls_behind():
    link, dropped = sockets.SocketLink(None, Allowance(is_guest=True), sockets.LARGEST_FIELD_BACKLOG), []
    link.drop = lambda: dropped.append(True)
    for _ in range(300):
        link.send(b"x" * 1000)
    assert len(dropped) == 300 - 263


def test_a_page_that_takes_nothing_is_let_go_and_one_that_catches_up_is_kept(monkeypatch):
    monkeypatch.setattr(sockets, "LONGEST_JAM_SECONDS", 0.5)
    gone = asyncio.Queue()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await receive()
        await send({"type": "websocket.send", "text": "x" * 500_000})
        await receive()
        gone.put_nowait(scope["path"])

    async def main(listener):
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        config = uvicorn.Config(
            app, ws=sockets.ImpatientProtocol, ws_per_message_deflate=False, lifespan="off", log_config=None
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        address = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        async with connect(f"{address}/reader", proxy=None) as reader:
            await reader.send("go")
            await reader.recv()
            narrow = socket.socket()
            narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            narrow.connect(listener.getsockname())
            frozen = await connect(f"{address}/frozen", sock=narrow)
            frozen.transport.pause_reading()
            await frozen.send("go")
            assert await asyncio.wait_for(gone.get(), 30) == "/frozen"
            await (await reader.ping())
            frozen.transport.abort()
        server.should_exit = True
        await serving

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(main(listener))
