import re
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import segno

from demine.cli.commands.serve import print_qr_code
from demine.server.invitations import invite

OWN = "http://192.0.2.7:8099/"


def invitation(asked_host, path="/", own=OWN):
    return invite(SimpleNamespace(browsers=SimpleNamespace(own_url=lambda: own), asked_host=asked_host), path)


def dark_modules(link):
    rows = segno.make_qr(link, error="m").matrix_iter()
    return {(x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark}


@pytest.mark.parametrize(
    ("asked_host", "link"),
    [
        *(
            (host, OWN)
            for host in ("localhost:8099", "127.0.0.1:8099", "[::1]:1", "0.0.0.0:1", "laptop:8099")
        ),
        ("198.51.100.2:80", "http://198.51.100.2:80/"),
        ("[2001:db8::1]:5", "http://[2001:db8::1]:5/"),
    ],
)
def test_an_invitation_has_an_address_that_another_device_can_reach(asked_host, link):
    assert invitation(asked_host, "/race#k3xq").link == f"{link}race#k3xq"


def test_the_picture_is_the_code_of_the_link_on_white():
    picture = unquote(invitation("localhost", "/race#k3xq").qr_code)
    runs = re.findall(r"[Mm](-?\d+) (-?[\d.]+)h(\d+)", picture.partition("stroke=")[2])
    x, y, drawn = 0, 0, set()
    for right, down, length in runs:
        x, y = x + int(right) + int(length), y + float(down)
        drawn |= {(x - back - 1, int(y)) for back in range(int(length))}
    assert drawn == dark_modules(f"{OWN}race#k3xq")
    assert "fill='#fff'" in picture


def test_the_terminal_draws_the_light_modules(capsys):
    print_qr_code(OWN)
    out, err = capsys.readouterr()
    halves = {" ": (0, 1), "▀": (1,), "▄": (0,), "█": ()}
    marks = [(x, y, mark) for y, line in enumerate(err.splitlines()) for x, mark in enumerate(line)]
    side = len(err.splitlines()[0])
    drawn = {(x, 2 * y + half) for x, y, mark in marks for half in halves[mark] if 2 * y + half < side}
    assert (out, drawn) == ("", dark_modules(OWN))


def test_the_owner_and_a_guest_get_the_same_invitation_and_no_key_can_be_put_in_one(server):
    owner, guest = server.owner(), server.join()
    for browser in owner, guest:
        assert browser.call("invitations.invite") == {"link": server.url, "qr_code": None}
    key = guest.call("guests.private_key")
    for path in f"/#guest={key}", "/" + server.owners_link.removeprefix(server.url), "/?%6fwner=1":
        assert "private link" in owner.call("invitations.invite", path=path)["message"]
    for path in "@example.org/", "/a b", "/\n", "/" + "a" * 200:
        assert "'path'" in owner.call("invitations.invite", path=path)["message"]
