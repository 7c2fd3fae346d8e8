"""Finding the lake that a name stands for: bundled, saved, a file, or random."""

import re
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import NamedTuple, cast

from skatelake.errors import InputError, unknown
from skatelake.files import disk
from skatelake.files.map_file import parse_map, read_map
from skatelake.lake.lake import Lake
from skatelake.lake.random_lake import random_lake
from skatelake.learning.defaults import new_seed
from skatelake.learning.settings import parse
from skatelake.words import quote

# In the order of a short course.
BUNDLED = (
    "first-steps",
    "lake",
    "original",
    "frozenlake-4x4",
    "frozenlake-8x8",
    "cliff",
    "dyna-maze",
    "blocking",
    "shortcut",
)
DEFAULT = "lake"
RANDOM = "random"
RANDOM_SIZE = "12x20"


class Entry(NamedTuple):
    """A bundled or saved map. A saved one that cannot be read has its `problem` instead of a lake."""

    name: str
    lake: Lake | None
    path: Path | None = None
    problem: str = ""


def lakes_folder() -> Path:
    return disk.user_folder() / "lakes"


def saved_paths() -> dict[str, Path]:
    try:
        return {path.stem: path for path in sorted(lakes_folder().glob("*.toml"))}
    except OSError:
        return {}


def entry(name: str) -> Entry:
    if name in BUNDLED:
        text = (resources.files("skatelake") / "maps" / f"{name}.toml").read_text("utf-8")
        return Entry(name, replace(parse_map(text, toml=True), reading=""))
    path = lakes_folder() / f"{name}.toml"
    try:
        return Entry(name, replace(read_map(path), reading=""), path)
    except InputError as error:
        return Entry(name, None, path, str(error))


def names() -> list[str]:
    return list(dict.fromkeys([*BUNDLED, *saved_paths()]))


def locate(source: str | Path) -> Path | None:
    """The file that `source` stands for, if any: a path, or else the name of a saved lake."""
    if source in (*BUNDLED, RANDOM, disk.STDIN):
        return None
    path = disk.expand(source)
    saved = saved_paths().get(str(source))
    if disk.is_there(path) and not (saved and path.is_dir()):
        return path
    return saved


def find_lake(source: str | Path, *, holes: bool = False, size: str | None = None, seed: int | None = None) -> Lake:
    if size is not None and source != RANDOM:
        raise InputError(f"A size goes only with the map called {RANDOM}.")
    if source == disk.STDIN:
        return read_map(disk.STDIN, holes)
    if path := locate(source):
        return read_map(path, holes)
    if holes and source in (*BUNDLED, RANDOM):
        raise InputError(f"--holes is for your own map files; {quote(source)} is built in.")
    if source == RANDOM:
        seed = new_seed() if seed is None else cast(int, parse("seed", seed))
        return replace(random_lake(*parse_size(str(size or RANDOM_SIZE)), seed), settings={"seed": seed})
    if source in BUNDLED and (lake := entry(str(source)).lake):
        return lake
    if re.search(r"[./\\]", str(source)):
        with disk.blaming(source):
            raise InputError("There is no such file.")
    raise unknown("map or file", str(source), [*names(), RANDOM])


def path_for(typed: str) -> Path:
    """Where a lake is saved: among the saved lakes for a plain name, or at a path ending in .toml."""
    if typed.lower().endswith(".toml"):
        return disk.expand(typed)
    if not re.fullmatch(r"\w[\w \-']{0,59}", typed):
        raise InputError("A name is up to 60 letters, digits, spaces and dashes. A path must end in .toml.")
    if typed.lower() in (*BUNDLED, RANDOM, "train", "solve", "compare", "maps", "play", "edit"):
        raise InputError(f"{quote(typed)} is the name of a bundled map or a command. Choose another.")
    with disk.blaming(lakes_folder()):
        lakes_folder().mkdir(parents=True, exist_ok=True)
    return lakes_folder() / f"{typed}.toml"


def parse_size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[x×X]\s*(\d{1,9})\s*", text)):
        raise InputError(f"A size is rows x columns, such as {RANDOM_SIZE}, not {quote(text)}.")
    return int(found[1]), int(found[2])
