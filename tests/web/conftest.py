import pytest
from support import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a module's tests that do not mind what was played before them."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("DEMINE_HOME", str(home))
        running = Server()
        running.home = home
    with running:
        yield running
        assert "Traceback" not in running.errors()
