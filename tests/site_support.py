"""The built site, and a static host for it."""

import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from support import ROOT

SUBPATH = "/some/where/"


def build_once(shared_folder):
    """Whichever of a run's processes comes first builds it for all."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("install Node.js with npm: the site cannot be built without them")
    folder = shared_folder / "built-site"
    with FileLock(shared_folder / "built-site.lock"):
        if not folder.exists():
            command = [sys.executable, "-m", "static_site", folder]
            done = subprocess.run(command, cwd=ROOT / "tools", capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
    return folder


class StaticHost(ThreadingHTTPServer):
    """Python's own file server, with a folder under SUBPATH. Use it in a `with`."""

    request_queue_size = 128

    def __init__(self, folder, keeps_alive=False):
        """A real host keeps connections alive, but `is_down` can only refuse new ones."""
        super().__init__(("127.0.0.1", 0), _KeptAlive if keeps_alive else _Files)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}{SUBPATH}"
        self.asked = []
        self.is_down = False
        """Playwright's `offline` does not reach every worker."""
        self._gates = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextmanager
    def holding(self, ending):
        """Files whose names end so are not sent until the block ends."""
        self._gates[ending] = threading.Event()
        try:
            yield
        finally:
            self._gates.pop(ending).set()

    def note(self, path):
        self.asked.append(path)
        for ending, gate in self._gates.copy().items():
            if path.endswith(ending):
                gate.wait()

    def verify_request(self, request, address):
        return not self.is_down

    def handle_error(self, request, address):
        """A tab that closes drops its downloads."""

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.note(path)
        self.directory = str(self.server.folder)
        return super().translate_path(
            path.removeprefix(SUBPATH[:-1]) if path.startswith(SUBPATH) else "/none"
        )

    def log_message(self, *arguments):
        pass


class _KeptAlive(_Files):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
