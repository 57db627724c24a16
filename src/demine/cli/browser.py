"""Opens the page in the player's graphical browser."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}
_OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"


def open_browser(url: str, on_failure: Callable[[], None]) -> None:
    """Returns at once. A process of its own keeps the browser's chatter out and Ctrl-C away from it."""
    environment = dict(os.environ)
    # Without TERM, webbrowser passes over the text-mode browsers, which cannot draw the game.
    environment.pop("TERM", None)
    chosen = [line for line in environment.pop("BROWSER", "").split(os.pathsep) if line.strip()]
    if graphical := [line for line in chosen if Path(line.split()[0]).stem not in TEXT_BROWSERS]:
        environment["BROWSER"] = os.pathsep.join(graphical)

    def launch() -> None:
        nowhere = subprocess.DEVNULL
        command = [sys.executable, "-I", "-S", "-c", _OPEN, url]
        if subprocess.call(
            command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
        ):
            on_failure()

    threading.Thread(target=launch, daemon=True).start()
