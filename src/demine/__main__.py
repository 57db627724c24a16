"""Where the `demine` command starts. It imports nothing slow until it can answer Ctrl-C."""

import os
import signal
import sys

# As `cli.reports.output.INTERRUPTED`, which cannot be imported without Typer.
INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    usual = signal.getsignal(signal.SIGINT)
    # An import can swallow a KeyboardInterrupt or turn it into another error, and there is nothing to save
    # yet. A shell's background job ignores Ctrl-C, and goes on doing so.
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from demine import cli

    if (name := (sys.argv[1:] or ["play"])[0]) in cli.COMMANDS:
        cli.command_named(name)
    try:
        signal.signal(signal.SIGINT, usual)
        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
