import socket

import pytest

from demine.errors import ServingError
from demine.web import address
from demine.web.address import listen, url_of


def test_a_taken_usual_port_gives_way_to_a_free_one(monkeypatch):
    monkeypatch.setattr(address, "NEARBY_PORTS", 1)
    with listen(port=0) as first:
        port = first.getsockname()[1]
        with listen(usual_port=port) as second:
            assert second.getsockname()[0] == "127.0.0.1"
            assert second.getsockname()[1] != port


def test_a_host_that_is_no_name_is_refused():
    with pytest.raises(ServingError, match=r"cannot listen on 'a\.\.b'"):
        listen("a..b", 0)


@pytest.mark.parametrize(
    ("bound", "url"),
    [("0.0.0.0", "http://127.0.0.1:5/"), ("::", "http://[::1]:5/"), ("192.0.2.1", "http://192.0.2.1:5/")],
)
def test_the_address_is_one_that_a_browser_can_open(bound, url):
    class Listener:
        def getsockname(self):
            return bound, 5

    assert url_of(Listener()) == url


def test_connections_name_tcp_so_that_replies_are_not_delayed():
    with listen(port=0) as listener:
        assert listener.proto == socket.IPPROTO_TCP
