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
    if (name := (sys.argv[1:] or ["play"])[0]) in ("solve", "convert"):
        # A screenshot's matrices are small, and NumPy's idle threads would make it a third more costly.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from demine import cli

    if name in cli.COMMANDS:
        cli.command_named(name)
    try:
        signal.signal(signal.SIGINT, usual)
        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
