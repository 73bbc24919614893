"""Makes this system's release archive and its checksum, in target/dist.

    python3 scripts/package.py

It needs Rust, a C compiler and Python 3.9, and installs its other tools under target.
Before the checksum is written, the archive is unpacked and a game is played with it.
If RELEASE_TAG is set, it has to name the crate's version, as v1.2.3 does.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
CARGO_ABOUT: str = "cargo-about@0.9.3"
# Zig can link against an older glibc than the one on the machine that builds.
ZIG: list[str] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"]
# This is the oldest that Rust supports.
GLIBC: str = "2.17"
MACOS: str = "11.0"
MANUAL: list[str] = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE",
    "docs",
    "assets/demo.gif",
]
COMPLETIONS: dict[str, str] = {
    "bash": "namerace.bash",
    "elvish": "namerace.elv",
    "fish": "namerace.fish",
    "powershell": "namerace.ps1",
    "zsh": "_namerace",
}


@dataclass(frozen=True)
class Recipe:
    """How one archive is made."""

    # The end of the archive's name.
    label: str
    # Several targets are joined into one universal program.
    targets: list[str]
    program: str = "namerace"
    # What has to start the program on the machine that builds it, if anything.
    runner: str | None = None


RECIPES: dict[str, Recipe] = {
    "linux": Recipe("linux-x86_64", ["x86_64-unknown-linux-gnu"]),
    "darwin": Recipe("macos", ["aarch64-apple-darwin", "x86_64-apple-darwin"]),
    "windows": Recipe("windows-x86_64", ["x86_64-pc-windows-msvc"], "namerace.exe"),
    "wine": Recipe(
        "windows-x86_64-mingw", ["x86_64-pc-windows-gnu"], "namerace.exe", "wine"
    ),
}


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run(command, cwd=ROOT, env=env, check=True)


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode().strip()


def compile_for_old_linux(target: str, tools: Path) -> None:
    environment = tools / "zig"
    programs = environment / "bin"
    run(sys.executable, "-m", "venv", environment)
    run(programs / "pip", "install", "--quiet", "--disable-pip-version-check", *ZIG)
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    flags = ["--release", "--locked", f"--target={target}.{GLIBC}"]
    run(
        programs / "cargo-zigbuild",
        "zigbuild",
        *flags,
        env={**os.environ, "PATH": path},
    )


def add_program(folder: Path, recipe: Recipe, builds: Path, tools: Path) -> None:
    run("rustup", "target", "add", *recipe.targets)
    # Otherwise the parts in C would be built for the Mac's own version.
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = MACOS
    for target in recipe.targets:
        if target.endswith("linux-gnu"):
            compile_for_old_linux(target, tools)
        else:
            run("cargo", "build", "--release", "--locked", f"--target={target}")
    built = [builds / target / "release" / recipe.program for target in recipe.targets]
    if len(built) == 1:
        shutil.copy(built[0], folder)
    else:
        run("lipo", "-create", *built, "-output", folder / recipe.program)


def run_game(
    folder: Path, recipe: Recipe, *arguments: str, typed: bytes = b""
) -> bytes:
    """Runs the program that is in `folder`, away from the user's own players and games."""
    runner = [recipe.runner] if recipe.runner else []
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [*runner, str(folder / recipe.program), *arguments],
            cwd=folder,
            env={**os.environ, "NAMERACE_HOME": home},
            input=typed,
            stdout=subprocess.PIPE,
            timeout=120,
            check=True,
        )
    return done.stdout


def add_manual(folder: Path, recipe: Recipe) -> None:
    for name in MANUAL:
        copy = folder / name
        copy.parent.mkdir(exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy)
        else:
            shutil.copy(ROOT / name, copy)
    run_game(folder, recipe, "man", "man/man1")
    completions = folder / "completions"
    completions.mkdir()
    for shell, name in COMPLETIONS.items():
        script = run_game(folder, recipe, "completions", shell)
        (completions / name).write_bytes(script)


def add_licences(folder: Path, recipe: Recipe, tools: Path) -> None:
    """Adds the licences of the crates and of Rust's standard library."""
    licences = folder / "licences"
    licences.mkdir()
    run("cargo", "install", "--locked", "--features=cli", "--root", tools, CARGO_ABOUT)
    run(
        tools / "bin/cargo-about",
        "generate",
        "--locked",
        "--fail",
        "--config=scripts/licences/about.toml",
        *[f"--target={target}" for target in recipe.targets],
        f"--output-file={licences / 'crates.txt'}",
        "scripts/licences/crates.hbs",
    )
    notices = Path(output_of("rustc", "--print", "sysroot"), "share/doc/rust")
    shutil.copy(notices / "COPYRIGHT-library.html", licences / "rust.html")


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Takes the builder's account off a file, since tar run as root would restore it."""
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def pack(folder: Path, recipe: Recipe, destination: Path) -> Path:
    if recipe.program.endswith(".exe"):
        # Windows makes a folder when it extracts a zip file, so this one holds none.
        return Path(shutil.make_archive(str(destination / folder.name), "zip", folder))
    archive = destination / f"{folder.name}.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(folder, folder.name, filter=without_owner)
    return archive


def play_from(archive: Path, recipe: Recipe) -> None:
    with tempfile.TemporaryDirectory() as unpacked:
        shutil.unpack_archive(archive, unpacked)
        folder = next(Path(unpacked).rglob(recipe.program)).parent
        arguments = ["play", "race", "--plain", "--player=Ann", "--seed=1"]
        transcript = run_game(folder, recipe, *arguments, typed=b"\n" * 1000)
    if b"wins the game" not in transcript:
        sys.exit(f"error: the game in {archive.name} did not play to its end")


def write_checksum(archive: Path) -> None:
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    line = f"{digest}  {archive.name}\n"
    Path(f"{archive}.sha256").write_bytes(line.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes a release archive.")
    parser.add_argument(
        "--wine",
        action="store_true",
        help="build for Windows from Linux, with mingw-w64 and Wine",
    )
    options = parser.parse_args()
    system = "wine" if options.wine else platform.system().lower()
    if system not in RECIPES:
        sys.exit(f"error: there is no archive for {platform.system()}")
    recipe = RECIPES[system]

    cargo = json.loads(
        output_of("cargo", "metadata", "--no-deps", "--format-version=1")
    )
    version = cargo["packages"][0]["version"]
    tag = os.environ.get("RELEASE_TAG")
    if tag not in (None, f"v{version}"):
        sys.exit(f"error: the tag is {tag}, but Cargo.toml says {version}")
    builds = Path(cargo["target_directory"])
    tools = builds / "tools"
    destination = builds / "dist"
    destination.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging, f"namerace-{version}-{recipe.label}")
        folder.mkdir()
        add_program(folder, recipe, builds, tools)
        add_manual(folder, recipe)
        add_licences(folder, recipe, tools)
        archive = pack(folder, recipe, destination)
    play_from(archive, recipe)
    write_checksum(archive)
    print(archive)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.SubprocessError) as error:
        sys.exit(f"error: {error}")
