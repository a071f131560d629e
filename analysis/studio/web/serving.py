"""`birdsim studio`, from its address to Ctrl-C."""

import contextlib
import os
import secrets
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from types import FrameType

import uvicorn

from analysis.studio.studio import Studio
from analysis.studio.web.guard import Guard
from analysis.studio.web.routes import app_of
from analysis.study.errors import StudyError

_SECONDS_TO_WIND_DOWN = 2


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, studio: Studio) -> None:
        super().__init__(config)
        self._studio = studio

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again afterwards, as if it were a failure."""
        self.force_exit, self.should_exit = self.should_exit, True
        self._studio.board.close()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise StudyError(f"port {port} can't be used: {reason}. Leave out --port.") from None


def serve(study: Path | None, port: int, opens_browser: bool) -> None:
    if study is not None and not study.is_file():
        raise StudyError(f"{study}: no such file. To choose on the page, give no study.")
    if study is not None and study.suffix == ".py":
        raise StudyError(
            f"{study} is a game, and no study. Leave it out, and choose it on the page."
        )
    with _listening(port) as listener:
        port, key = listener.getsockname()[1], secrets.token_urlsafe(24)
        studio = Studio(study.parent if study else Path(), study)
        try:
            config = uvicorn.Config(
                Guard(app_of(studio, key), key, port),
                lifespan="off",
                ws="none",
                log_level="error",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=_SECONDS_TO_WIND_DOWN,
            )
            address = f"http://127.0.0.1:{port}/{key}/"
            print(address, flush=True)
            print("The studio is at that address. Ctrl-C stops it.", file=sys.stderr, flush=True)
            if opens_browser:
                threading.Thread(target=_open_browser, args=[address], daemon=True).start()
            _Server(config, studio).run([listener])
        finally:
            studio.close()
    print(
        "The studio has stopped. Unsaved changes are kept for next time.",
        file=sys.stderr,
        flush=True,
    )


def _open_browser(address: str) -> None:
    # Where there is no screen, Python would start a text browser over the terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {
        *os.environ
    }
    with contextlib.suppress(webbrowser.Error):
        if has_screen:
            webbrowser.open(address)
