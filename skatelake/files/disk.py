"""Reading and writing files, with errors that name the file."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

import platformdirs

from skatelake.errors import InputError
from skatelake.words import printable

STDIN = "-"


def user_folder() -> Path:
    """Where saved lakes and the last run are kept."""
    return Path(os.environ.get("SKATELAKE_HOME") or platformdirs.user_data_dir("skatelake", appauthor=False))


def expand(typed: str | Path) -> Path:
    """A path as typed, with ~ understood. Unlike `Path.expanduser`, an unknown ~name is just a name."""
    if "\0" in str(typed):
        raise InputError("A file name cannot hold a NUL character.")
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def is_there(path: Path) -> bool:
    """Unlike `Path.exists`, False for a name too long or a folder that cannot be searched."""
    return os.path.exists(path)  # noqa: PTH110


@contextmanager
def blaming(name: str | Path) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    shown = "standard input" if name == STDIN else printable(str(name))
    try:
        yield
    except InputError as error:
        raise InputError(f"{shown}: {error}") from None
    except OSError as error:
        raise InputError(f"{shown}: {error.strerror or error}.") from None


def read_text(path: str | Path, megabytes: int) -> str:
    limit = megabytes * 1024 * 1024
    with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"The file is larger than the limit of {megabytes} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("This is not UTF-8 text. Save it as UTF-8.")
    # Copied from a chat or a README, a file often keeps its code fence. The lines stay, blank, for numbering.
    return re.sub(r"(?m)^[ \t]*(```|~~~)\w*[ \t]*(?=\r|$)", "", text)


def check_writable(path: Path) -> None:
    """Find out now, not after a long run."""
    with blaming(path):
        if path.is_dir():
            raise InputError("That is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError("The file is read-only.")
        if not _is_stream(path):
            draft = _draft(path)
            draft.touch(exist_ok=False)
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    check_writable(path)
    with blaming(path):
        if _is_stream(path):
            with path.open("ab") as stream:
                yield stream
            return
        draft, target = _draft(path), path.resolve()
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A pipe or a device such as /dev/stdout, which is written to and never replaced."""
    return str(path).startswith(("/dev/std", "/dev/fd/")) or (path.exists() and not path.is_file())


def _draft(path: Path) -> Path:
    return path.resolve().with_name(f".skatelake-{secrets.token_hex(6)}.part")
