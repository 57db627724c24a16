import os
import signal
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of the test's own, so that no test touches real scores."""
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def host(home):
    """The application, in this process and on the test's own clock."""
    from app_support import LocalHost

    with LocalHost() as host:
        yield host


@pytest.fixture(scope="session")
def shared():
    """The folder of reference files that lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference files are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of the static site, which no test may change."""
    from site_support import build_once

    own = tmp_path_factory.getbasetemp()
    return build_once(own.parent if "PYTEST_XDIST_WORKER" in os.environ else own)


def pytest_addoption(parser):
    parser.addoption(
        "--whole-site",
        action="store_true",
        help="run on the static site every browser test that can run there",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("whole_site"):
        items[:] = [item for item in items if not item.get_closest_marker("whole_site")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips. {report.longrepr[2]}"
    return report


def pytest_terminal_summary(terminalreporter):
    """Say why tests were skipped once for each reason, and not once for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)
