"""The trained network that `deep` uses. tools/fit_valuation.py trains another of the same kind."""

import json
from functools import cache
from pathlib import Path

from demine.players.valuation import Valuation

VALUATION_FILE = Path(__file__).with_name("valuation.json")


@cache
def fitted_valuation() -> Valuation:
    return Valuation(**json.loads(VALUATION_FILE.read_text("utf-8")))
