"""The built site, and a static host for it."""

import shutil
import subprocess
import sys
import threading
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

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}{SUBPATH}"
        self.asked = []
        self.is_down = False
        """Playwright's `offline` does not reach every worker."""
        self.may_send_python = threading.Event()
        self.may_send_python.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    request_queue_size = 128

    def verify_request(self, request, address):
        return not self.is_down

    def handle_error(self, request, address):
        """A tab that closes drops its downloads."""

    def __exit__(self, *exception):
        self.may_send_python.set()
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        if path.endswith(".wasm"):
            self.server.may_send_python.wait()
        self.directory = str(self.server.folder)
        return super().translate_path(
            path.removeprefix(SUBPATH[:-1]) if path.startswith(SUBPATH) else "/none"
        )

    def log_message(self, *arguments):
        pass
