"""A lake: its layouts, its words and the settings that its map gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from skatelake.errors import InputError
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import GAZEBO, START, TILE_NAMES
from skatelake.words import quote

MAX_SIDE = 256
MAX_LAYOUTS = 16


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(f"The lake is {rows}x{columns}; the limit is {MAX_SIDE}x{MAX_SIDE} cells.")


def check_layout_count(layouts: int) -> None:
    if not 1 <= layouts <= MAX_LAYOUTS:
        raise InputError(f"The lake has {layouts} layouts; it needs 1 to {MAX_LAYOUTS}.")


@dataclass(frozen=True)
class Lake:
    """Making one checks it, so every `Lake` can be skated."""

    layouts: tuple[Layout, ...]
    title: str = "Untitled lake"
    about: str = ""
    settings: Mapping[str, object] = field(default_factory=dict)
    reading: str = field(default="", compare=False)
    """How the map's H was read, where that could surprise."""

    def __post_init__(self) -> None:
        check_layout_count(len(self.layouts))
        check_size(*self.shape)
        for number, layout in enumerate(self.layouts, 1):
            name = f"Layout {number}" if len(self.layouts) > 1 else "The lake"
            if layout.shape != self.shape:
                sizes = ["x".join(map(str, shape)) for shape in (layout.shape, self.shape)]
                raise InputError(f"{name} is {sizes[0]} but layout 1 is {sizes[1]}: all must be one size.")
            if strange := set(layout.tiles) - set(TILE_NAMES):
                raise InputError(f"{name} has the unknown tile {quote(min(strange))}.")
            for tile in (START, GAZEBO):
                if tile not in layout.tiles:
                    raise InputError(f"{name} has no {TILE_NAMES[tile]}: mark one cell {tile}.")

    @property
    def shape(self) -> tuple[int, int]:
        return self.layouts[0].shape
