"""Q-tables as .npy or CSV: a row for each cell, and columns left, down, right, up."""

import csv
import re
from pathlib import Path
from typing import Any

import numpy as np

from skatelake.errors import InputError
from skatelake.files import disk, npy
from skatelake.lake.lake import MAX_SIDE
from skatelake.lake.tiles import ACTION_NAMES, ARROWS
from skatelake.learning.arrows import check_table_shape, checked_table
from skatelake.learning.state import Table
from skatelake.words import count, quote

MAX_MEGABYTES = 16
_MAX_LINES = 4 * MAX_SIDE**2
_MAX_LINE = 65_536
_MAX_NOTES = 50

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
    lines, decimal_comma = _split(text, shape[0] * shape[1])

    def number(field: str) -> float | None:
        try:
            return float((field.replace(",", ".") if decimal_comma else field).replace("−", "-"))
        except ValueError:
            return None

    header = []
    while lines and (
        lines[0][1][0].startswith("# ") or 2 * sum(number(f) is not None for f in lines[0][1]) < len(lines[0][1])
    ):
        header.append(" ".join(lines.pop(0)[1]))
    # pandas names unnamed columns 0 to 3.
    if lines and lines[0][1][-4:] == list("0123") and (len(lines) == shape[0] * shape[1] + 1 or not lines[0][1][0]):
        lines.pop(0)
    if not lines:
        raise InputError("There are no rows of numbers here.")
    width = int(np.bincount([len(fields) for _, fields in lines]).argmax())
    for line, fields in lines:
        if len(fields) != width:
            raise InputError(f"Line {line} has {count(len(fields), 'value')} but the others have {width}.")
    # Beside four columns of values there may be words: labels such as s10 or (2, 3), or the best action's name.
    wordy = [at for at in range(width) if all(number(fields[at]) is None for _, fields in lines)]
    wordy *= width - len(wordy) >= 4
    table = []
    for line, fields in lines:
        values = [number(field) for at, field in enumerate(fields) if at not in wordy]
        if None in values:
            column = [at for at in range(width) if at not in wordy][values.index(None)]
            found = quote(fields[column]) if fields[column] else "an empty value (NaN)"
            raise InputError(f"Line {line}, column {column + 1}: {found} is not a number.")
        labels = re.findall(r"\d+", " ".join(fields[at] for at in wordy if at < 2))
        table.append([*map(float, labels), *values])
        if len(table[-1]) != len(table[0]):
            raise InputError(f"Line {line}: the label {quote(fields[0])} is not like those above it.")
    found_table = _in_order(np.array(table, np.float64), shape)
    return found_table[:, _action_order(header)] if found_table.shape[1] == 4 else found_table


def _split(text: str, cells: int) -> tuple[list[Line], bool]:
    """The numbered lines that hold anything, split into fields; and whether a comma is a decimal point."""
    raw = re.split(r"\r\n?|\n", text.rstrip("\x1a"), maxsplit=_MAX_LINES)
    if len(raw) > _MAX_LINES or max(map(len, raw)) > _MAX_LINE:
        raise InputError("This is far larger than a table of four values for each cell of any lake.")
    # print() adds brackets. numpy.savetxt writes its header and footer as comments.
    kept = [(number, re.sub(r"[\[\]]", "", line)) for number, line in enumerate(raw, 1) if line.strip(' \t,;|"-:[]')]
    if len(kept) > cells + _MAX_NOTES:
        raise InputError(
            f"The table has {len(kept):,} lines, but this lake needs shape ({cells}, 4): a row for each cell."
        )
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
        if sum(map(bool, fields)) > _MAX_NOTES:
            raise InputError(f"Line {number} has {len(fields)} values, but each cell has 4. Is the table transposed?")
        lines.append((number, [field.strip() for field in fields]))
    # Spreadsheets pad with empty columns on either side.
    used = [at for _, fields in lines for at, field in enumerate(fields) if field] or [0]
    first, end = min(used), max(used) + 1
    return [(number, fields[first:end]) for number, fields in lines], delimiter != "," or '"' in last


def _in_order(values: Table, shape: tuple[int, int]) -> Table:
    """Without the first column if it numbers the states, or the first two if they are row and column."""
    columns, states = values.shape[1], np.arange(len(values))
    index = values[:, 0] * shape[1] + values[:, 1] if columns == 6 else values[:, 0]
    order = np.argsort(index)
    # Among four columns an index means that an action is missing, but three rows could count by chance.
    if (columns > 4 or len(values) > 3) and any((index[order] == states + start).all() for start in (0, 1)):
        return values[order, 1 + (columns == 6) :]
    return values


def _action_order(header: list[str]) -> list[int]:
    """Columns named for directions are taken by name."""
    for line in reversed(header):
        words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[←↓→↑]", re.sub(r"\(s\b|^s\b", "", line))
        for actions in (ACTION_NAMES, ("west", "south", "east", "north"), tuple(ARROWS), tuple("ldru"), tuple("wsen")):
            named = [word.lower() for word in words if word.lower() in actions]
            if sorted(named) == sorted(actions):
                return [named.index(action) for action in actions]
    return [0, 1, 2, 3]
