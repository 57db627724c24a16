"""The routes of the history refuse bad input. The browser tests use them in earnest."""

import httpx
import pytest
from app_support import get


def post(server, path, content):
    return httpx.post(server.url + path, content=content, trust_env=False, timeout=60)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("statistics?game=7", None, "the history has no game 7"),
        ("statistics?game=x", None, "game"),
        ("charts?board=expert&mode=odd", None, "unknown mode"),
        ("charts?board=expert&latest=0", None, "latest"),
        ("import?name=a.mine", b"2x1/1\n1H\n", "it holds a position, not a game that was played"),
        ("import?name=a.avf", b"", "empty"),
        pytest.param("import", bytes(16_000_001), "too long", id="oversized"),
        ("drills/play", b'{"id": "a"}', "there is no drill 'a'"),
        ("drills/note", b'{"id": "a", "clean": true}', "there is no drill 'a'"),
    ],
)
def test_a_refusal_names_its_cause(server, path, body, cause):
    response = get(server, f"api/{path}") if body is None else post(server, f"api/{path}", body)
    assert response.status_code == 400
    assert cause in response.json()["message"]
