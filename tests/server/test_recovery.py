import sys

import pytest
from app_support import FLAG, Client, plant, query
from guests import Guest
from support import Server, wait_until


def test_a_killed_server_returns_to_the_same_ranked_game():
    plant()
    with Server() as server, Client(server) as before:
        before.ask("open", 0)
        wait_until(lambda: query("SELECT clock_ms > 100 FROM seats") == [(1,)])
        flagged = before.ask("flag", 1)
        with Client(server, "another:tab") as other:
            other.ask("dismiss")
        server.kill()
    with Server() as server, Client(server) as after:
        assert (after.state["game"], after.cells) == (before.state["game"], before.cells)
        assert after.state["clock_ms"] >= 100
        # The page may never have had the reply, and then sends the move again.
        after.ask("flag", 1, seq=flagged["ack"])
        assert after.cells[1] == FLAG
        after.ask("open", 2)
        assert after.ask("open", 4)["result"]["is_best"]
        server.kill()
    assert query("SELECT status, unranked FROM history") == [("won", "")]


def test_two_servers_share_the_scores_but_not_the_game():
    plant()
    with Server() as first, Client(first) as one:
        one.ask("open", 0)
        with Server() as second, Client(second) as two:
            assert two.state["game"] != one.state["game"]
            two.ask("new", board="9x9/10")
            one.ask("open", 2)
            one.ask("open", 4)
            assert (
                Guest(second.port).call("history.scores", category=one.state["category"])["tally"]["won"] == 1
            )
            assert two.ask("flag", 0)["flags"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux sets another process's limits")
def test_a_disk_that_fills_up_is_reported_and_nothing_is_lost():
    import resource

    plant()
    with Server() as server, Client(server) as client:
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        assert "games.sqlite3" in client.ask("open", 0)["trouble"]
        assert "Not saved" in client.receive()["message"]
        client.ask("open", 2)
        assert client.ask("open", 4)["status"] == "won"
        with Client(server, "late") as late:
            assert "Not saved" in late.receive()["message"]
        assert query("SELECT * FROM history") == []
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert client.until(lambda reply: reply.get("trouble", "") is None)["result"]["is_best"]
        server.kill()
    assert query("SELECT status FROM history") == [("won",)]
