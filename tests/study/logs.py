"""Reading a log from a line of text, for the tests of playtests."""

import re
import tomllib

from analysis.study.reading import read_study

A, B = [41, 38, 35], [30, 44, 29]


def reader_in(tmp_path):
    def read(log, game="piepmatz", players=3, **details):
        path = log
        if isinstance(log, str):
            path = tmp_path / "log.csv"
            path.write_text(log.replace(" / ", "\n") + "\n", "utf-8")
        playtests = {**details, "file": path}
        return read_study({"game": game, "players": players, "playtests": playtests}, {})

    return read


def games(study):
    return [(game["players"], game["length"], game["scores"]) for game in study.playtests]


def lengths(study):
    return [game["length"] for game in study.playtests]


def advised(text):
    """The details in the first line that a message says to add."""
    return tomllib.loads(re.search(r"\n    (playtests = .*)", str(text))[1])["playtests"]
