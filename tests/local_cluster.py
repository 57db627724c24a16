"""A real Dask scheduler and workers on loopback, each in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import suppress

from support import wait_until

ON_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Cluster:
    """Use it in a `with`. Its processes work in `folder`, where no bot's file is."""

    def __init__(self, folder):
        self._folder, self._processes = folder, []

    def __enter__(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)

        def address():
            assert self.scheduler.poll() is None, (self._folder / "log").read_text()
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]
            return None

        self.address = wait_until(address)
        return self

    def add_worker(self, **environment):
        options = "--no-nanny", "--nthreads", "1", "--local-directory", self._folder
        return self._start("dask_worker", self.address, *options, **environment)

    def _start(self, program, *arguments, **environment):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *ON_LOOPBACK]
        environment = os.environ | {"TMPDIR": str(self._folder)} | environment
        with (self._folder / "log").open("a") as log:
            process = subprocess.Popen(command, cwd=self._folder, env=environment, stdout=log, stderr=log)
        self._processes.append(process)
        return process

    def __exit__(self, *exception):
        for process in self._processes:
            process.kill()
            process.wait()
