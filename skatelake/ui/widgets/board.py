"""A grid of cells that grows to fill its panel, shrinks to fit, and then scrolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from textual import events
from textual.message import Message

from skatelake.ui.art.cell import Block, Size
from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel


class Board(Panel):
    framed = True
    shape = (1, 1)
    follow: int | None = None
    """The cell to keep in view."""

    @dataclass
    class Pointed(Message):
        """The mouse is over a cell. `pressed` begins a click or a drag, and `held` continues it."""

        board: "Board"
        shape: tuple[int, int]
        """Of the lake that was pointed at, which may have changed by the time this is handled."""
        cell: int
        pressed: bool
        held: bool

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.cell_size = Size(2, 1)
        self._rows = self._columns = range(1)
        self._margin = (0, 0)
        self._pointed: int | None = None

    def fit(self, width: int, height: int) -> Size:
        """The cell size, given the most that a cell could have."""
        height = max(1, min(height, 8, (width + 2) // 2 if width >= 6 else (width + 1) // 2))
        return Size(max(2, min(width, 2 * height + (height < 3))), height)

    def blocks(self, cells: list[int]) -> Sequence[Block]:
        raise NotImplementedError

    def surround(self, width: int, height: int, box: tuple[int, int, int, int]) -> list[tuple[Line, Line]]:
        """For each line: what lies left of the grid's `box`, and right of it; or else the whole line."""
        return [([self.look.ink(" " * box[0])], [])] * height

    @property
    def scrolled(self) -> str:
        """Which part is in view, if not all."""
        rows, columns = self._rows, self._columns
        if (len(rows), len(columns)) == self.shape:
            return ""
        return f"rows {rows[0]}–{rows[-1]}, columns {columns[0]}–{columns[-1]}"

    def draw(self, width: int, height: int) -> list[Line]:
        rows, columns = self.shape
        size = self.cell_size = self.fit(width // columns, height // rows)
        row, column = (None, None) if self.follow is None else divmod(self.follow, columns)
        self._rows = _window(self._rows.start, max(1, height // size.height), rows, row)
        self._columns = _window(self._columns.start, max(1, width // size.width), columns, column)
        across, down = len(self._columns) * size.width, len(self._rows) * size.height
        left, top = self._margin = max(0, width - across) // 2, max(0, height - down) // 2
        blocks = self.blocks([row * columns + column for row in self._rows for column in self._columns])
        grid = (
            chain.from_iterable(line)
            for at in range(0, len(blocks), len(self._columns))
            for line in zip(*blocks[at : at + len(self._columns)], strict=True)
        )
        around = self.surround(width, height, (left, top, across, down))
        return [
            [*before, *(next(grid) if top <= y < top + down else ()), *after]
            for y, (before, after) in enumerate(around)
        ]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, pressed=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, pressed=False)

    def _point(self, event: events.MouseEvent, pressed: bool) -> None:
        column = (event.x - 1 - self._margin[0]) // self.cell_size.width
        row = (event.y - 1 - self._margin[1]) // self.cell_size.height
        if not (0 <= row < len(self._rows) and 0 <= column < len(self._columns)):
            self._pointed = None
            return
        cell = self._rows[row] * self.shape[1] + self._columns[column]
        if (pressed or cell != self._pointed) and cell < self.shape[0] * self.shape[1]:
            self.post_message(self.Pointed(self, self.shape, cell, pressed and event.button == 1, event.button == 1))
        self._pointed = cell


def _window(first: int, room: int, total: int, follow: int | None) -> range:
    """The rows or columns in view. It scrolls only when the followed one nears an edge, or is out of view."""
    if follow is not None and not first <= follow < first + room:
        first = follow - room // 2
    elif follow is not None:
        edge = min(room // 4, 4)
        first = min(max(first, follow + edge + 1 - room), follow - edge)
    first = max(0, min(first, total - room))
    return range(first, min(total, first + room))
