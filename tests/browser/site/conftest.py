"""Each test has a browser of its own. Starting Python costs seconds, so a test tells a long story."""

from functools import partial

import pytest
from site_support import StaticHost

from browser.driver import DESKTOP, FULL_FIRST, SHELL_FIRST, system_chromium
from browser.site.visitor import MAY_BE_HIDDEN, PATIENCE_MS, Visitor


def complain(host, complaints, line):
    # The browser keeps looking for a new version.
    is_expected = host.is_down and "Failed to load resource" in line.text
    if line.type == "error" and not is_expected:
        complaints.append(f"{line.text} {line.location['url']}")


@pytest.fixture
def full_chromium():
    """The shell has no settings, and knows nothing of installing."""
    return system_chromium(FULL_FIRST[:-1]) or pytest.skip(
        "install the whole of Chromium, not only its shell"
    )


@pytest.fixture
def static_host(built_site):
    with StaticHost(built_site) as host:
        yield host


@pytest.fixture
def context(chromium, static_host, tmp_path, complaints):
    """With a profile on disk, since a private window keeps its files in another way."""
    context = chromium.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=system_chromium(SHELL_FIRST), reduced_motion="reduce", **DESKTOP
    )
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(MAY_BE_HIDDEN)
    own = static_host.url, "blob:", "data:"
    context.on("request", lambda asked: asked.url.startswith(own) or complaints.append(asked.url))
    context.on("weberror", lambda thrown: complaints.append(thrown.error.stack))
    context.on("console", partial(complain, static_host, complaints))
    yield context
    context.close()


@pytest.fixture
def new_tab(context, static_host):
    """With `waits=False` it returns once the board is drawn, whether or not Python has started."""
    return lambda path="", waits=True: Visitor(context.new_page(), static_host.url, path, waits)
