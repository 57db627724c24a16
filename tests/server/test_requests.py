"""The page's files and the application's methods, over HTTP."""

import asyncio
import json
import re
import time

import pytest
from app_support import get

from demine.errors import ServingError
from demine.formats import LARGEST_FILE
from demine.processes.worker import Worker
from demine.server import calls, files


def test_only_the_page_s_files_are_served(server):
    names = "", "ui", "none.js", "%00", "%2e%2e/hosting.py"
    assert [get(server, f"page/{name}").status_code for name in names] == [404] * len(names)


def test_a_file_is_sent_again_only_if_it_has_changed(server):
    first = get(server, "page/main.js")
    assert first.headers["content-type"].startswith("text/javascript")
    known = {"if-none-match": first.headers["etag"]}
    assert [get(server, path, **known).status_code for path in ("page/main.js", "")] == [304, 200]


def test_a_method_takes_json_or_a_file_and_gives_json_or_bytes(server):
    guest = server.join()
    response, body = guest.request("/api/boards.geometry", {"grid": "3x3"})
    assert (response.headers["content-type"], b'"cells":9' in body) == ("application/octet-stream", True)
    assert guest.call("review.upload", b"2x1/1\n1H\n", name="a.mine")["listed"][0]["kind"] == "position"
    assert guest.request("/api/profile.about")[0].status == 405


@pytest.mark.parametrize(
    ("method", "body", "cause"),
    [
        ("analysis.read", b"{", "damaged or cut short"),
        ("analysis.read", {"text": "2x2x1\nHH\nHZ"}, "line 3"),
        ("analysis.read", {"text": "H" * 400_000}, "too long: the limit is 400,000 bytes"),
        pytest.param("review.upload", bytes(LARGEST_FILE + 1), "limit is 16,000,000", id="oversized"),
        ("review.upload?arguments=%ff", b"", "damaged or cut short"),
        ("nothing", b"", "no method 'nothing'"),
    ],
)
def test_a_refusal_names_its_cause(server, method, body, cause):
    response, answer = server.owner().request(f"/api/{method}", body)
    assert response.status == 400
    assert cause in json.loads(answer)["message"]


@pytest.mark.parametrize("page_leaves", [True, False])
def test_work_is_stopped_when_its_page_leaves_or_it_takes_too_long(monkeypatch, page_leaves):
    class Request:
        async def receive(self):
            await asyncio.sleep(0 if page_leaves else 3600)

    async def run():
        worker = Worker()
        with pytest.raises(ServingError, match="stopped"):
            await calls.while_wanted(Request(), worker.call(time.sleep, 3600))
        answer = await asyncio.wait_for(worker.call(abs, -1), 60)
        await worker.close()
        return answer

    monkeypatch.setattr(calls, "LONGEST_WAIT_SECONDS", 3600 if page_leaves else 0.05)
    assert asyncio.run(run()) == 1


def test_a_file_that_is_gone_is_refused_with_a_code_that_the_page_knows(server):
    assert server.join().call("history.add", file="none")["code"] == "file-is-gone"


def test_a_page_s_files_may_be_kept_because_their_folder_names_their_contents(server, tmp_path):
    page = get(server, "")
    address = re.search(r'src="/(page-\w+/main.js)"', page.text)[1]
    script = get(server, address)
    assert script.content == get(server, "page/main.js").content
    assert (page.headers["cache-control"], script.headers["cache-control"]) == ("no-cache", files.KEEP)
    assert get(server, "page-0/main.js").status_code == 404

    versions = set()
    for text in "one", "two", "one":
        (tmp_path / "main.js").write_text(text)
        versions.add(files._version_of([tmp_path / "main.js"]))
    assert len(versions) == 2
