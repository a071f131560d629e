"""A designer at a desk, with no server or thread between them; and a real studio process."""

import contextlib
import http.client
import json
import signal
import subprocess
from urllib.parse import urlsplit

from analysis.runs.progress import Progress
from analysis.studio.actions import ACTIONS, act, checked_arguments
from analysis.studio.board import Board
from analysis.studio.desk import Desk
from tests.helpers import COMMAND, DIAL, environment

STUDY = f"""\
# My first study.
title = "A dial"
game = "{DIAL}"
games = 2000  # enough for now
players = 2
policy = "random"

[rules]
# The usual length.
rounds = 5  # as printed

# Somebody who differs.
[[lineup]]
name = "star"
"""


class Designer:
    def __init__(self, path):
        self.path, self.board = path, Board()
        self.desk = Desk(path, self.board)
        self.desk.refresh()

    def __getitem__(self, part):
        return json.loads(self.board.since(0))["parts"][part]

    def do(self, action, /, **arguments):
        return act(self.desk, ACTIONS[action], checked_arguments(ACTIONS[action], arguments))

    def set(self, key, typed):
        self.do("set_value", key=key, typed=typed if isinstance(typed, bool) else str(typed))

    def set_cell(self, card, column, typed, table="cards", is_added=False):
        self.do("set_cell", table=table, card=card, is_added=is_added, column=column, typed=typed)

    def notice_the_disk(self):
        assert self.desk.disk.has_changed
        self.desk.disk.look_again()
        self.desk.refresh()

    def latest(self, part="figures"):
        """Once all the work is done."""
        while waiting := self.desk.work.next_part:
            self.desk.step(waiting, Progress())
        assert self[part]["problem"] == ""
        return self[part]["latest"]

    def row(self, key):
        shown = self.latest()
        return next(row for row in shown["rows"] + shown["other_rows"] if row["key"] == key)

    def controls(self):
        shown = self["controls"]
        groups = [each["controls"] for each in (*shown["lineup"], *shown["bots"])]
        groups += [rule.get("seats", []) for rule in shown["rules"]]
        return {c["key"]: c for group in (shown["rules"], shown["traits"], *groups) for c in group}

    def errand(self, kind, cards=(), column=""):
        self.do("start_errand", kind=kind, cards=list(cards), column=column)
        self.desk.errand._listener.join()
        return self["errand"]

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")


class Server:
    def __init__(self, folder, *arguments):
        words = [*COMMAND, "studio", "--no-browser", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(words, cwd=folder, env=environment(), **pipes)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port, self.prefix = urlsplit(self.address).port, urlsplit(self.address).path
        self.parts, self.version = {}, 0

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        with contextlib.closing(connection):
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers

    def _hear(self, news):
        self.parts |= news["parts"]
        self.version = news["version"]

    def do(self, action, /, **arguments):
        study = (self.parts.get("study") or {}).get("name", "")
        path = f"{self.prefix}do/{action}?study={study}&after={self.version}"
        status, text, _ = self.request(path, json.dumps(arguments))
        assert status == 200, text
        self._hear((answer := json.loads(text))["news"])
        return answer.get("refused")

    def until(self, part, holds=bool):
        while not (self.parts.get(part) and holds(self.parts[part])):
            self._hear(json.loads(self.request(f"{self.prefix}news?after={self.version}")[1]))
        return self.parts[part]

    def stop(self):
        """As Ctrl-C does. Returns what it had to say."""
        self.process.send_signal(signal.SIGINT)
        _, said = self.process.communicate(timeout=30)
        assert self.process.returncode == 0 and "Traceback" not in said, said
        return said

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
