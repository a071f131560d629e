"""Opens a study in the installed studio, sets a rule to 2, waits for figures, saves and stops."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen


def main(study: str, rule: str) -> None:
    command = [Path(sys.executable).with_name("birdsim"), "studio", study, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            assert studio.stdout
            use(studio.stdout.readline().strip(), study, rule)
        finally:
            studio.send_signal(signal.SIGINT)
    assert studio.returncode == 0


def use(address: str, study: str, rule: str) -> None:
    def fetch(path: str, body: object = None) -> str:
        content = None if body is None else json.dumps(body).encode()
        with urlopen(address + path, content, timeout=300) as response:
            return response.read().decode()

    assert "app.js" in fetch("") and fetch("app.js") and fetch("report.css") and fetch("studio.css")
    news = json.loads(fetch(f"do/set_value?study={study}", {"key": rule, "typed": "2"}))["news"]
    while (figures := news["parts"].get("figures", {})).get("is_old", True):
        assert not figures.get("problem"), figures
        news = json.loads(fetch(f"news?after={news['version']}"))
    assert figures["latest"]["has_change"]
    assert json.loads(fetch(f"do/save?study={study}", {}))["told"] == [f"Saved {study}."]
    assert re.search(rf"(?<!# ){rule} = 2\b", Path(study).read_text(encoding="utf-8"))


if __name__ == "__main__":
    main(*sys.argv[1:])
