"""Writes scripts/startup.ld, which has the linker put the functions that the menu runs side by side.

    python3 scripts/startup.py

Linux maps a program 64 KB or more at a time, so functions that are scattered bring most of it into
memory. A stale list does no harm beyond that. This needs valgrind.
"""

import fcntl
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
SCRIPT: Path = ROOT / "scripts/startup.ld"


def build() -> str:
    # valgrind cannot name a function that the old list has moved.
    SCRIPT.write_text("SECTIONS {} INSERT BEFORE .text;\n")
    subprocess.run("cargo rustc --release --bin namerace -- -C strip=none".split(), cwd=ROOT, check=True)
    return str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release/namerace"))


def functions_run(binary: str, home: str) -> set[str]:
    """By their names in the binary, from opening the menu, moving in it and quitting."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    trace = Path(home, "trace")
    flags = ["-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no", f"--callgrind-out-file={trace}"]
    environment = {"NAMERACE_HOME": home, "TERM": "xterm", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    child = subprocess.Popen(["valgrind", *flags, binary], stdin=slave, stdout=slave, env=os.environ | environment)
    for key in (b"\x1b[B", b"\x1b[B", b"q"):
        while select.select([master], [], [], 3)[0]:
            os.read(master, 1 << 16)
        os.write(master, key)
    child.wait()
    names: set[str] = set()
    is_ours = False
    for line in trace.read_text().splitlines():
        if line.startswith("ob="):
            is_ours = line.endswith(Path(binary).name)
        elif is_ours and (name := re.match(r"fn=(?!0x)([\w$.]+)", line)):
            names.add(name[1])
    return names


def pattern(name: str) -> str:
    """Hashes change from build to build, so they become wildcards."""
    name = re.sub(r"17h[0-9a-f]{16}E.*|\.\d+$", "*", name)
    return re.sub(r"Cs[0-9A-Za-z]+_|B[0-9A-Za-z]{0,2}_", "*", name) if name.startswith("_R") else name


def main() -> None:
    binary = build()
    with tempfile.TemporaryDirectory() as home:
        names = functions_run(binary, home)
        # Again, with settings and a game to continue.
        game = [binary, "play", "race", "--plain"]
        subprocess.run(game, input=b"Ann\n\n", env={"NAMERACE_HOME": home}, stdout=subprocess.DEVNULL, check=True)
        later = functions_run(binary, home) - names
    lines = [f"*(.text*.{text})" for group in (names, later) for text in sorted({pattern(name) for name in group})]
    script = ["/* Written by startup.py, which says why. */", "SECTIONS { .text.startup : {", *lines, "} } INSERT BEFORE .text;"]
    SCRIPT.write_text("\n".join(script) + "\n")


if __name__ == "__main__":
    main()
