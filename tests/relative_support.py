"""The related games' moves, questions and saved form, as the application reads and writes them."""

import json

import msgspec

from demine.app.registry import Method, encode, explaining
from demine.app.relative import read_part
from demine.relatives.relative import rules_of


class Codec:
    def __init__(self, name):
        self.name = name

    def write_game(self, game):
        return encode(game)

    def read_game(self, text):
        with explaining():
            return msgspec.json.decode(text, type=rules_of(self.name))

    def read_options(self, data):
        return read_part(self.name, "options", data)

    def read_move(self, data):
        return read_part(self.name, "move", data)


def answer(name, question, keywords):
    function = rules_of(name).QUESTIONS[question]
    return function(**Method(function, 0).arguments(json.dumps(keywords)))
