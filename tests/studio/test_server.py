"""The real process: whom it answers, a change that cancels another, and Ctrl-C."""

import os
import socket
import subprocess

import pytest

from tests.helpers import birdsim
from tests.studio.clients import STUDY, Server

pytestmark = [
    pytest.mark.xdist_group("studio"),
    pytest.mark.skipif(os.name != "posix", reason="sends SIGINT"),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    above = tmp_path_factory.mktemp("above")
    (folder := above / "mine").mkdir()
    for path in (folder / "study.toml", above / "outside.toml"):
        path.write_text(STUDY)
    (folder / "pyproject.toml").write_text("[project]")
    (folder / "link.toml").symlink_to(above / "outside.toml")
    (folder / "script.py").write_text("raise SystemExit('no game, and never run')")
    (folder / "mine.py").write_text("GAME = 1 / 0")
    with Server(folder) as started:
        yield started


def test_it_offers_what_is_in_its_folder_and_opens_nothing_else(server):
    choices = server.until("choices")
    assert [study["name"] for study in choices["studies"]] == ["study.toml"]
    assert choices["own_games"] == ["mine.py"] and len(choices["games"]) == 5
    for name in ("../outside.toml", "link.toml", "pyproject.toml"):
        assert "has no study" in server.do("open_study", name=name)
    assert "has no game" in server.do("start_game", name="script.py")
    assert "ZeroDivisionError" in server.do("start_game", name="mine.py")
    assert "no longer open" in server.do("save")


@pytest.mark.parametrize("path", ["", "app.js", "news", "reports/report", "do/go_home"])
def test_every_request_needs_the_key_the_host_and_the_origin(path, server):
    body, own = "{}" if path.startswith("do") else None, f"{server.prefix}{path}"
    assert server.request(own, body, Origin=f"http://127.0.0.1:{server.port}")[0] in (200, 404)
    for wrong in (f"/{path}", f"{server.prefix[:-2]}/{path}", f"/%C3%A9/{path}"):
        status, text, _ = server.request(wrong, body)
        assert status == 403 and server.prefix.strip("/") not in text
    for header in (
        {"Host": f"birds.example:{server.port}"},
        {"Origin": "http://birds.example"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Origin": "null"},
    ):
        assert server.request(own, body, **header)[0] == 403


def test_it_listens_on_the_loopback_address_alone(server):
    assert server.address.startswith("http://127.0.0.1:")
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("..%2Froutes.py", None, 404),
        ("reports/..%2F..", None, 404),
        ("do/close", "{}", 404),
        ("do/open_study", "{", 400),
        ("do/open_study", '{"name": 1}', 400),
        ("do/open_study", '{"name": "\\ud800"}', 400),
        ("do/open_study", " " * 210_000, 413),
    ],
    ids=range(7),
)
def test_a_malformed_request_is_refused(path, body, status, server):
    assert server.request(f"{server.prefix}{path}", body)[0] == status


def test_a_port_that_is_taken_or_a_missing_study_is_explained(server, tmp_path):
    assert "can't be used" in birdsim("studio", "--port", server.port).output
    result = birdsim("studio", tmp_path / "none.toml")
    assert result.exit_code == 2 and "no such file" in result.output


def test_a_newer_change_cancels_the_older_and_ctrl_c_stops_everything(tmp_path):
    (tmp_path / "study.toml").write_text(STUDY.replace("2000", "900_000_000"))
    with Server(tmp_path, "study.toml") as server:
        server.until("study")
        # This would take hours.
        server.do("set_value", key="rounds", typed="100")
        server.do("watch_party", players=4, policy="search")
        server.do("watch_party", players=2, policy="random")
        server.do("set_value", key="rounds", typed="7")
        rows = server.until("figures", lambda part: not part["is_old"])["latest"]["rows"]
        assert next(row["value"][0] for row in rows if row["key"] == "length") == "14.0"
        server.do("start_errand", kind="report", cards=[], column="")
        server.until("errand", lambda errand: errand.get("doing") == "Playing")
        children = subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()
        assert "has stopped" in server.stop()
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(int(child), 0)
    with Server(tmp_path, "study.toml") as again:
        assert again.prefix != server.prefix
        assert again.until("unsaved")[0]["text"] == "Rounds: from 5 to 7"
