"""Which build is running."""

from demine.board import codes

COMPILED = not codes.__file__.endswith(".py")
