"""Lets Ctrl-C into compiled loops. This module must stay uncompiled."""


def check_signals() -> None:
    """Python runs its pending signal handlers on entering any interpreted function."""
