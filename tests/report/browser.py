"""Chromium, driven over its debugging pipe, so that no port is opened and no driver is needed."""

import base64
import itertools
import json
import os
import select
import subprocess
import time

_FLAGS = (
    "headless disable-gpu no-first-run disable-background-networking disable-component-update"
    " disable-sync disable-quic hide-scrollbars remote-debugging-pipe"
)
_PATIENCE = 90
_KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    def __init__(self, profile):
        flags = [*_FLAGS.split(), f"user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("no-sandbox")
        # Chromium reads commands from descriptor 3, and answers on 4.
        start = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self._process = subprocess.Popen(
            ["sh", "-c", start, "sh", *(f"--{flag}" for flag in flags), "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._numbers, self._unread, self._session = itertools.count(1), b"", {}
        self.events = []
        tab = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def close(self):
        self._process.terminate()
        self._process.communicate(timeout=_PATIENCE)

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE)[0], "Chromium hangs"
            more = self._process.stdout.read(1 << 16)
            assert more, "Chromium has quit"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def send(self, method, **params):
        command = {"id": next(self._numbers), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (answer := self._receive()).get("id") != command["id"]:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def told(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width=1200, scripts=True, media="screen", height=800):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **screen)
        self.send("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.send("Emulation.setEmulatedMedia", media=media)
        self.events.clear()
        self.send("Page.navigate", url=path if isinstance(path, str) else path.as_uri())
        while not self.told("Page.loadEventFired"):
            self._receive()
        return self

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression="it.textContent"):
        """For every element that shows."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown = "it => it.checkVisibility() && !it.closest('.other-count')"
        return self.value(f"{found}.filter({shown}).map(it => {expression})")

    def _middle_of(self, selector, text):
        has_text = f"(it.dataset.tip ?? it.textContent).includes({json.dumps(text)})"
        x, y = self.value(f"""(() => {{
            const it = [...document.querySelectorAll({json.dumps(selector)})].find(it =>
                it.checkVisibility() && {has_text});
            it.scrollIntoView({{block: "center"}});
            const box = it.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        return {"x": x, "y": y}

    def hover(self, selector, text=""):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **self._middle_of(selector, text))

    def click(self, selector, text=""):
        place = self._middle_of(selector, text)
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def tap(self, selector, text=""):
        finger = self._middle_of(selector, text)
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def until(self, expression):
        """Waits for it to be true, and returns its value."""
        deadline = time.monotonic() + _PATIENCE
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, (expression, self.value("document.body.innerText"))
            time.sleep(0.03)
        return found

    def press(self, *keys):
        for key in keys:
            event = {"key": key, "code": key, "windowsVirtualKeyCode": _KEY_CODES[key]}
            text = {"text": "\r"} if key == "Enter" else {}
            self.send("Input.dispatchKeyEvent", type="keyDown", **event, **text)
            self.send("Input.dispatchKeyEvent", type="keyUp", **event)

    def drag(self, selector, start, stop):
        """Along an element, from one share of its width to another."""
        y = self._middle_of(selector, "")["y"]
        found = f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()"
        left, width = self.value(f"[{found}.x, {found}.width]")
        shares = [start + (stop - start) * step / 10 for step in (0, *range(11), 10)]
        kinds = ["mousePressed", *["mouseMoved"] * 11, "mouseReleased"]
        for kind, share in zip(kinds, shares, strict=True):
            place = {"x": left + share * width, "y": y, "button": "left", "clickCount": 1}
            self.send("Input.dispatchMouseEvent", type=kind, **place)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))

    def type(self, selector, text):
        self.click(selector)
        self.value("document.activeElement.select()")
        self.send("Input.insertText", text=text)
