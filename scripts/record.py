"""Records assets/demo.gif by playing the release binary in a pseudo-terminal.

    pip install pillow pyte
    cargo build --release && python3 scripts/record.py

It needs Unix, ssh and DejaVu Sans Mono. Set FONT_DIR if that is not where Debian puts it.
The server that it starts listens on 127.0.0.1 only.
"""

import fcntl
import os
import select
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT: Path = Path(__file__).resolve().parent.parent
BINARY: Path = Path(
    os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release/namerace"
)
FONT_DIR: Path = Path(os.environ.get("FONT_DIR", "/usr/share/fonts/truetype/dejavu"))
COLUMNS: int = 80
ROWS: int = 24
CELL: tuple[int, int] = (9, 18)
FRAME_SECONDS: float = 0.08
# These keep ssh away from the user's own configuration and known hosts.
QUIET_SSH: list[str] = [
    "-Fnone",
    "-oStrictHostKeyChecking=no",
    "-oUserKnownHostsFile=/dev/null",
    "-oLogLevel=error",
]

# A cell is its text, its foreground, its background and whether it is bold.
Cell = tuple[str, str, str, bool]
Frame = tuple[tuple[Cell, ...], ...]
GAP: Cell = (" ", "000000", "000000", False)


def typed(command: list[str]) -> str:
    """The command as a person would type it."""
    program = Path(command[0]).name
    arguments = [word for word in command[1:] if word not in QUIET_SSH]
    return " ".join([program, *arguments])


class Terminal:
    """A program in a pseudo-terminal."""

    def __init__(self, command: list[str], home: str) -> None:
        master, slave = os.openpty()
        self.master: int = master
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = {
            "NAMERACE_HOME": home,
            "TERM": "xterm-direct",
            "LANG": "C.UTF-8",
            "PATH": os.defpath,
        }
        self.child: subprocess.Popen[bytes] = subprocess.Popen(
            command, stdin=slave, stdout=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        self.caption: str = "$ " + typed(command)
        self.screen: pyte.Screen = pyte.Screen(COLUMNS, ROWS)
        self.stream: pyte.ByteStream = pyte.ByteStream(self.screen)

    def read(self) -> None:
        while select.select([self.master], [], [], 0)[0]:
            self.stream.feed(os.read(self.master, 1 << 16))

    def shows(self, words: str) -> bool:
        return any(words in line for line in self.screen.display)

    def press(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def snapshot(self) -> Frame:
        def cell(x: int, y: int) -> Cell:
            char = self.screen.buffer[y][x]
            foreground = "000000" if char.fg == "default" else char.fg
            background = "000000" if char.bg == "default" else char.bg
            if char.reverse:
                return (char.data, background, foreground, char.bold)
            return (char.data, foreground, background, char.bold)

        caption = tuple(
            (char, "d0d0d0", "000000", False) for char in self.caption.ljust(COLUMNS)
        )
        rows = [tuple(cell(x, y) for x in range(COLUMNS)) for y in range(ROWS)]
        return (caption, *rows)

    def close(self) -> None:
        self.child.terminate()
        self.child.wait()
        os.close(self.master)


class Recording:
    """Two terminals side by side."""

    def __init__(self, home: str) -> None:
        self.home: str = home
        self.terminals: list[Terminal] = []
        self.frames: list[Frame] = []

    def switch_to(self, *commands: list[str]) -> list[Terminal]:
        for terminal in self.terminals:
            terminal.close()
        self.terminals = [Terminal(command, self.home) for command in commands]
        self.watch(1.0, recorded=False)
        return self.terminals

    def watch(self, seconds: float, recorded: bool = True) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            end = time.monotonic() + FRAME_SECONDS
            for terminal in self.terminals:
                terminal.read()
            if recorded:
                left, right = (terminal.snapshot() for terminal in self.terminals)
                self.frames.append(tuple(a + (GAP,) + b for a, b in zip(left, right)))
            time.sleep(max(0.0, end - time.monotonic()))

    def press(self, keys: list[str], seconds: float, recorded: bool = True) -> None:
        for terminal, key in zip(self.terminals, keys):
            terminal.press(key)
        self.watch(seconds, recorded)


def namerace(arguments: str) -> list[str]:
    return [str(BINARY), *arguments.split()]


def at_one_keyboard(recording: Recording) -> None:
    recording.switch_to(
        namerace("play race --player Ann --seed 7"),
        namerace("play diceicles --player Ann --seed 2"),
    )
    # The first frame stands for the whole recording, so it has both games under way.
    recording.press(["\r", "\r"], 0.3, recorded=False)
    for turn in range(18):
        recording.press([" ", " "], 1.2, recorded=turn >= 4)
    recording.switch_to(namerace(""), namerace("play chain --player Ann"))
    recording.watch(2.4)


def over_ssh(recording: Recording, port: str) -> None:
    def ssh(me: str, other: str) -> list[str]:
        return [
            "ssh",
            *QUIET_SSH,
            *f"-t -p {port} {me}@127.0.0.1 play chain --side 4 --against {other}".split(),
        ]

    players = recording.switch_to(ssh("Ann", "Bo"), ssh("Bo", "Ann"))
    for _ in range(40):
        recording.watch(0.8)
        if players[0].shows("Round 1 to"):
            recording.watch(1.6)
            return
        for player in players:
            if player.shows("How to play"):
                player.press("\r")
            elif player.shows("take a spot"):
                # A spot that is taken is refused, and the next is tried.
                player.press("2314")


def paint(frame: Frame, fonts: dict[bool, ImageFont.FreeTypeFont]) -> Image.Image:
    width, height = CELL
    image = Image.new("RGB", (len(frame[0]) * width, len(frame) * height))
    draw = ImageDraw.Draw(image)
    # Fonts leave seams between block characters, so those are drawn as rectangles.
    blocks = {"█": (0, height), "▀": (0, height // 2), "▄": (height // 2, height)}
    places = [
        (x * width, y * height, cell)
        for y, row in enumerate(frame)
        for x, cell in enumerate(row)
    ]
    for left, top, (_, _, background, _) in places:
        draw.rectangle(
            (left, top, left + width - 1, top + height - 1), f"#{background}"
        )
    for left, top, (text, foreground, _, bold) in places:
        if text in blocks:
            upper, lower = blocks[text]
            draw.rectangle(
                (left, top + upper, left + width - 1, top + lower - 1), f"#{foreground}"
            )
        elif text.strip():
            draw.text((left, top), text, f"#{foreground}", fonts[bold])
    return image


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(
            [BINARY, "players", "add", "Ann"], env={"NAMERACE_HOME": home}, check=True
        )
        recording = Recording(home)
        at_one_keyboard(recording)
        server = subprocess.Popen(
            namerace("serve --port 0"),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            env={"NAMERACE_HOME": home},
            text=True,
        )
        try:
            assert server.stdout
            port = server.stdout.readline().strip().rpartition(":")[2]
            over_ssh(recording, port)
        finally:
            recording.switch_to()
            server.terminate()
            server.wait()

    fonts = {
        False: ImageFont.truetype(str(FONT_DIR / "DejaVuSansMono.ttf"), 15),
        True: ImageFont.truetype(str(FONT_DIR / "DejaVuSansMono-Bold.ttf"), 15),
    }
    images = [paint(frame, fonts) for frame in recording.frames]
    # All frames share one palette, so that a frame stores only what has changed.
    samples = images[:: len(images) // 12]
    strip = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * sample.height))
    palette = strip.quantize(160, method=Image.Quantize.MAXCOVERAGE)
    first, *rest = (
        image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images
    )
    first.save(
        ROOT / "assets/demo.gif",
        save_all=True,
        append_images=rest,
        duration=FRAME_SECONDS * 1000,
        loop=0,
    )


if __name__ == "__main__":
    main()
