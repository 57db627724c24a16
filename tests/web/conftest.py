import pytest
from support import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a module's tests that do not mind what was played before them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DEMINE_HOME", str(tmp_path_factory.mktemp("home")))
        running = Server()
    with running:
        yield running
        assert "Traceback" not in running.errors()
