import socket

import pytest

from demine.errors import ServingError
from demine.server import address
from demine.server.address import likeliest, listen, url_of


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
    ("bound", "own", "url"),
    [
        ("0.0.0.0", None, "http://127.0.0.1:5/"),
        ("0.0.0.0", "192.0.2.7", "http://192.0.2.7:5/"),
        ("::", "192.0.2.7", "http://[::1]:5/"),
        ("192.0.2.1", "192.0.2.7", "http://192.0.2.1:5/"),
    ],
)
def test_the_address_is_one_that_a_browser_can_open(monkeypatch, bound, own, url):
    class Listener:
        def getsockname(self):
            return bound, 5

        def getsockopt(self, level, option):
            return option == socket.IPV6_V6ONLY

    monkeypatch.setattr(address, "likeliest", lambda *found: own)
    assert url_of(Listener()) == url


def test_the_address_for_guests_is_that_of_the_likeliest_network():
    useless = [("lo", "127.0.0.1"), ("cable", "169.254.3.4")]
    found = [*useless, ("bridge", "172.17.0.1"), ("tunnel", "10.8.0.2"), ("wifi", "192.168.1.9")]
    assert likeliest(found, None) == "192.168.1.9"
    assert likeliest(found, "tunnel") == "10.8.0.2"
    assert likeliest(useless, "cable") is None


def test_connections_name_tcp_so_that_replies_are_not_delayed():
    with listen(port=0) as listener:
        assert listener.proto == socket.IPPROTO_TCP
