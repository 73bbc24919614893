"""Joins a server and plays each game in a real browser, and fails if the page ever stalls.

    python3 scripts/browsers.py target/release/namerace firefox
    xvfb-run python3 scripts/browsers.py target/release/namerace webkit

Each browser needs its WebDriver on the PATH: geckodriver, WebKitWebDriver or chromedriver.
"""

import argparse
import json
import os
import shlex
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# Nothing that a player waits for may take longer than this, in seconds.
STALL = 2.0
# A game's screen may stand still for this long, which outlasts the pause after a round.
STILL = 4.0
PATIENCE = 40.0
JOINS = 12
GAMES = ["The Name Race", "DICEICLES", "Name Chain"]
DRIVERS = {
    "firefox": "geckodriver",
    "webkit": "WebKitWebDriver",
    "chromium": "chromedriver",
}
SCREEN = "document.getElementById('screen').textContent"


def capabilities(browser: str) -> dict[str, Any]:
    """Asks for no window, and for no traffic but the page's."""
    if browser == "firefox":
        no_names = {"network.dns.disabled": True}
        return {"moz:firefoxOptions": {"args": ["-headless"], "prefs": no_names}}
    if browser == "chromium":
        flags = ["--headless", "--disable-gpu", "--disable-background-networking"]
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        return {"goog:chromeOptions": {"args": flags}}
    return {}


class Browser:
    """One WebDriver session."""

    def __init__(self, port: int, browser: str) -> None:
        self.address = f"http://127.0.0.1:{port}/session"
        session = self.call(
            "", {"capabilities": {"alwaysMatch": capabilities(browser)}}
        )
        self.address += f"/{session['sessionId']}"
        self.version = "{browserName} {browserVersion}".format(
            **session["capabilities"]
        )

    def call(self, path: str, body: object, method: str = "POST") -> Any:
        request = urllib.request.Request(self.address + path, json.dumps(body).encode())
        request.method = method
        request.add_header("Content-Type", "application/json")
        with urllib.request.urlopen(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    def evaluate(self, expression: str) -> Any:
        return self.call(
            "/execute/sync", {"script": f"return {expression}", "args": []}
        )

    def wait(self, expression: str) -> float:
        """Returns the seconds until an expression is true."""
        start = time.monotonic()
        while not self.evaluate(expression):
            if time.monotonic() - start > PATIENCE:
                sys.exit(f"never: {expression}\n{self.evaluate(SCREEN)}")
            time.sleep(0.01)
        return time.monotonic() - start

    def see(self, words: str) -> float:
        return self.wait(f"{SCREEN}.includes({json.dumps(words)})")

    def click_at(self, point: dict[str, float]) -> None:
        move = {"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"])}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        pointer = {"type": "pointer", "id": "mouse", "actions": [move, *press]}
        self.call("/actions", {"actions": [pointer]})

    def find(self, labels: str) -> dict[str, float] | None:
        """The middle of a live button whose label matches a regular expression."""
        point: dict[str, float] | None = (
            self.evaluate(f"""[...document.querySelectorAll('button')]
            .filter((one) => one.offsetParent && one.ariaDisabled !== 'true')
            .filter((one) => /^({labels})$/.test(one.textContent))
            .map((one) => one.getBoundingClientRect())
            .map((box) => ({{ x: box.x + box.width / 2, y: box.y + box.height / 2 }}))[0]""")
        )
        return point

    def click(self, label: str) -> None:
        # A second click on a new screen within half a second would count as a double tap.
        time.sleep(0.6)
        self.click_at(
            self.find(label) or sys.exit(f"no {label}:\n{self.evaluate(SCREEN)}")
        )

    def click_picture(self, words: str) -> None:
        rows = self.evaluate(SCREEN).split("\n")
        row = next(number for number, text in enumerate(rows) if words in text)
        box = self.evaluate(
            "document.getElementById('canvas').getBoundingClientRect().toJSON()"
        )
        # The last row has the buttons' labels, and is not in the picture.
        height = box["height"] / (len(rows) - 1)
        x = box["x"] + (rows[row].index(words) + 1) * height / 2
        self.click_at({"x": x, "y": box["y"] + (row + 0.5) * height})


def join(browser: Browser, page: str, name: str) -> float:
    """Joins as a new device, and returns the seconds from Join to the lobby."""
    browser.call("/url", {"url": f"{page}style.css"})
    browser.evaluate("[localStorage.clear(), sessionStorage.clear()]")
    browser.call("/url", {"url": page})
    browser.wait("document.getElementById('name').offsetParent !== null")
    browser.evaluate(f"document.getElementById('name').value = {json.dumps(name)}")
    browser.click("Join")
    return browser.see("LOBBY")


def play(browser: Browser, game: str) -> tuple[int, float]:
    """Plays the computer. Returns the clicks, and the longest that the screen then stood still."""
    browser.click_picture(game)
    browser.click("play the computer")
    browser.see("How to play")
    browser.click("start the game")
    clicks = 0
    longest = 0.0
    while "rematch" not in (screen := browser.evaluate(SCREEN)):
        if point := browser.find("roll|[1-8]"):
            time.sleep(0.55)
            browser.click_at(point)
            clicks += 1
        longest = max(longest, browser.wait(f"{SCREEN} !== {json.dumps(screen)}"))
    browser.click("lobby")
    browser.see("LOBBY")
    return clicks, longest


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def server(binary: str) -> Iterator[str]:
    """Gives the address of a new server's page."""
    with tempfile.TemporaryDirectory() as home:
        command = [binary, "serve", "--port", "0", "--web", "0"]
        environment = os.environ | {"NAMERACE_HOME": home}
        with running(command, env=environment, stdout=subprocess.PIPE) as process:
            lines = (
                line for line in process.stdout or [] if line.startswith("web on ")
            )
            yield next(lines).split()[-1]


@contextmanager
def session(browser: str, driver: str) -> Iterator[Browser]:
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    quiet = subprocess.DEVNULL
    with running([*shlex.split(driver), f"--port={port}"], stdout=quiet, stderr=quiet):
        deadline = time.monotonic() + PATIENCE
        while not is_listening(port) and time.monotonic() < deadline:
            time.sleep(0.1)
        opened = Browser(port, browser)
        try:
            yield opened
        finally:
            opened.call("", {}, "DELETE")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays each game in a real browser.")
    parser.add_argument("binary")
    parser.add_argument("browser", choices=DRIVERS)
    parser.add_argument(
        "--driver", help="the command that starts the browser's WebDriver"
    )
    options = parser.parse_args()
    driver = options.driver or DRIVERS[options.browser]

    with server(options.binary) as page, session(options.browser, driver) as browser:
        print(browser.version)
        joins = [join(browser, page, f"Guest {number}") for number in range(JOINS)]
        stalls = sum(seconds > STALL for seconds in joins)
        print(
            f"{stalls} of {JOINS} joins stalled, and the slowest took {max(joins):.2f} s"
        )
        if stalls:
            sys.exit(1)
        for game in GAMES:
            clicks, longest = play(browser, game)
            print(f"{game}: {clicks} clicks, and never still for over {longest:.2f} s")
            if longest > STILL:
                sys.exit(1)


if __name__ == "__main__":
    main()
