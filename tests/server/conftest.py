import os

import pytest
from guests import GuestServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One server for all the tests that do not mind what was played before them."""
    home = tmp_path_factory.mktemp("home")
    with GuestServer(env=os.environ | {"DEMINE_HOME": str(home)}) as running:
        running.file = home / "games.sqlite3"
        yield running
        assert "Traceback" not in running.errors()
