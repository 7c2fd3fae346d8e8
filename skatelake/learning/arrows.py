"""What a Q-table says to do: its arrows, and the way they lead."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skatelake.errors import InputError
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import ACTION_NAMES, Event
from skatelake.learning.state import Table

_MAX_VALUE = 1e100

# By the set of best actions, as four bits. A tie is drawn as a tie, never as one of its arrows.
_GLYPHS = "·←↓↙→↔↘┬↑↖↕┤↗┴├·"


class Way(NamedTuple):
    """The cells that the arrows lead through, and the last move made."""

    cells: list[int]
    action: int
    event: Event

    @property
    def steps(self) -> int | None:
        return len(self.cells) if self.event == Event.GAZEBO else None


def greedy(q: Table, ties: str = "random") -> NDArray[np.bool_]:
    """For each cell, the actions that the greedy policy may take."""
    if ties == "first":
        return np.asarray(np.arange(4) == q.argmax(axis=1)[:, None])
    return np.asarray(q == q.max(axis=1, keepdims=True))


def glyphs(actions: NDArray[np.bool_]) -> list[str]:
    """An arrow for each cell; for a tie, one that points between or has an arm each way; a dot where all four tie."""
    return [_GLYPHS[bits] for bits in (actions @ (1, 2, 4, 8)).tolist()]


def follow(q: Table | NDArray[np.bool_], layout: Layout) -> Way:
    """Follow the arrows from the first start, without slipping and taking the first of any tie."""
    landing, events = layout.moves
    cell, seen = layout.start, dict[int, None]()
    while True:
        seen[cell] = None
        action = int(q[cell].argmax())
        cell, event = landing.item(cell, action), events.item(cell, action)
        if event != Event.GLIDE or cell in seen:
            return Way(list(seen), action, Event(event))


def checked_table(given: ArrayLike, shape: tuple[int, int]) -> Table:
    """`given` as a table for a lake of `shape`."""
    try:
        table, cells = np.asarray(given), shape[0] * shape[1]
    except ValueError:
        raise InputError("The table's rows are not all of one length.") from None
    check_table_shape(table.shape, shape)
    if table.dtype.kind not in "fiu":
        raise InputError(f"The table holds {table.dtype.name} values, not real numbers.")
    table = np.array(table.reshape(cells, 4), np.float64, order="C")
    for cell, action in np.argwhere(~(np.abs(table) <= _MAX_VALUE))[:1].tolist():
        value = "NaN" if np.isnan(table[cell, action]) else table[cell, action]
        raise InputError(
            f"The table holds {value} for state {cell}, action {action} ({ACTION_NAMES[action]}): "
            f"values must be numbers within ±{_MAX_VALUE:g}."
        )
    return table


def check_table_shape(found: tuple[int, ...], shape: tuple[int, int]) -> None:
    cells = shape[0] * shape[1]
    if found not in ((cells, 4), (*shape, 4)):
        hint = " It looks transposed." * (found == (4, cells))
        raise InputError(
            f"The table has shape {found}, but this {shape[0]}x{shape[1]} lake needs ({cells}, 4): "
            f"a row for each cell, and columns left, down, right, up.{hint}"
        )
