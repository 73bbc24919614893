"""Records assets/demo.gif by playing the release binary in a pseudo-terminal.

    pip install pillow pyte
    cargo build --release && python3 scripts/record.py

It needs Unix and DejaVu Sans Mono. Set FONT_DIR if that is not where Debian puts it.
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
BINARY: Path = ROOT / "target/release/namerace"
FONT_DIR: Path = Path(os.environ.get("FONT_DIR", "/usr/share/fonts/truetype/dejavu"))
COLUMNS: int = 80
ROWS: int = 24
CELL: tuple[int, int] = (9, 18)
FRAME_SECONDS: float = 0.06

Cell = tuple[str, str, str, bool]
Frame = tuple[tuple[Cell, ...], ...]
Step = tuple[str, float]

# Each scene is a command line, then keys with the seconds to watch after each.
SCENES: list[tuple[str, list[Step]]] = [
    ("", [("", 1.6)]),
    (
        "play race --player Ann --seed 7",
        [("\r", 0.6), *[(" ", 1.0)] * 4, ("f", 3.6)],
    ),
    (
        "play diceicles --player Ann --seed 2 --rules tactics",
        [("\r  ", 0.0), (" ", 0.9), (" ", 0.7), (" ", 1.4), ("t", 0.4), *[(" ", 0.7)] * 3, ("b", 0.9)]
        + [("f b", 0.0)] * 40
        + [(" ", 1.6), ("\t\t", 2.4)],
    ),
]


def snapshot(screen: pyte.Screen) -> Frame:
    def cell(x: int, y: int) -> Cell:
        char = screen.buffer[y][x]
        ink, paper = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
        return char.data, ink, paper, char.bold

    return tuple(tuple(cell(x, y) for x in range(COLUMNS)) for y in range(ROWS))


def play(arguments: str, steps: list[Step], home: str) -> list[Frame]:
    """A frame for every FRAME_SECONDS of the scene. Steps of no seconds are not filmed."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    environment = {"NAMERACE_HOME": home, "TERM": "xterm", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    child = subprocess.Popen(
        [BINARY, *arguments.split()], stdin=slave, stdout=slave, env=environment, start_new_session=True
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)

    def watch(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([master], [], [], left)[0]:
                stream.feed(os.read(master, 1 << 16))

    frames: list[Frame] = []
    watch(0.4)
    for keys, seconds in steps:
        for key in keys:
            os.write(master, key.encode())
            watch(0.03)
        for _ in range(round(seconds / FRAME_SECONDS)):
            frames.append(snapshot(screen))
            watch(FRAME_SECONDS)
    child.terminate()
    child.wait()
    os.close(master)
    os.close(slave)
    return frames


def paint(frame: Frame, fonts: dict[bool, ImageFont.FreeTypeFont]) -> Image.Image:
    width, height = CELL
    image = Image.new("RGB", (COLUMNS * width, ROWS * height))
    draw = ImageDraw.Draw(image)
    # Fonts leave seams between block characters, so those are drawn as rectangles.
    blocks = {"█": (0, height), "▀": (0, height // 2), "▄": (height // 2, height)}
    places = [(x * width, y * height, cell) for y, row in enumerate(frame) for x, cell in enumerate(row)]
    for left, top, (_, _, paper, _) in places:
        draw.rectangle((left, top, left + width - 1, top + height - 1), f"#{paper}")
    for left, top, (text, ink, _, bold) in places:
        if text in blocks:
            upper, lower = blocks[text]
            draw.rectangle((left, top + upper, left + width - 1, top + lower - 1), f"#{ink}")
        elif text.strip():
            draw.text((left, top), text, f"#{ink}", fonts[bold])
    return image


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([BINARY, "players", "add", "Ann"], env={"NAMERACE_HOME": home}, check=True)
        frames = [frame for arguments, steps in SCENES for frame in play(arguments, steps, home)]

    fonts = {
        bold: ImageFont.truetype(str(FONT_DIR / f"DejaVuSansMono{'-Bold' * bold}.ttf"), 15)
        for bold in (False, True)
    }
    images = [paint(frame, fonts) for frame in frames]
    # One palette for all, so that a frame stores only what has changed.
    samples = images[:: len(images) // 12]
    strip = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * sample.height))
    palette = strip.quantize(96, method=Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(ROOT / "assets/demo.gif", save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
