"""The lake as a winter scene."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any

from skatelake.lake.layout import Layout
from skatelake.lake.tiles import ARROWS, GAZEBO, HILL, RIGHT
from skatelake.ui.art import hills, painted
from skatelake.ui.art.cell import TRAIL_AGES, Block, Ground, Marks, to_block
from skatelake.ui.art.scenery import lake_cell
from skatelake.ui.look import Line, Look
from skatelake.ui.widgets.board import Board

_BARE, _FADED = Marks(), Marks(faded=True)
_REACH = range(-painted.LIGHT_REACH, painted.LIGHT_REACH + 1)
_AROUND = sorted(((down, right) for down in _REACH for right in _REACH), key=lambda to: to[0] ** 2 + to[1] ** 2)


@dataclass
class Picture:
    """A layout and what is on it."""

    layout: Layout
    marks: dict[int, Marks] = field(default_factory=dict)
    visible: set[int] | None = None
    """The cells in plain view, if not all; the rest are faded."""
    snow: int | None = None
    """How far the snow has fallen, if it is snowing."""

    def mark(self, cell: int, **marks: Any) -> "Picture":
        self.marks[cell] = self.marks.get(cell, _BARE)._replace(**marks)
        return self

    def skater(self, cell: int, facing: int = RIGHT, bump: bool = False) -> "Picture":
        return self.mark(cell, skater=facing, bump=facing if bump else None)

    def trail(self, cells: Sequence[int]) -> "Picture":
        """Skate marks through `cells`, newest first, fading with age."""
        for age, (newer, older) in reversed(list(enumerate(pairwise(cells)))):
            towards = [direction for direction in range(4) if self.layout.beside(older, direction) == newer]
            self.tracks([(older, direction) for direction in towards], min(age // 4, TRAIL_AGES - 1))
        return self

    def tracks(self, moves: Iterable[tuple[int, int]], age: int = TRAIL_AGES - 2) -> "Picture":
        """Skate marks for each cell left and direction taken. A bump leaves none."""
        for cell, direction in set(moves):
            to = self.layout.beside(cell, direction)
            if to != cell and self.layout.tiles[to] != HILL:
                for end, arm in ((cell, direction), (to, (direction + 2) % 4)):
                    self.mark(end, trail=self.marks.get(end, _BARE).trail | 1 << arm, age=age)
        return self

    def route(self, moves: Iterable[tuple[int, int]]) -> "Picture":
        """An arrow on each cell, for the direction in which it was last left."""
        for cell, direction in dict(moves).items():
            self.mark(cell, sign=ARROWS[direction])
        return self

    def way(self, cells: Sequence[int]) -> "Picture":
        """Arrows along `cells`, each next to the one before."""
        towards = {-1: 0, 1: 2} | {self.layout.columns: 1, -self.layout.columns: 3}
        return self.route((cell, towards[to - cell]) for cell, to in pairwise(cells))


class LakeView(Board):
    picture: Picture | None = None
    _drawn: object = None
    _bare: dict[tuple[int, bool], Block]

    def show(self, picture: Picture, follow: int | None = None) -> None:
        self.picture, self.shape, self.follow = picture, picture.layout.shape, follow
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = super().draw(width, height) if self.picture else []
        self.footing = self.scrolled if self.picture else ""
        return lines

    def blocks(self, cells: list[int]) -> list[Block]:
        assert self.picture
        picture, look, size = self.picture, self.look, self.cell_size
        if self._drawn != (picture.layout, look, size):
            self._drawn, self._bare = (picture.layout, look, size), {}
        blocks = []
        for cell in cells:
            faded = picture.visible is not None and cell not in picture.visible
            marks, flake = (
                picture.marks.get(cell),
                None if picture.snow is None else self._flake(cell, picture.snow),
            )
            if marks or flake:
                blocks.append(
                    lake_cell(look, size, self._ground(cell), (marks or _BARE)._replace(faded=faded, flake=flake))
                )
                continue
            if (cell, faded) not in self._bare:
                self._bare[cell, faded] = lake_cell(look, size, self._ground(cell), _FADED if faded else _BARE)
            blocks.append(self._bare[cell, faded])
        return blocks

    def surround(self, width: int, height: int, box: tuple[int, int, int, int]) -> list[tuple[Line, Line]]:
        return _shore(self.look, width, height, box) if self.look.painted else super().surround(width, height, box)

    def _ground(self, cell: int) -> Ground:
        assert self.picture
        layout = self.picture.layout
        row, column = divmod(cell, layout.columns)
        if self.cell_size.height == 1 and layout.tiles[cell] != HILL:
            return Ground(layout.tiles[cell], (row + column) % 2, (False,) * 4, _light(layout).get(cell))
        around = tuple(layout.tiles[layout.beside(cell, side)] == HILL for side in range(4))
        variety = (row * 5 + column) % hills.PERIOD * 2 + (row + column) % 2
        return Ground(layout.tiles[cell], variety, around, _light(layout).get(cell))

    def _flake(self, cell: int, fallen: int) -> tuple[int, int] | None:
        """Each column of cells has flakes a few cells apart, all falling a line at a time."""
        (row, column), (width, height) = divmod(cell, self.shape[1]), self.cell_size
        gap = 2 * height + 3 + column * 7 % 5 + 8 * (height == 1)
        lap, y = divmod(fallen + column * column * 5 - row * height, gap)
        return ((column * 3 + lap * 5) % width, y) if y < height else None


@lru_cache(maxsize=8)
def _light(layout: Layout) -> dict[int, tuple[int, int]]:
    """For each cell near a gazebo, the rows and columns to the nearest."""
    (rows, columns), lit = layout.shape, dict[int, tuple[int, int]]()
    gazebos = [divmod(cell, columns) for cell in layout.where(GAZEBO).nonzero()[0][:200].tolist()]
    for down, right in _AROUND:
        for row, column in gazebos:
            if 0 <= row - down < rows and 0 <= column - right < columns:
                lit.setdefault((row - down) * columns + column - right, (down, right))
    return lit


@lru_cache(maxsize=8)
def _shore(look: Look, width: int, height: int, box: tuple[int, int, int, int]) -> list[tuple[Line, Line]]:
    left, top, across, down = box
    halves = (
        [row[:left], row[left + across :]] if top <= y < top + down else [row, []]
        for y, row in enumerate(painted.shore(look, width, height, box))
    )
    return [(list(before), list(after)) for before, after in map(to_block, halves)]
