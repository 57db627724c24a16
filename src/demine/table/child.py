"""What the solver's workers and a bot's process have in common."""

import os
import sys

# A busy process cannot notice that its parent was killed, so a tiny second one waits for the parent's
# end of a pipe to close, and then ends it.
WARDEN = "import os, signal, sys; sys.stdin.buffer.read(); os.kill(int(sys.argv[1]), signal.SIGTERM)"


def take_pipes() -> tuple[int, int]:
    """The descriptors for requests and answers. Other code now reads nothing, and prints to stderr."""
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
