"""Every request here goes to the test's own server; only its headers name other sites."""

import asyncio
import json
import socket

import pytest
from app_support import get
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from demine.server.guard import Guard

FOREIGN_HOSTS = ["other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1", "a b"]


@pytest.mark.parametrize("path", ["", "analysis", "api/boards.offer", "page/main.js"])
def test_a_foreign_host_is_refused(server, path):
    for host in FOREIGN_HOSTS:
        assert get(server, path, host=f"{host}:{server.port}").status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8099"])
def test_loopback_by_any_name_or_forwarded_port_is_served(server, host):
    response = get(server, "page/main.js", host=host, origin=f"http://{host.lower()}")
    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    "origin", ["http://other.example", "null", "http://127.0.0.1", "{url}.other.example"]
)
def test_a_foreign_origin_is_refused(server, origin):
    origin = origin.format(url=server.url.rstrip("/"))
    guest = server.join()
    assert guest.request("/api/profile.about", {}, {"origin": origin})[0].status == 403
    with pytest.raises(InvalidStatus, match="403"):
        guest.connect("/ws?client=a", origin=origin).__enter__()


def test_the_page_s_own_origin_may_play(server):
    with server.join().connect("/ws?client=a", origin=server.url.rstrip("/")) as page:
        assert json.loads(page.recv(60))["type"] == "view"


def test_a_rebound_name_cannot_open_the_socket(server):
    host = f"other.example:{server.port}"
    with (
        socket.create_connection(("127.0.0.1", server.port)) as own,
        pytest.raises(InvalidStatus, match="403"),
    ):
        connect(f"ws://{host}/ws?client=a", sock=own, origin=f"http://{host}").__enter__()


def test_another_site_may_link_to_the_page_but_not_embed_its_parts(server):
    headers = {"sec-fetch-site": "cross-site"}
    assert server.join().request("/api/profile.about", {}, headers)[0].status == 403
    assert get(server, "page/main.js", **headers).status_code == 403
    assert [get(server, page, **headers).status_code for page in ("", "analysis", "tutorial")] == [200] * 3


@pytest.mark.parametrize(
    ("host", "is_served"), [("192.0.2.1:80", True), ("den.local:80", True), ("other.example", False)]
)
def test_a_shared_server_answers_to_addresses_and_its_own_names(host, is_served):
    served = []

    async def note(*arguments):
        served.append(len(arguments) == 3)

    scope = {"type": "http", "path": "/", "headers": [(b"host", host.encode())]}
    asyncio.run(Guard(note, names={"Den.local"}, shared=True)(scope, None, note))
    assert any(served) is is_served
