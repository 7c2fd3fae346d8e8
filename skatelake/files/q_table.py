"""Q-tables as .npy or CSV: a row for each cell, and columns left, down, right, up."""

import csv
import re
from pathlib import Path
from typing import Any

import numpy as np

from skatelake.errors import InputError
from skatelake.files import disk, npy
from skatelake.lake.lake import MAX_SIDE
from skatelake.lake.tiles import ACTION_NAMES
from skatelake.learning.arrows import check_table_shape, checked_table
from skatelake.learning.state import Table
from skatelake.words import count, quote

MAX_MEGABYTES = 16
_MAX_LINES = 4 * MAX_SIDE**2
_MAX_LINE = 4096

Line = tuple[int, list[str]]


def write_table(q: Table, path: Path) -> None:
    with disk.replacing(path) as file:
        if path.suffix.lower() == ".npy":
            np.save(file, q)
        else:
            rows = [ACTION_NAMES, *(map(repr, row) for row in q.tolist())]
            file.write("".join(",".join(row) + "\n" for row in rows).encode())


def read_table(path: Path, shape: tuple[int, int]) -> Table:
    """The table in `path`, for a lake of `shape`."""

    def check(found: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        if dtype.kind not in "fiu":
            raise InputError(f"The array holds {dtype.name} values, not real numbers.")
        check_table_shape(found, shape)

    with disk.blaming(path):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(npy.MAGIC))
                file.seek(0)
                if start == npy.MAGIC:
                    return checked_table(npy.read_array(file, check), shape)
            if path.suffix.lower() == ".npy" or start.startswith((b"PK", b"\x80")):
                raise InputError("This is not a .npy array or CSV text. Write it with numpy.save or numpy.savetxt.")
        return checked_table(_parse(disk.read_text(path, MAX_MEGABYTES), shape), shape)


def _parse(text: str, shape: tuple[int, int]) -> Table:
    lines, decimal_comma = _split(text)

    def number(field: str) -> float | None:
        try:
            return float((field.replace(",", ".") if decimal_comma else field).replace("−", "-"))
        except ValueError:
            return None

    cells, header = shape[0] * shape[1], list[str]()
    while lines and all(number(field) is None for field in lines[0][1]):
        header = lines.pop(0)[1]
    # pandas names unnamed columns 0 to 3.
    if lines and lines[0][1][-4:] == list("0123") and (len(lines) == cells + 1 or lines[0][1][0] == ""):
        header = lines.pop(0)[1]
    if not lines:
        raise InputError("There are no rows of numbers here.")
    widths = [len(fields) for _, fields in lines]
    width = int(np.bincount(widths).argmax())
    # Beside four columns of values there may be one of words, such as the best action's name.
    wordy = [at for at in range(width) if all(number(fields[at]) is None for _, fields in lines if at < len(fields))]
    kept = [at for at in range(width) if at not in wordy or width - len(wordy) < 4]
    table = []
    for line, fields in lines:
        if len(fields) != width:
            raise InputError(f"Line {line} has {count(len(fields), 'value')} but the others have {width}.")
        table.append([number(fields[at]) for at in kept])
        if None in table[-1]:
            column = kept[table[-1].index(None)]
            found = quote(fields[column]) if fields[column] else "an empty value (NaN)"
            raise InputError(f"Line {line}, column {column + 1}: {found} is not a number.")
    values = np.array(table, np.float64)
    if len(kept) == 5:
        values = _without_index(values)
    return values[:, _action_order(header)] if values.shape[1] == 4 else values


def _split(text: str) -> tuple[list[Line], bool]:
    """The numbered lines that hold anything, split into fields; and whether a comma is a decimal point."""
    raw = re.split(r"\r\n?|\n", text.rstrip("\x1a"), maxsplit=_MAX_LINES)
    if len(raw) > _MAX_LINES or max(map(len, raw)) > _MAX_LINE:
        raise InputError("This is far larger than a table of four values for each cell of any lake.")
    # print() adds brackets. numpy.savetxt writes its header and footer as comments.
    kept = [(number, re.sub(r"[\[\]]", "", line)) for number, line in enumerate(raw, 1) if line.strip(' \t,;|"-:[]')]
    while kept and kept[-1][1].lstrip().startswith("#"):
        kept.pop()
    last = kept[-1][1] if kept else ""
    delimiter = next(
        (mark for mark in ";\t|" if mark in last),
        "," if (last.count(",") and len(last.split()) < 4) or ", " in last else " ",
    )
    lines = []
    for number, line in kept:
        try:
            fields = (
                line.split()
                if delimiter == " "
                else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            )
        except csv.Error as error:
            raise InputError(f"Line {number}: {error}.") from None
        lines.append((number, [field.strip() for field in fields]))
    # Spreadsheets pad with empty columns on either side.
    used = [at for _, fields in lines for at, field in enumerate(fields) if field] or [0]
    first, end = min(used), max(used) + 1
    return [(number, fields[first:end]) for number, fields in lines], delimiter != "," or '"' in last


def _without_index(values: Table) -> Table:
    """Five columns are a table and its index, if the first numbers the rows from 0 or 1 in any order."""
    order = np.argsort(values[:, 0])
    index = values[order, 0]
    return values[order, 1:] if index[0] in (0, 1) and (np.diff(index) == 1).all() else values


def _action_order(header: list[str]) -> list[int]:
    """Columns named for directions are taken by name."""
    names = [word for field in header for word in re.findall("[a-z]+", field.lower())]
    for actions in (ACTION_NAMES, ("west", "south", "east", "north"), tuple("ldru"), tuple("wsen")):
        named = [name for name in names if name in actions]
        if sorted(named) == sorted(actions):
            return [named.index(action) for action in actions]
    return [0, 1, 2, 3]
