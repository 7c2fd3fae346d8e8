"""A lake being drawn. Unlike a `Lake`, it may be unfinished."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.lake.lake import Lake, check_layout_count, check_size
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import GAZEBO, ICE, START
from skatelake.words import count, printable

_UNDO_DEPTH = 500


def blank_lake(title: str = Lake.title) -> Lake:
    return Lake((Layout(ICE * 54, 9).painted({8: GAZEBO, 45: START}),), printable(title))


class Page(NamedTuple):
    layouts: tuple[Layout, ...]
    shown: int


class Sketch:
    def __init__(self, lake: Lake, path: Path | None = None) -> None:
        self.base, self.path = lake, path
        """The lake as last saved, and where."""
        self.page = Page(lake.layouts, 0)
        self._undo: list[Page] = []
        self._redo: list[Page] = []

    @property
    def layout(self) -> Layout:
        return self.page.layouts[self.page.shown]

    @property
    def changed(self) -> bool:
        return self.page.layouts != self.base.layouts

    @property
    def status(self) -> str:
        layout = self.layout
        if START not in layout.tiles:
            return "no start yet"
        if GAZEBO not in layout.tiles:
            return "no gazebo yet"
        return f"shortest way: {count(layout.shortest, 'step')}" if layout.shortest else "no way through"

    def lake(self) -> Lake:
        """The finished lake; an `InputError` says what it still lacks."""
        return replace(self.base, layouts=self.page.layouts, reading="")

    def paint(self, cells: list[int], tile: str, same_stroke: bool = False) -> bool:
        """True if anything changed. With `same_stroke`, one undo takes back this and the paint before it."""
        layouts, shown = self.page
        painted = self.layout.painted(dict.fromkeys(cells, tile))
        if painted == self.layout:
            return False
        self._turn(Page((*layouts[:shown], painted, *layouts[shown + 1 :]), shown), remember=not same_stroke)
        return True

    def resize(self, rows: int, columns: int) -> None:
        """Add ice to, or cut from, the bottom and the right of every layout."""
        if min(rows, columns) < 1:
            raise InputError("A lake needs at least one row and one column.")
        check_size(rows, columns)
        grids = ((layout.rows + [""] * rows)[:rows] for layout in self.page.layouts)
        layouts = tuple(Layout.of(row[:columns].ljust(columns, ICE) for row in grid) for grid in grids)
        self._turn(Page(layouts, self.page.shown))

    def add_layout(self) -> None:
        layouts, shown = self.page
        check_layout_count(len(layouts) + 1)
        self._turn(Page((*layouts[: shown + 1], *layouts[shown:]), shown + 1))

    def remove_layout(self) -> None:
        layouts, shown = self.page
        if len(layouts) == 1:
            raise InputError("A lake needs at least one layout.")
        self._turn(Page((*layouts[:shown], *layouts[shown + 1 :]), max(0, shown - 1)))

    def clear(self) -> None:
        rows, columns = self.layout.shape
        ice = Layout(ICE * rows * columns, columns)
        self._turn(Page((ice.painted({columns - 1: GAZEBO, (rows - 1) * columns: START}),), 0))

    def show_next(self, by: int) -> None:
        self.page = self.page._replace(shown=(self.page.shown + by) % len(self.page.layouts))

    def undo(self) -> None:
        self._swap(self._undo, self._redo)

    def redo(self) -> None:
        self._swap(self._redo, self._undo)

    def _swap(self, source: list[Page], other: list[Page]) -> None:
        if source:
            other.append(self.page)
            self.page = source.pop()

    def _turn(self, page: Page, remember: bool = True) -> None:
        if remember:
            # Without their cached tables, which are thirty times the size of the tiles.
            bare = tuple(Layout(layout.tiles, layout.columns) for layout in self.page.layouts)
            self._undo = [*self._undo[1 - _UNDO_DEPTH :], Page(bare, self.page.shown)]
        self.page, self._redo = page, []
